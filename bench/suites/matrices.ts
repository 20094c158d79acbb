/** Products and closures through the npm API, beside native libraries and the native crate. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Csr, Matrix } from "../../www/api/index.ts";
import { type Job, jobs } from "../matrix/jobs.ts";
import { type Timing, timeMathjs, timePython, writeJobs } from "../matrix/peers.ts";
import { nativeTimer } from "../native.ts";
import { type Bench, bestTime, checkEqual, geometricMean, printTable, printTarget } from "../suite.ts";

/** Below this many milliseconds, the overhead of a call is most of what is timed. */
const SMALL_MS = 1;
const TARGETS = [
  { task: "product", form: "stored", title: "Product", mean: 10, floor: 2 },
  { task: "product", form: "listed", title: "Product with toCsr()", mean: 2, floor: 1 },
  { task: "closure", form: "stored", title: "Closure, one list per component", mean: 5, floor: 1 },
  { task: "closure", form: "listed", title: "Closure, all pairs listed", mean: 5, floor: 1 },
] as const;

interface Measured extends Job {
  count: number;
  stored: number;
  listed: number;
  /** The time to make a `Uint32Array` of `count` entries and write to it, which no listing can beat. */
  blank: number;
  native: number;
  peers: Timing[];
}

export default async function matrices(bench: Bench): Promise<void> {
  const limitSeconds = bench.quick ? 0.3 : 1.5;
  const folder = mkdtempSync(join(tmpdir(), "setjoin-bench-"));
  const measured = await measure(bench, folder, limitSeconds).finally(() =>
    rmSync(folder, { recursive: true }),
  );
  console.log(
    `Best times in milliseconds, on one thread. A dash is a peer that needs over ${limitSeconds} s.`,
  );
  for (const target of TARGETS)
    compare(
      measured.filter(({ task }) => task === target.task),
      target,
    );

  const rows = measured.map(({ task, name, stored, native }) => ({
    task,
    input: name,
    wasm: stored,
    native,
    ratio: stored / native,
  }));
  printTable("The npm API against the native crate", rows);
  const mean = geometricMean(rows.map(({ ratio }) => ratio));
  const worst = Math.max(...rows.filter(({ native }) => native > SMALL_MS).map(({ ratio }) => ratio));
  printTarget("wasm within 1.5× of native, geometric mean", mean, mean <= 1.5);
  printTarget(`wasm within 1.5× of native on every input over ${SMALL_MS} ms`, worst, worst <= 1.5);
}

async function measure(bench: Bench, folder: string, limitSeconds: number): Promise<Measured[]> {
  const all = await jobs(bench);
  const files = writeJobs(all, folder);
  const timeNative = nativeTimer("time_matrix");
  const measured: Measured[] = [];
  for (const [index, job] of all.entries()) {
    const [p, q] = job.matrices as [Csr, Csr?];
    const ours = (): Promise<Matrix> => (q ? bench.api.multiply(p, q) : bench.api.closure(p));
    const result = await ours();
    checkEqual(
      `${job.task} of ${job.name}, listed`,
      result.toCsr().indices.length,
      job.expected ?? result.count,
    );
    checkEqual(`${job.task} of ${job.name}`, result.count, job.expected ?? result.count);
    measured.push({
      ...job,
      count: result.count,
      stored: await bestTime(ours, 300),
      listed: await bestTime(async () => (await ours()).toCsr(), 300),
      blank: await bestTime(() => new Uint32Array(result.count).fill(1), 100),
      native: timeNative(files[index] ?? []),
      peers: [],
    });
  }
  for (const timing of [
    ...timePython(all, files, folder, limitSeconds),
    ...(await timeMathjs(all, limitSeconds)),
  ]) {
    const { task, name, count, peers } = measured[timing.job] as Measured;
    checkEqual(`${task} of ${name} by ${timing.peer}`, timing.count, count);
    peers.push(timing);
  }
  return measured;
}

function compare(measured: Measured[], { form, title, mean, floor }: (typeof TARGETS)[number]): void {
  const names = [...new Set(measured.flatMap(({ peers }) => peers.map(({ peer }) => peer)))];
  const results = measured.map((job) => {
    // A listed result is also a stored one, and some peers list faster than they count.
    const usable = job.peers.filter((timing) => form === "stored" || timing.form === form);
    const times = names.map((name) =>
      Math.min(...usable.filter(({ peer }) => peer === name).map(({ ms }) => ms)),
    );
    const fastest = Math.min(...times);
    return { job, times, fastest, speedUp: fastest / job[form] };
  });
  const shown = (value: number): number | string => (Number.isFinite(value) ? value : "–");
  printTable(
    title,
    results.map(({ job, times, speedUp }) => ({
      input: job.name,
      entries: job.count,
      setjoin: job[form],
      ...(form === "listed" ? { "blank array": job.blank } : {}),
      ...Object.fromEntries(names.map((name, at) => [name, shown(times[at] as number)])),
      "speed-up": shown(speedUp),
    })),
  );
  const speedUps = (over: number): number[] =>
    results.filter(({ fastest }) => fastest > over && Number.isFinite(fastest)).map(({ speedUp }) => speedUp);
  const [large, all] = [geometricMean(speedUps(SMALL_MS)), geometricMean(speedUps(0))];
  const least = Math.min(...speedUps(SMALL_MS));
  printTarget(`${title}: geometric mean ${mean}× where peers take over ${SMALL_MS} ms`, large, large >= mean);
  printTarget(`${title}: geometric mean ${mean}× with the smaller inputs too`, all, all >= mean);
  printTarget(`${title}: at least ${floor}× where peers take over ${SMALL_MS} ms`, least, least >= floor);
}
