/** Estimates: their accuracy over many seeds, and how their bits grow with ε and with the number of parties. */
import type { Csr, Shape } from "../../www/api/index.ts";
import { loadCases } from "../cases.ts";
import { type Bench, bestTime, checkEqual, printTable, printTarget, type Suite } from "../suite.ts";

const SHAPES: Shape[] = ["uniform", "zipf", "needles", "crossed", "hard", "overlap"];
const PROTOCOLS = ["one-way", "two-round"] as const;
const EPSILONS = [0.02, 0.1, 0.3];

type Protocol = (typeof PROTOCOLS)[number];
type Row = Record<string, string | number>;

interface Input {
  alice: Csr;
  bob: Csr;
}

const suite: Suite = async (bench) => {
  await accuracy(bench);
  await slack(bench);
  await againstShipping(bench);
  await growth(bench);
  await parties(bench);
  await streams(bench);
};

export default suite;

function run({ api }: Bench, { alice, bob }: Input, protocol: Protocol, epsilon: number, seed = 0) {
  return api.estimate(alice, bob, { protocol, epsilon, seed, fallback: false });
}

function seedsOf({ quick }: Bench): number {
  return quick ? 10 : 200;
}

/** How many seeds give an estimate within ε, and their mean cost. */
async function trials(bench: Bench, input: Input, protocol: Protocol, epsilon: number) {
  const { count } = await bench.api.referee(input.alice, input.bob);
  let [within, bits] = [0, 0];
  for (let seed = 0; seed < seedsOf(bench); seed++) {
    const result = await run(bench, input, protocol, epsilon, seed);
    within += Number(Math.abs(result.estimate - count) <= epsilon * count);
    bits += result.bits / seedsOf(bench);
  }
  return { within, bits };
}

async function accuracy(bench: Bench): Promise<void> {
  const cases: (Input & { name: string })[] = [];
  for (const shape of SHAPES)
    cases.push({ name: shape, ...(await bench.api.workload({ shape, m: 4000, s: 8 })) });
  cases.push(...(await loadCases(bench)));

  const [hits, costs]: [Row[], Row[]] = [[], []];
  const refused: string[] = [];
  let fewest = seedsOf(bench);
  for (const input of cases) {
    const ship = await bench.api.join(input.alice, input.bob, { protocol: "ship" });
    const [hit, cost]: [Row, Row] = [{ case: input.name }, { case: input.name, ship: ship.bits / 1000 }];
    for (const protocol of PROTOCOLS) {
      for (const epsilon of EPSILONS) {
        const column = `${protocol} ${epsilon}`;
        try {
          const { within, bits } = await trials(bench, input, protocol, epsilon);
          [hit[column], cost[column], fewest] = [within, bits / 1000, Math.min(fewest, within)];
        } catch (error) {
          if (!/memory/.test(String(error))) throw error;
          hit[column] = cost[column] = "refused";
          refused.push(`${input.name} (${column})`);
        }
      }
    }
    hits.push(hit);
    costs.push(cost);
  }
  printTable(
    `Estimates within ε of ${seedsOf(bench)}, at δ = 0.05 (workloads: m = 4,000, n = 256, s = 8)`,
    hits,
  );
  printTable("Their mean cost, in kbit", costs);
  printTarget(
    `at least ${0.9 * seedsOf(bench)} within ε in every case`,
    fewest,
    fewest >= 0.9 * seedsOf(bench),
  );
  console.log(`Refused for memory: ${refused.join("; ") || "none"}`);

  const apart = { alice: singletons(1000, 2, () => 0), bob: singletons(1000, 2, () => 1) };
  for (const protocol of PROTOCOLS) {
    checkEqual(`an empty join by ${protocol}`, (await run(bench, apart, protocol, 0.3)).estimate, 0);
  }
}

/** Inputs made to be as hard as possible, on which about 1 estimate in 20 should miss. */
async function slack(bench: Bench): Promise<void> {
  const oneColumn = (holders: number): Input => ({
    alice: singletons(holders, 1, () => 0),
    bob: singletons(1, 1, () => 0),
  });
  const unrelated = {
    alice: singletons(20_000, 100, (set) => set % 100),
    bob: singletons(5_000, 100, (set) => (set * 37) % 100),
  };
  const hardest: [string, Protocol, (epsilon: number) => Input][] = [
    ["one column of just under 1/ε pairs", "one-way", (epsilon) => oneColumn(Math.ceil(1 / epsilon) - 1)],
    ["one column of 100,000 pairs", "one-way", () => oneColumn(100_000)],
    ["100 kinds of column, shuffled", "two-round", () => unrelated],
  ];
  const rows: Row[] = [];
  for (const [name, protocol, input] of hardest) {
    const row: Row = { input: name, protocol };
    for (const epsilon of EPSILONS)
      row[`ε = ${epsilon}`] = (await trials(bench, input(epsilon), protocol, epsilon)).within;
    rows.push(row);
  }
  printTable(`Estimates within ε of ${seedsOf(bench)} on the hardest inputs, where δ promises 95%`, rows);
}

