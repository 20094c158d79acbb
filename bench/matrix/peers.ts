/** Installs the peers in the user's cache, and times them and the native crate. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { cache, run } from "../../scripts/shell.ts";
import type { Csr } from "../../www/api/index.ts";
import { bestTime } from "../suite.ts";
import type { Job } from "./jobs.ts";

export interface Timing {
  job: number;
  peer: string;
  /** `stored` is the result in the peer's own form; `listed` is every entry, in sorted rows for a product. */
  form: "stored" | "listed";
  ms: number;
  count: number;
}

const MATHJS = "mathjs-15.3.0";
/** mathjs cannot be stopped, so it is not started on more witnesses than this for each second of the limit. */
const MATHJS_WITNESSES_A_SECOND = 2e7;

/** Each job's matrices as files of 32-bit words: rows, cols, indptr, indices. A repeated matrix is one file. */
export function writeJobs(jobs: Job[], folder: string): string[][] {
  return jobs.map(({ matrices }, job) =>
    matrices.map((matrix) => {
      const file = join(folder, `${job}-${matrices.indexOf(matrix)}.bin`);
      const parts = [Uint32Array.of(matrix.rows, matrix.cols), matrix.indptr, matrix.indices];
      writeFileSync(
        file,
        Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))),
      );
      return file;
    }),
  );
}

export function timePython(jobs: Job[], files: string[][], folder: string, limitSeconds: number): Timing[] {
  const python = join(cache, "peers", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) run("python3", ["-m", "venv", join(cache, "peers")]);
  run(python, [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "-r",
    "bench/matrix/requirements.txt",
  ]);
  const list = join(folder, "jobs.json");
  writeFileSync(list, JSON.stringify(jobs.map(({ task }, job) => ({ task, files: files[job] }))));
  // Where they are set, these two make OpenBLAS use slower kernels than the processor has.
  const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...inherited } = process.env;
  const env = { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", VECLIB_MAXIMUM_THREADS: "1" };
  const printed = execFileSync(python, ["bench/matrix/peers.py", list, String(limitSeconds)], {
    encoding: "utf8",
    env,
  });
  return printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export async function timeMathjs(jobs: Job[], limitSeconds: number): Promise<Timing[]> {
  const folder = join(cache, MATHJS);
  const bundle = join(folder, "package/lib/browser/math.js");
  if (!existsSync(bundle)) {
    mkdirSync(folder, { recursive: true });
    run("npm", ["pack", "--silent", MATHJS.replace("-", "@")], { cwd: folder });
    run("tar", ["-xzf", `${MATHJS}.tgz`], { cwd: folder });
  }
  const math = createRequire(import.meta.url)(bundle);
  // Its sparse matrices go by columns, so it computes QᵀPᵀ. Without values, it multiplies patterns only.
  const transposed = ({ rows, cols, indptr, indices }: Csr): unknown =>
    math.SparseMatrix.fromJSON({ index: [...indices], ptr: [...indptr], size: [cols, rows] });
  const timings: Timing[] = [];
  for (const [
    job,
    {
      matrices: [p, q],
    },
  ] of jobs.entries()) {
    if (!p || !q) continue;
    const witnesses = p.indices.reduce(
      (sum, item) => sum + (q.indptr[item + 1] as number) - (q.indptr[item] as number),
      0,
    );
    if (witnesses > MATHJS_WITNESSES_A_SECOND * limitSeconds) continue;
    const factors = [transposed(q), transposed(p)];
    const stored = (): { index: number[]; ptr: number[] } => math.multiply(...factors).toJSON();
    const listed = (): void => {
      const { index, ptr } = stored();
      const indices = new Uint32Array(index);
      for (let row = 0; row < p.rows; row++) indices.subarray(ptr[row], ptr[row + 1]).sort();
    };
    const count = stored().index.length;
    timings.push({ job, peer: "mathjs", form: "stored", ms: await bestTime(stored, 250), count });
    timings.push({ job, peer: "mathjs", form: "listed", ms: await bestTime(listed, 250), count });
  }
  return timings;
}
