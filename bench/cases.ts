/** The two-party cases that a data folder's joins.tsv lists, with their answers. */
import { join } from "node:path";
import type { Csr, NamedSets } from "../www/api/index.ts";
import { type Bench, unpacked } from "./suite.ts";

export interface Case {
  name: string;
  /** Both sides over one universe. */
  alice: Csr;
  bob: Csr;
  /** The row's numbers by column: intersects, witnesses, equal, subset, superset, at_least_2, peer_bits. */
  expected: Record<string, number | undefined>;
}

/** Every case, or none if no folder was given. */
export async function loadCases({ api, data }: Bench): Promise<Case[]> {
  if (!data) return [];
  const [columns = [], ...rows] = linesOf(join(data, "joins.tsv")).map((line) => line.split("\t"));
  const cases: Case[] = [];
  for (const row of rows) {
    const [file = "", split = ""] = row;
    const sides = await readSides(api, linesOf(join(data, file)), split);
    const { items } = await api.referee(...sides, { predicate: "natural" });
    const numbers = columns.map((column, at) => [column, row[at] ? Number(row[at]) : undefined]).slice(2);
    cases.push({
      name: `${file.replace(/\..*/, "")}, ${split.match(/^[\w-]+/)}`,
      alice: renumber(sides[0], items),
      bob: renumber(sides[1], items),
      expected: Object.fromEntries(numbers),
    });
  }
  return cases;
}

/** A side with nothing to join, so that shipping to it costs only the encoding and the decoding. */
export function noSets(cols: number): Csr {
  return { rows: 0, cols, indptr: new Uint32Array(1), indices: new Uint32Array() };
}

function linesOf(path: string): string[] {
  return unpacked(path)
    .toString()
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"));
}

/** `split` is "halves", "two-hop" or "dealt", perhaps with "first N lines" or "columns A and B" (from 1). */
async function readSides(api: Bench["api"], all: string[], split: string): Promise<[NamedSets, NamedSets]> {
  const lines = all.slice(0, Number(split.match(/first (\d+) lines/)?.[1] ?? all.length));
  if (split.startsWith("halves")) {
    const read = (half: string[]) => api.readSets(half.join("\n"), { layout: "lines", header: false });
    return [await read(lines.slice(0, lines.length >> 1)), await read(lines.slice(lines.length >> 1))];
  }
  const [, source = "1", target = "2"] = split.match(/columns (\d+) and (\d+)/) ?? [];
  const read = (side: number, set: string, item: string) =>
    api.readSets(lines.filter((_, at) => split.startsWith("two-hop") || at % 2 === side).join("\n"), {
      layout: "pairs",
      header: false,
      setColumn: Number(set) - 1,
      itemColumn: Number(item) - 1,
    });
  return [await read(0, source, target), await read(1, target, source)];
}

function renumber({ matrix, items }: NamedSets, universe: string[]): Csr {
  const numberOf = new Map(universe.map((item, number) => [item, number]));
  const numbers = items.map((item) => numberOf.get(item) ?? 0);
  return { ...matrix, cols: universe.length, indices: matrix.indices.map((item) => numbers[item] ?? 0) };
}
