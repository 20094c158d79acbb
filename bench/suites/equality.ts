/** The equality join: bits against overlap, rounds and the sides' sizes, on made-up and real inputs. */
import type { Csr, JoinOptions, JoinResult } from "../../www/api/index.ts";
import { loadCases } from "../cases.ts";
import { type Bench, bestTime, checkEqual, printTable, printTarget } from "../suite.ts";

const M = 100_000;
const EQUAL = { predicate: "equal", seed: 1 } as const;

interface Sides {
  alice: Csr;
  bob: Csr;
}

export default async function equality(bench: Bench): Promise<void> {
  await byOverlap(bench);
  await byRounds(bench);
  await bySize(bench);
  await onRealFiles(bench);
}

/** A join whose count is checked against the referee's. */
async function run({ api }: Bench, { alice, bob }: Sides, options: JoinOptions = {}): Promise<JoinResult> {
  const result = await api.join(alice, bob, { ...EQUAL, ...options });
  const truth = await api.referee(alice, bob, { predicate: "equal" });
  checkEqual(`equality count with ${JSON.stringify(options)}`, result.count, truth.count);
  return result;
}

/** The default options, at their worst over several inputs and seeds. */
async function byOverlap(bench: Bench): Promise<void> {
  const rows = [];
  for (const overlap of [0, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999, 0.9999, 1]) {
    const matches = Math.round(M * overlap);
    let [bits, rounds, naming] = [0, 0, 0];
    for (let seed = 1; seed <= (bench.quick ? 1 : 5); seed++) {
      const sides = await bench.api.workload({ shape: "overlap", m: M, overlap, seed });
      const [counted, listed] = [
        await run(bench, sides, { seed }),
        await run(bench, sides, { seed, output: "pairs" }),
      ];
      [bits, rounds] = [Math.max(bits, counted.bits), Math.max(rounds, counted.rounds)];
      naming = Math.max(naming, matches && (listed.bits - counted.bits) / matches);
    }
    const perUnmatched = bits / (2 * (M - matches));
    rows.push({
      overlap: `${100 * overlap}%`,
      bits,
      rounds,
      "bits a set": bits / M,
      "bits an unmatched set": matches < M ? perUnmatched : "",
      "naming, bits a match": naming || "",
    });
    if ([0, 0.5, 0.9].includes(overlap))
      printTarget(`at most 10 bits a set at overlap ${overlap}`, bits / M, bits <= 10 * M);
    if ([0.5, 0.9].includes(overlap))
      printTarget(
        `naming adds at most log₂ m + 2 = 18.6 bits a match at overlap ${overlap}`,
        naming,
        naming <= Math.log2(M) + 2,
      );
    if (overlap === 0.999)
      printTarget(
        "at most 150 bits an unmatched set when 100 are replaced",
        perUnmatched,
        perUnmatched <= 150,
      );
  }
  printTable("Default options, m = 100,000: the worst over the seeds", rows);
}

async function byRounds(bench: Bench): Promise<void> {
  const rows = [];
  for (const overlap of [0, 0.5, 0.9, 0.999]) {
    const sides = await bench.api.workload({ shape: "overlap", m: M, overlap });
    const row: Record<string, string | number> = { overlap: `${100 * overlap}%` };
    for (const limit of [2, 3, 4, 5, 6, 8, 12, undefined]) {
      const { bits, rounds } = await run(bench, sides, { protocol: "rounds", rounds: limit });
      checkEqual(`keeps to ${limit} rounds`, rounds <= (limit ?? rounds), true);
      row[limit ? `r = ${limit}` : "no limit"] = bits / M;
    }
    rows.push(row);
  }
  printTable("Bits a set against the limit on rounds; r = 2 is fingerprint", rows);
}

async function bySize(bench: Bench): Promise<void> {
  const first = (sets: Csr, rows: number): Csr => {
    const indptr = sets.indptr.subarray(0, rows + 1);
    return { ...sets, rows, indptr, indices: sets.indices.subarray(0, indptr[rows]) };
  };
  const sizes = [
    [100, M],
    [M, 100],
    [10_000, M],
    [10_000, 10_000],
    [M, M],
    [1_000_000, 1_000_000],
  ];
  const rows = [];
  for (const [a = 0, b = 0] of bench.quick ? sizes.slice(0, -1) : sizes) {
    const drawn = await bench.api.workload({ shape: "overlap", m: Math.max(a, b), overlap: 0.5 });
    const [alice, bob] = [first(drawn.alice, a), first(drawn.bob, b)];
    const { bits } = await run(bench, { alice, bob }, { protocol: "rounds" });
    rows.push({
      "Alice's sets": a,
      "Bob's sets": b,
      "bits a set of the smaller side": bits / Math.min(a, b),
      "rounds, ms": await bestTime(() => bench.api.join(alice, bob, { ...EQUAL, protocol: "rounds" })),
      "referee, ms": await bestTime(() => bench.api.referee(alice, bob, { predicate: "equal" })),
    });
  }
  printTable("Sides of different sizes, half of the smaller one matched", rows);
}

async function onRealFiles(bench: Bench): Promise<void> {
  const suitable = (await bench.api.protocols()).filter(({ predicates }) => predicates.includes("equal"));
  const rows = [];
  for (const { name, alice, bob } of await loadCases(bench)) {
    const row: Record<string, string | number> = { case: name };
    for (const { name: protocol } of suitable)
      row[protocol] = (await run(bench, { alice, bob }, { protocol })).bits;
    rows.push(row);
  }
  if (rows.length > 0) printTable("Equality counts on real files, in bits", rows);
}
