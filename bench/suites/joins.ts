/** The join protocols: their answers, their bits against compressors and each other, and their time. */
import type { Coding, Csr, JoinOptions, Output, Predicate } from "../../www/api/index.ts";
import { type Case, loadCases, noSets } from "../cases.ts";
import {
  type Bench,
  bestTime,
  checkEqual,
  geometricMean,
  median,
  printTable,
  printTarget,
} from "../suite.ts";

type Input = Omit<Case, "expected">;
type Row = Record<string, string | number>;

const CODINGS: Coding[] = ["plain", "modelled"];
const OUTPUTS: Output[] = ["count", "pairs"];
const SHAPES = ["uniform", "zipf", "needles", "crossed", "hard", "overlap"] as const;
const ALLOWANCES = ["3 × (referee + pass)", "3 × referee + pass"] as const;
/** The predicate of each column of joins.tsv. */
const COLUMNS: Record<string, { predicate: Predicate; threshold?: number }> = {
  intersects: { predicate: "intersects" },
  witnesses: { predicate: "natural" },
  equal: { predicate: "equal" },
  subset: { predicate: "subset" },
  superset: { predicate: "superset" },
  at_least_2: { predicate: "at-least", threshold: 2 },
};

export default async function joins(bench: Bench): Promise<void> {
  const cases = await loadCases(bench);
  const inputs: Input[] = [...cases];
  for (const shape of SHAPES)
    for (const m of bench.quick ? [2000] : [2000, 20_000])
      inputs.push({ name: `${shape}, m = ${m}`, ...(await bench.api.workload({ shape, m })) });
  if (cases.length > 0) {
    await answers(bench, cases);
    await againstPeers(bench, cases);
  }
  await crossed(bench);
  await againstFixed(bench, inputs);
  await times(bench, inputs);
}

/** A run's bits. Pairs are found but not listed, which changes no message. */
async function bitsOf({ api }: Bench, { alice, bob }: Input, options: JoinOptions): Promise<number> {
  return (await api.join(alice, bob, { seed: 1, preview: 0, ...options })).bits;
}

async function protocolsFor({ api }: Bench, predicate: Predicate): Promise<string[]> {
  return (await api.protocols())
    .filter(({ predicates }) => predicates.includes(predicate))
    .map(({ name }) => name);
}

async function answers(bench: Bench, cases: Case[]): Promise<void> {
  let [runs, exact] = [0, 0];
  for (const { name, alice, bob, expected } of cases)
    for (const [column, query] of Object.entries(COLUMNS))
      for (const protocol of await protocolsFor(bench, query.predicate)) {
        const { count } = await bench.api.join(alice, bob, { ...query, protocol, seed: 1 });
        checkEqual(`${name}, ${column} by ${protocol}`, count, expected[column]);
        [runs, exact] = [runs + 1, exact + Number(count === expected[column])];
      }
  printTarget(
    "every count of joins.tsv, by every protocol that suits it",
    `${exact} of ${runs}`,
    exact === runs,
  );
}

async function againstPeers(bench: Bench, cases: Case[]): Promise<void> {
  const rows: Row[] = [];
  const gains: Record<Output, number[]> = { pairs: [], count: [] };
  for (const input of cases) {
    const peer = input.expected.peer_bits;
    if (!peer) continue;
    const row: Row = { case: input.name, "xz or brotli, bits": peer };
    for (const output of OUTPUTS) {
      const bits = await bitsOf(bench, input, { coding: "modelled", output });
      gains[output].push(peer / bits);
      Object.assign(row, { [`${output}, bits`]: bits, [`${output}, times fewer`]: peer / bits });
    }
    rows.push(row);
  }
  if (rows.length === 0) return;
  printTable("intersects by auto and modelled, against the best compressed shipment", rows);
  for (const [output, target] of [
    ["pairs", 1.2],
    ["count", 1.6],
  ] as const) {
    const [mean, worst] = [geometricMean(gains[output]), Math.min(...gains[output])];
    const measured = `${mean.toFixed(2)}×, and ${median(gains[output]).toFixed(2)}× at the median`;
    printTarget(`${output}: ${target}× fewer bits in geometric mean`, measured, mean >= target);
    const others = geometricMean(gains[output].toSorted((a, b) => b - a).slice(1));
    console.log(`       without the best case, the geometric mean is ${others.toFixed(2)}×`);
    printTarget(
      `${output}: no case more than 5% worse`,
      `${worst.toFixed(2)}× fewer at worst`,
      worst * 1.05 >= 1,
    );
  }
}

