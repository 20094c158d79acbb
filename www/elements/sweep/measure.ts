/** Runs a sweep's points, one small job at a time so that other widgets get their turn. */
import { runEstimate } from "../../engine/estimating.ts";
import { runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import type { Estimator, Sides } from "../../generated/core.js";
import { protocolsFor, toOptions } from "../query/query.ts";
import { toWorkload } from "../query/workload.ts";
import type { Settings, Varied } from "./settings.ts";

export interface Sample {
  protocol: string;
  x: number;
  /** The second size, on a map. */
  y: number;
  bits: number;
  rounds: number;
  /** The size of the join. */
  count: number;
}

export interface Sweep {
  settings: Settings;
  protocols: string[];
  xs: number[];
  ys: number[];
  samples: Sample[];
  /** Why a point was left out, if any was. */
  refusal?: string;
}

const ESTIMATORS = ["one-way", "two-round"];
const MAP_COLUMNS = 8;
const MAP_ROWS = 6;

export function isMap({ vary, against }: Settings): boolean {
  return against !== "none" && against !== vary && vary !== "epsilon";
}

/** The settings at one point of a sweep. Only `hard` has k as a dial. */
export function settingsAt(settings: Settings, x: number, y: number): Settings {
  const point = { ...settings, [settings.vary]: x, ...(isMap(settings) && { [settings.against]: y }) };
  return variesK(settings) ? { ...point, workload: "hard" } : point;
}

export function variesK(settings: Settings): boolean {
  return settings.vary === "k" || (isMap(settings) && settings.against === "k");
}

export async function measure(
  settings: Settings,
  signal: AbortSignal,
  publish: (sweep: Sweep, done: number) => void,
): Promise<Sweep> {
  const sweep = await plan(settings, signal);
  const seeds = isMap(settings) ? 1 : settings.seeds;
  const points = sweep.xs.flatMap((x) => sweep.ys.map((y) => ({ x, y })));
  for (let seed = 0; seed < seeds; seed++) {
    for (const [index, { x, y }] of points.entries()) {
      await measurePoint(sweep, x, y, seed, signal);
      publish(sweep, (seed + (index + 1) / points.length) / seeds);
    }
  }
  if (sweep.samples.length === 0) throw new Error(sweep.refusal);
  return sweep;
}

async function plan(settings: Settings, signal: AbortSignal): Promise<Sweep> {
  const { vary, against, predicate } = settings;
  const map = isMap(settings);
  const joins = (await protocolsFor(predicate, settings.protocols, signal)).map(({ name }) => name);
  const [from, to] = usualRange(vary, settings);
  return {
    settings,
    // A map shows which method wins; `auto` only picks among them.
    protocols: vary === "epsilon" ? ESTIMATORS : joins.filter((name) => !map || name !== "auto"),
    xs: spaced(
      settings.from || from,
      settings.to || to,
      map ? MAP_COLUMNS : settings.points,
      vary !== "epsilon",
    ),
    ys: map ? spaced(...usualRange(against as Varied, settings), MAP_ROWS, true) : [0],
    samples: [],
  };
}

async function measurePoint(
  sweep: Sweep,
  x: number,
  y: number,
  offset: number,
  signal: AbortSignal,
): Promise<void> {
  const point = settingsAt(sweep.settings, x, y);
  const seed = BigInt.asUintN(64, BigInt(point.seed) + BigInt(offset));
  const refuse = (error: Error): undefined => {
    signal.throwIfAborted();
    sweep.refusal = error.message;
  };
  const sides = await workers
    .call("generate", [toWorkload({ ...point, draw: (point.draw + offset) >>> 0 })], signal)
    .catch(refuse);
  if (!sides) return;
  for (const protocol of sweep.protocols) {
    const cost = await costOf(sides, point, protocol, x, seed, signal).catch(refuse);
    if (cost) sweep.samples.push({ protocol, x, y, bits: cost.bits, rounds: cost.rounds, count: cost.count });
  }
}

async function costOf(
  sides: Sides,
  point: Settings,
  protocol: string,
  epsilon: number,
  seed: bigint,
  signal: AbortSignal,
): Promise<Pick<Sample, "bits" | "rounds" | "count">> {
  if (point.vary !== "epsilon")
    return runJoin(workers, sides, { ...toOptions(point, protocol), preview: 0 }, seed, { signal });
  const run = await runEstimate(
    workers,
    sides,
    { epsilon, protocol: protocol as Estimator, coding: point.coding, fallback: false },
    seed,
    { signal },
  );
  return { ...run, count: run.estimate };
}

/** Wide enough to show the crossovers, and inside what every workload allows. */
function usualRange(varied: Varied, { n, s, workload }: Settings): [number, number] {
  const ranges: Record<Varied, [number, number]> = {
    m: [30, workload === "needles" || workload === "crossed" || workload === "hard" ? 100_000 : 20_000],
    n: [2 * s + 32, Math.max(16_000, 8 * s)],
    s: [1, Math.max(2, Math.min(100, (n - 32) >> 1))],
    k: [100, 1_000_000],
    epsilon: [0.05, 0.5],
  };
  return ranges[varied];
}

/** Evenly spaced on a log scale, at round values. */
function spaced(from: number, to: number, count: number, whole: boolean): number[] {
  const values = Array.from({ length: count }, (_, index) => {
    const exact = from * (to / from) ** (index / (count - 1));
    const value =
      index === 0 || index === count - 1 ? Number(exact.toPrecision(8)) : Number(exact.toPrecision(2));
    return whole ? Math.max(1, Math.round(value)) : value;
  });
  return [...new Set(values)].sort((a, b) => a - b);
}
