/** Boolean products, transitive closure and comparability. */
import { localCore } from "../engine/local.ts";
import { squarings } from "../engine/squaring.ts";
import { type Csr, listMatrix, type StoredMatrix } from "../generated/core.js";
import { type Control, engineFor, type Seed, seedFrom } from "./common.ts";

/** A Boolean matrix with every entry computed. It is ordinary JavaScript memory, with nothing to free. */
export interface Matrix {
  readonly rows: number;
  readonly cols: number;
  /** How many entries are 1. */
  readonly count: number;
  /** Whether an entry is 1. Everything outside the matrix is 0. */
  has(row: number, col: number): boolean;
  /** The entries in ascending rows. More than 50 million are refused with an error that carries `count`. */
  toCsr(): Csr;
}

export interface MultiplyOptions extends Control {
  /** `sketch` is the paper's algorithm. It gives the same product, more slowly. */
  method?: "auto" | "sketch";
  /** For sketches. It can change the time taken, but never the result. */
  seed?: Seed;
}

export interface ClosureOptions extends Control, Pick<MultiplyOptions, "seed"> {
  /** `auto` goes by strong components; `squaring` repeats T ← T ∪ T·T. */
  method?: "auto" | "squaring";
  /** How `squaring` multiplies. */
  product?: MultiplyOptions["method"];
}

export interface Comparability {
  comparable: boolean;
  /** With a yes: every edge once, directed so that a→b and b→c imply a→c. */
  orientation?: Csr;
  /** With a no: each of these directed edges forces the next, and the last is the reverse of the first. */
  forcingChain?: [from: number, to: number][];
}

/** The Boolean product P·Q. Rows of the input may be unsorted and may repeat an index. */
export async function multiply(p: Csr, q: Csr, options: MultiplyOptions = {}): Promise<Matrix> {
  checkCall({ p, q }, options, { method: ["auto", "sketch"], seed: [] });
  const engine = engineFor(options);
  if (options.method !== "sketch") {
    return publish(await engine.call("multiplyRows", [p, q], options.signal), "product", options);
  }
  const seed = await seedFrom(engine, options.seed);
  const { product } = await engine.call("multiplyBySketch", [p, q, seed], options.signal);
  return publish(product, "product", options);
}

/** The pairs of nodes that a path of one edge or more joins. */
export async function closure(graph: Csr, options: ClosureOptions = {}): Promise<Matrix> {
  checkCall({ graph }, options, { method: ["auto", "squaring"], product: ["auto", "sketch"], seed: [] });
  const engine = engineFor(options);
  if (options.method !== "squaring") {
    if (options.product === "sketch") throw new RangeError('option product needs method "squaring"');
    return publish(await engine.call("closeGraph", [graph], options.signal), "closure", options);
  }
  const seed = options.product === "sketch" ? await seedFrom(engine, options.seed) : undefined;
  let [paths, length] = [undefined as StoredMatrix | undefined, 1];
  for await (paths of squarings(engine, graph, seed, options.signal)) {
    options.onProgress?.({ label: `paths of length up to ${length}`, bits: 0 });
    length *= 2;
  }
  return publish(paths as StoredMatrix, "closure", options);
}

/** Whether a graph, taken as undirected and without loops, is that of a partial order; with a proof either way. */
export async function comparability(graph: Csr, options: Control = {}): Promise<Comparability> {
  checkCall({ graph }, options, {});
  const proof = await engineFor(options).call("orientGraph", [graph], options.signal);
  options.onProgress?.({ label: "verdict", bits: 0 });
  return Array.isArray(proof)
    ? { comparable: false, forcingChain: proof }
    : { comparable: true, orientation: proof };
}

async function publish(stored: StoredMatrix, label: string, { onProgress }: Control): Promise<Matrix> {
  // `toCsr` is synchronous, so this thread needs the core even when a worker did the job.
  await localCore();
  onProgress?.({ label, bits: 0 });
  const { rows, cols, count, spans, words } = stored;
  return {
    rows,
    cols,
    count,
    has(row, col) {
      const start = spans[2 * row];
      if (start === undefined || !Number.isInteger(row) || col !== col >>> 0 || col >= cols) return false;
      if (start < 2 ** 31) return words.subarray(start, start + (spans[2 * row + 1] ?? 0)).includes(col);
      return (((words[start - 2 ** 31 + (col >>> 5)] ?? 0) >>> (col & 31)) & 1) === 1;
    },
    toCsr() {
      const [indptr, indices] = listMatrix(stored);
      return { rows, cols, indptr, indices };
    },
  };
}

/** `known` gives each option's values, or none if it is checked elsewhere. */
function checkCall(matrices: Record<string, Csr>, options: object, known: Record<string, string[]>): void {
  for (const [name, matrix] of Object.entries(matrices)) {
    if (!(matrix?.indptr instanceof Uint32Array && matrix.indices instanceof Uint32Array)) {
      throw new TypeError(`${name} must be { rows, cols, indptr, indices }, with two Uint32Arrays`);
    }
    if (matrix.rows !== matrix.rows >>> 0 || matrix.cols !== matrix.cols >>> 0) {
      throw new RangeError(`${name}.rows and ${name}.cols must be whole numbers from 0 to 2^32 - 1`);
    }
  }
  const names = [...Object.keys(known), "signal", "onProgress"];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!names.includes(name))
      throw new RangeError(`there is no option "${name}"; the options are ${names.join(", ")}`);
    if (known[name]?.length && !known[name].includes(value)) {
      throw new RangeError(`option ${name} must be "${known[name].join('" or "')}", not "${value}"`);
    }
  }
}
