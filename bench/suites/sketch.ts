/** The paper's protocol against shipping, and how much of the work its sketches do. */
import type { JoinResult } from "../../www/api/index.ts";
import { loadCases } from "../cases.ts";
import { type Bench, checkEqual, median, printTable, printTarget } from "../suite.ts";

export default async function sketch(bench: Bench): Promise<void> {
  await needles(bench);
  await lightColumns(bench);
  await realFiles(bench);
}

async function needles({ api, quick }: Bench): Promise<void> {
  for (const [m, target] of [
    [20_000, 2],
    [100_000, 8],
  ] as const) {
    const ratios: number[] = [];
    const bits: number[] = [];
    for (let seed = 1; seed <= (quick ? 3 : 15); seed++) {
      const { alice, bob } = await api.workload({ shape: "needles", m, n: 256, s: 16, seed });
      const shipped = await api.join(alice, bob, { protocol: "ship" });
      const sketched = await api.join(alice, bob, { protocol: "sketch", seed });
      checkEqual(`needles, m = ${m}, seed ${seed}`, sketched.count, shipped.count);
      ratios.push(shipped.bits / sketched.bits);
      bits.push(sketched.bits);
    }
    const worst = Math.min(...ratios);
    const measured = `${worst.toFixed(2)}× at worst, ${median(ratios).toFixed(2)}× and ${median(bits)} bits at the median`;
    printTarget(`needles, m = ${m}: sketch sends ${target}× fewer bits than ship`, measured, worst >= target);
  }
}

async function lightColumns({ api, quick }: Bench): Promise<void> {
  // Most of the few non-empty columns of needles and hard are heavy, so those take many seeds.
  for (const [shape, m, seeds] of [
    ["needles", 2000, 300],
    ["crossed", 20_000, 5],
    ["hard", 2000, 300],
  ] as const) {
    let [decoded, resent] = [0, 0];
    for (let seed = 1; seed <= (quick ? seeds / 5 : seeds); seed++) {
      const { alice, bob } = await api.workload({ shape, m, seed });
      const { facts } = await api.join(alice, bob, { protocol: "sketch", fallback: false, seed });
      decoded += facts["decoded columns"] ?? 0;
      resent += facts["resent columns"] ?? 0;
    }
    const light = decoded + resent;
    printTarget(`${shape}: 95% of light columns decoded`, `${decoded} of ${light}`, decoded / light >= 0.95);
  }
}

async function realFiles(bench: Bench): Promise<void> {
  const rows = [];
  for (const { name, alice, bob, expected } of await loadCases(bench)) {
    const timed = async (protocol: string, fallback: boolean): Promise<JoinResult & { ms: number }> => {
      const start = performance.now();
      const result = await bench.api.join(alice, bob, { protocol, fallback, seed: 1 });
      checkEqual(`${name}, ${protocol}`, result.count, expected.intersects);
      return { ...result, ms: performance.now() - start };
    };
    const [shipped, on, off] = [
      await timed("ship", true),
      await timed("sketch", true),
      await timed("sketch", false),
    ];
    rows.push({
      case: name,
      "ship, kbit": shipped.bits / 1000,
      "ship, ms": shipped.ms,
      "sketch, kbit": on.bits / 1000,
      "sketch, ms": on.ms,
      branch: on.branch ?? "",
      "no fall-back, kbit": off.bits / 1000,
      "no fall-back, ms": off.ms,
      ...Object.fromEntries(
        ["heavy", "decoded", "resent"].map((kind) => [kind, off.facts[`${kind} columns`] ?? 0]),
      ),
    });
  }
  if (rows.length > 0) printTable("sketch on real files", rows);
}