async function againstShipping(bench: Bench): Promise<void> {
  const input = await bench.api.workload({ shape: "uniform", m: 100_000, n: 1000, s: 10 });
  const ship = await bench.api.join(input.alice, input.bob, { protocol: "ship" });
  const ways = [
    ...PROTOCOLS.map((protocol) => ({ name: protocol, go: () => run(bench, input, protocol, 0.02) })),
    {
      name: "two-round, fall-back on",
      go: () => bench.api.estimate(input.alice, input.bob, { epsilon: 0.02, seed: 0 }),
    },
  ];
  const rows: Row[] = [];
  for (const { name, go } of ways) {
    const { estimate, bits, rounds } = await go();
    const error = 100 * (estimate / ship.count - 1);
    rows.push({
      protocol: name,
      bits,
      rounds,
      "ship ÷ bits": ship.bits / bits,
      "error, %": error,
      ms: await bestTime(go),
    });
  }
  printTable("uniform, m = 100,000, n = 1,000, s = 10, ε = 0.02", rows);
  const saving = ship.bits / (await run(bench, input, "two-round", 0.02)).bits;
  printTarget("two rounds send 20× fewer bits than ship", saving, saving >= 20);
}

async function growth(bench: Bench): Promise<void> {
  const input = await bench.api.workload({ shape: "uniform", m: 400_000, n: 32, s: 8 });
  const epsilons = [0.2, 0.1, 0.05, 0.02];
  const rows: Row[] = [];
  for (const protocol of PROTOCOLS) {
    const bits: number[] = [];
    for (const epsilon of epsilons) bits.push((await run(bench, input, protocol, epsilon)).bits);
    const columns = Object.fromEntries(epsilons.map((epsilon, at) => [`ε = ${epsilon}`, bits[at] ?? 0]));
    const power = slope(
      epsilons.map((epsilon) => -Math.log(epsilon)),
      bits.map(Math.log),
    );
    rows.push({ protocol, ...columns, power });
  }
  printTable("Bits when each of 32 items is held by 100,000 sets, and the power of 1/ε that fits them", rows);
  const [oneWay = 0, twoRound = 0] = rows.map(({ power }) => Number(power));
  printTarget("one way grows as 1/ε² (power 1.9 to 2.1)", oneWay, Math.abs(oneWay - 2) <= 0.1);
  printTarget("two rounds grow at most as 1/ε", twoRound, twoRound <= 1);
}

async function parties({ api }: Bench): Promise<void> {
  const rows: Row[] = [];
  let worst = 0;
  for (const shape of SHAPES) {
    const { alice, bob } = await api.workload({ shape, m: 20_000, n: 128, s: 8 });
    const two = await api.join(alice, bob, { protocol: "sketch", fallback: false, seed: 0 });
    for (const parties of [2, 4, 8]) {
      const many = await api.joinMany(alice, bob, { parties, seed: 0 });
      const ship = await api.joinMany(alice, bob, { parties, protocol: "ship" });
      checkEqual(`${shape} among ${parties} parties`, many.count, ship.count);
      const multiple = many.bits / (parties * two.bits);
      worst = Math.max(worst, multiple);
      rows.push({
        workload: shape,
        t: parties,
        "summed sketches": many.bits / 1000,
        "÷ (t × two-party)": multiple,
        "everything to one": ship.bits / 1000,
      });
    }
  }
  printTable("Many parties, in kbit (m = 20,000, n = 128, s = 8)", rows);
  printTarget("t parties send at most 2 × t × the two-party sketch's bits", worst, worst <= 2);
}

async function streams({ api }: Bench): Promise<void> {
  const rows: Row[] = [];
  for (const m of [1000, 10_000, 100_000]) {
    const sides = await api.workload({ shape: "uniform", m, n: 256, s: 8 });
    const stream = await api.openStream({ items: 256, epsilon: 0.1, seed: 0 });
    const start = performance.now();
    for (let set = 0; set < m; set++) {
      for (const side of ["alice", "bob"] as const) {
        const { indptr, indices } = sides[side];
        stream.add(side, [...indices.subarray(indptr[set], indptr[set + 1])]);
      }
    }
    const micros = (1000 * (performance.now() - start)) / (2 * m);
    const error = 100 * (stream.estimate / (await api.referee(sides.alice, sides.bob)).count - 1);
    rows.push({ "sets a side": m, bytes: stream.bytes, "error, %": error, "µs a set": micros });
    stream.close();
  }
  printTable("Streams (uniform, n = 256, s = 8, ε = 0.1)", rows);
}

function singletons(rows: number, cols: number, item: (set: number) => number): Csr {
  const indptr = Uint32Array.from({ length: rows + 1 }, (_, set) => set);
  return { rows, cols, indptr, indices: indptr.slice(0, rows).map(item) };
}

/** The least-squares slope. */
function slope(xs: number[], ys: number[]): number {
  const centre = xs.reduce((sum, x) => sum + x) / xs.length;
  const moment = (values: number[]): number =>
    xs.reduce((sum, x, at) => sum + (x - centre) * (values[at] ?? 0), 0);
  return moment(ys) / moment(xs);
}
