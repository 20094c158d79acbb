/** The matrix benchmark's inputs: the rows of products.tsv, or random matrices when there is no data folder. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Csr } from "../../www/api/index.ts";
import { forEntries, fromEntries, transposed } from "../csr.ts";
import { type Bench, unpacked } from "../suite.ts";

export interface Job {
  task: "product" | "closure";
  name: string;
  /** P and Q, or the graph. */
  matrices: Csr[];
  /** The size of the result, where it is known beforehand. */
  expected?: number;
}

export async function jobs(bench: Bench): Promise<Job[]> {
  if (!bench.data) {
    return [
      ...[0.002, 0.01, 0.1, 0.5].map(
        (density): Job => ({
          task: "product",
          name: `random2048-${density}`,
          matrices: [1n, 2n].map((seed) => random(2048, density, seed)),
        }),
      ),
      ...[0.0005, 0.002].map(
        (density): Job => ({
          task: "closure",
          name: `random2048-${density}`,
          matrices: [random(2048, density, 1n)],
        }),
      ),
    ];
  }
  const all: Job[] = [];
  for (const line of readFileSync(join(bench.data, "products.tsv"), "utf8").trim().split("\n").slice(1)) {
    const [task, name = "", operation = "", , , , expected] = line.split("\t");
    const matrices = await inputs(bench, name, operation);
    all.push({ task: task as Job["task"], name, matrices, expected: Number(expected) });
  }
  return all;
}

async function inputs({ api, data = "" }: Bench, name: string, operation: string): Promise<Csr[]> {
  const [, size, density] = /^random(\d+)-(.*)$/.exec(name) ?? [];
  if (size) return [1n, 2n].map((seed) => random(Number(size), Number(density), seed));

  const [stem = "", first] = name.split("-first");
  const file = readdirSync(data).find((candidate) => candidate.startsWith(stem));
  if (!file) throw new Error(`there is no file for ${name} in ${data}`);
  const bytes = unpacked(join(data, file));
  const source = first ? bytes.toString().split("\n", Number(first)).join("\n") : bytes;
  const { names, items, matrix } = await api.readSets(
    source,
    stem === "openflights" ? { setColumn: 2, itemColumn: 4 } : {},
  );
  if (operation === "A*At") return [matrix, transposed(matrix)];
  const nodes = [...new Set([...names, ...items])].sort(new Intl.Collator("en", { numeric: true }).compare);
  const numbers = new Map(nodes.map((node, number) => [node, number]));
  const [from = [], to = []] = [names, items].map((side) => side.map((node) => numbers.get(node) as number));
  const graph = fromEntries(nodes.length, nodes.length, (add) =>
    forEntries(matrix, (row, col) => add(from[row] as number, to[col] as number)),
  );
  return operation === "A+" ? [graph] : [graph, graph];
}

/** Entry (i, j) is 1 when the top 53 bits of SplitMix64 at seed·2³² + i·size + j, as a fraction, are below `density`. */
function random(size: number, density: number, seed: bigint): Csr {
  const limit = BigInt(Math.ceil(density * 2 ** 53));
  return fromEntries(size, size, (add) => {
    for (let cell = 0; cell < size * size; cell++) {
      let z = BigInt.asUintN(64, (seed << 32n) + BigInt(cell) + 0x9e3779b97f4a7c15n);
      z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
      z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
      if ((z ^ (z >> 31n)) >> 11n < limit) add(Math.floor(cell / size), cell % size);
    }
  });
}