async function crossed(bench: Bench): Promise<void> {
  const [name, rows] = ["crossed, m = 20,000, n = 256, s = 16", [] as Row[]];
  const input = { name, ...(await bench.api.workload({ shape: "crossed", m: 20_000, n: 256, s: 16 })) };
  let worst = Number.POSITIVE_INFINITY;
  for (const coding of CODINGS)
    for (const output of OUTPUTS) {
      const by = (protocol: string) => bitsOf(bench, input, { protocol, coding, output });
      const [auto, semijoin, sketch] = [await by("auto"), await by("semijoin"), await by("sketch")];
      const gain = Math.min(semijoin, sketch) / auto;
      rows.push({ coding, output, auto, semijoin, sketch, "times fewer": gain });
      worst = Math.min(worst, gain);
    }
  printTable(`${name}, in bits`, rows);
  printTarget("auto 500× below both semijoin and sketch, at worst", worst, worst >= 500);
}

/** Every predicate of joins.tsv in the plain coding, and `intersects` in the slow modelled one too. */
async function againstFixed(bench: Bench, inputs: Input[]): Promise<void> {
  const [rows, misses]: [Row[], Row[]] = [[], []];
  let runs = 0;
  for (const input of inputs)
    for (const query of Object.values(COLUMNS))
      for (const coding of query.predicate === "intersects" && !bench.quick ? CODINGS : CODINGS.slice(0, 1))
        for (const output of OUTPUTS) {
          const bits: Record<string, number> = {};
          for (const protocol of await protocolsFor(bench, query.predicate))
            bits[protocol] = await bitsOf(bench, input, { ...query, protocol, coding, output });
          const { auto = 0, ...fixed } = bits;
          const [best, least] = Object.entries(fixed).reduce((a, b) => (b[1] < a[1] ? b : a));
          runs++;
          if (auto > 1.1 * least + 256)
            misses.push({
              input: input.name,
              predicate: query.predicate,
              coding,
              output,
              auto,
              best,
              "its bits": least,
            });
          if (query.predicate === "intersects" && coding === "plain" && output === "count")
            rows.push({ input: input.name, ...bits, "auto ÷ best": auto / least });
        }
  printTable("Counts of intersects in the plain coding, in bits", rows);
  printTarget(
    "auto within 10% + 256 bits of the best fixed protocol, over inputs, predicates, codings and outputs",
    `${runs - misses.length} of ${runs}`,
    misses.length === 0,
  );
  if (misses.length > 0) printTable("Where it is not", misses);
}

async function times({ api, quick }: Bench, inputs: Input[]): Promise<void> {
  const time = (job: () => unknown) => bestTime(job, quick ? 50 : 200);
  const ship = (sets: Csr) =>
    api.join(sets, noSets(sets.cols), { protocol: "ship", speaker: "alice", seed: 1 });
  const rows: Row[] = [];
  for (const { name, alice, bob } of inputs) {
    const auto = await time(() => api.join(alice, bob, { seed: 1 }));
    const referee = await time(() => api.referee(alice, bob));
    const pass = ((await time(() => ship(alice))) + (await time(() => ship(bob)))) / 2;
    const [strict, loose] = [auto / (3 * referee + pass), auto / (3 * (referee + pass))];
    rows.push({ input: name, auto, referee, pass, [ALLOWANCES[0]]: loose, [ALLOWANCES[1]]: strict });
  }
  printTable(
    "A plain count of intersects, in ms and as a share of each allowance. A pass ships one side",
    rows,
  );
  for (const allowance of ALLOWANCES) {
    const shares = rows.map((row) => Number(row[allowance]));
    const [worst, within] = [Math.max(...shares), shares.filter((share) => share <= 1).length];
    const measured = `${within} of ${shares.length} inputs; ${median(shares).toFixed(2)} of it at the median, ${worst.toFixed(2)} at worst`;
    printTarget(`auto takes at most ${allowance}`, measured, worst <= 1);
  }
}
