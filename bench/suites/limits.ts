/** The stated limits: the time and memory of jobs at their edge, and how soon one past it is refused. */
import type { Csr } from "../../www/api/index.ts";
import { type Bench, checkEqual, printTable } from "../suite.ts";

const [SETS, ITEMS] = [2_000_000, 20_000_000];

export default async function limits({ api }: Bench): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  /** With a signal the work runs in workers, which leaves this thread free to watch the memory. */
  const control = { signal: new AbortController().signal, seed: 1 };
  const time = async <T>(job: string, work: () => Promise<T>): Promise<T> => {
    let peak = process.memoryUsage.rss();
    const start = performance.now();
    const watch = setInterval(() => {
      peak = Math.max(peak, process.memoryUsage.rss());
    }, 10);
    const result = await work().finally(() => clearInterval(watch));
    rows.push({ job, seconds: (performance.now() - start) / 1000, "whole process, MB": peak / 1e6 });
    return result;
  };
  const refused = (job: string, work: () => Promise<unknown>): Promise<void> =>
    time(`refusing ${job}`, async () =>
      checkEqual(
        `${job} is refused`,
        await work().then(
          () => false,
          () => true,
        ),
        true,
      ),
    );

  const { alice, bob } = await api.workload({
    shape: "uniform",
    m: SETS,
    n: ITEMS,
    s: 10,
    signal: control.signal,
  });
  const truth = await time("the referee", () => api.referee(alice, bob, { signal: control.signal }));
  for (const protocol of ["auto", "ship", "semijoin", "cover", "sketch"]) {
    const { count } = await time(protocol, () => api.join(alice, bob, { ...control, protocol }));
    checkEqual(`${protocol} at the limits`, count, truth.count);
  }
  const listed = await time("auto, listing the pairs", () =>
    api.join(alice, bob, { ...control, output: "pairs" }),
  );
  checkEqual("the pairs at the limits", listed.pairs?.length, 2 * truth.count);
  for (const predicate of ["equal", "subset", "natural"] as const)
    await time(`auto, ${predicate}`, () => api.join(alice, bob, { ...control, predicate }));
  await time("an estimate", () => api.estimate(alice, bob, { ...control, epsilon: 0.1 }));
  const file = fullFile();
  const read = await time(`reading ${(file.size / 2 ** 20).toFixed(0)} MiB`, () =>
    api.readSets(file, { signal: control.signal }),
  );
  checkEqual("the entries of a file at the limits", read.matrix.indices.length, 10 * SETS);
  const most = await time("listing 50 million pairs", () =>
    api.join(alike(5000), alike(10_000), { ...control, output: "pairs" }),
  );
  checkEqual("the longest list", most.pairs?.length, 100_000_000);

  await refused("one more pair", () => api.join(alike(5000), alike(10_001), { ...control, output: "pairs" }));
  await refused("one more set", () => api.join(alike(SETS + 1), alike(1), control));
  await refused("one more item", () => api.join({ ...alike(1), cols: ITEMS + 1 }, alike(1), control));
  printTable("2 million sets and 20 million entries a side, over 20 million items", rows);
}

/** Sets that all hold the same one item. */
function alike(rows: number): Csr {
  return {
    rows,
    cols: 1,
    indptr: Uint32Array.from({ length: rows + 1 }, (_, row) => row),
    indices: new Uint32Array(rows),
  };
}

/** One set a line, in which no item recurs. */
function fullFile(): Blob {
  const line = (set: number): string =>
    `${Array.from({ length: 10 }, (_, at) => `item${10 * set + at}`).join(" ")}\n`;
  const chunk = (start: number): Blob =>
    new Blob([Array.from({ length: 1000 }, (_, at) => line(1000 * start + at)).join("")]);
  return new Blob(Array.from({ length: SETS / 1000 }, (_, start) => chunk(start)));
}
