import { workloadSchema } from "../query/workload.ts";
import { choice, flag, real, type Setting, seed, type Values, whole } from "../shared/settings.ts";

export const MOST_DRAWN = 16;

/** Pairs of node numbers, such as "0-1 1-2". */
const edges: Setting<string> = {
  fallback: "0-1 1-2 2-3 3-4 0-4",
  expected: `pairs of numbers below ${MOST_DRAWN}, such as "0-1 1-2"`,
  parse: (text) =>
    /^\s*(\d+-\d+([\s,]+|$))*$/.test(text) &&
    pairsIn(text)
      .flat()
      .every((node) => node < MOST_DRAWN)
      ? text
      : undefined,
};

export function pairsIn(text: string): [number, number][] {
  return [...text.matchAll(/(\d+)-(\d+)/g)].map(([, a, b]) => [Number(a), Number(b)]);
}

export const schema = {
  task: choice("product", ["product", "closure", "comparability", "work"]),
  method: choice("sketch", ["sketch", "auto"]),
  seed: seed(),
  ...workloadSchema,
  workload: { ...workloadSchema.workload, fallback: "zipf" as Values<typeof workloadSchema>["workload"] },
  m: { ...workloadSchema.m, fallback: 64 },
  n: { ...workloadSchema.n, fallback: 100 },
  s: { ...workloadSchema.s, fallback: 2 },
  draw: { ...workloadSchema.draw, fallback: 2 },
  transposed: flag(false),
  graph: choice("grid", ["path", "tree", "grid", "random"]),
  nodes: whole(64, 1, 2_000_000),
  closure: choice("squaring", ["squaring", "auto"]),
  step: whole(1, 0, 2_000_000_000),
  size: whole(5, 2, MOST_DRAWN),
  edges,
  zoom: whole(0, 0, 24),
  row: real(0.5, 0, 1),
  inner: real(0.5, 0, 1),
  column: real(0.5, 0, 1),
};

export type Settings = Values<typeof schema>;
