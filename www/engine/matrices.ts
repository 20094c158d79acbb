/** The matrix widget's jobs. Results stay in blobs, which pass between threads without being copied. */
import {
  type ColumnSplit,
  type Csr,
  generate,
  listMatrix,
  multiplyBySketch,
  multiplyRows,
  type PackedSets,
  rasterMatrix,
  type StoredMatrix,
  storeMatrix,
  transposeMatrix,
  type Workload,
} from "../generated/core.js";
import { csvCell } from "./csv.ts";
import { type Held, hold, unhold } from "./held.ts";
import { unpackNames } from "./names.ts";
import { alignSides, graphOfFile, readSource, type SetsFile } from "./reading.ts";

/** One file stands for both factors. `transposed` multiplies by Qᵀ, which joins two lists of sets. */
export type Factors = Workload | { p: SetsFile; q?: SetsFile; transposed: boolean };

/** The packed names of a result's rows and columns. */
export type Labels = [rows: string, cols: string];

export interface HeldProduct {
  p: Held;
  q: Held;
  product: Held;
  labels?: Labels;
  /** Absent when the product was not by sketches. */
  split?: ColumnSplit;
}

const LINES_AT_A_TIME = 1 << 16;

/** P and Q, with the columns of one numbered as the rows of the other. */
export async function loadFactors(factors: Factors): Promise<{ p: Csr; q: Csr; labels?: Labels }> {
  if (!("p" in factors)) {
    const { alice, bob } = generate(factors);
    return { p: alice, q: transposeMatrix(bob) };
  }
  const read = ({ blob, options }: SetsFile): ReturnType<typeof readSource> => readSource(blob, options);
  const p = await read(factors.p);
  const q = factors.q ? await read(factors.q) : p;
  const right: PackedSets = factors.transposed
    ? q.sets
    : { names: q.sets.items, items: q.sets.names, matrix: transposeMatrix(q.sets.matrix) };
  const labels: Labels = [p.sets.names, right.names];
  // Matrix Market files state their shapes, so a mismatch is an error and not a matter of unused items.
  if (p.layout === "matrix-market" && q.layout === "matrix-market") {
    return { p: p.sets.matrix, q: transposeMatrix(right.matrix), labels };
  }
  if (!factors.q && !factors.transposed) {
    const { matrix, names } = await graphOfFile(factors.p);
    return { p: matrix, q: matrix, labels: [names, names] };
  }
  const { alice, bob } = await alignSides(p.sets, right);
  return { p: alice, q: transposeMatrix(bob), labels };
}

/** The product, by sketches if there is a seed. */
export async function holdProduct(factors: Factors, seed?: bigint): Promise<HeldProduct> {
  const { p, q, labels } = await loadFactors(factors);
  const { product, split }: { product: StoredMatrix; split?: ColumnSplit } =
    seed === undefined ? { product: multiplyRows(p, q) } : multiplyBySketch(p, q, seed);
  return { p: hold(storeMatrix(p)), q: hold(storeMatrix(q)), product: hold(product), labels, split };
}

export async function rasterHeld(held: Held, rows: Uint32Array, cols: Uint32Array): Promise<Float64Array> {
  return rasterMatrix(await unhold(held), rows, cols);
}

/** Matrix Market numbers from 1. CSV gives names where there are any, and otherwise numbers from 0. */
export async function writeMatrix(held: Held, format: "mtx" | "csv", labels?: Labels): Promise<Blob> {
  const [indptr, indices] = listMatrix(await unhold(held));
  const [head, between, end] =
    format === "mtx"
      ? [
          `%%MatrixMarket matrix coordinate pattern general\n${held.rows} ${held.cols} ${held.count}`,
          " ",
          "\n",
        ]
      : ["row,column", ",", "\r\n"];
  const [rowNames, colNames] =
    format === "csv" && labels ? labels.map((names) => unpackNames(names).map(csvCell)) : [];
  const first = format === "mtx" ? 1 : 0;
  const parts = [new Blob([head + end])];
  for (let start = 0, row = 0; start < indices.length; start += LINES_AT_A_TIME) {
    let text = "";
    for (const [offset, col] of indices.subarray(start, start + LINES_AT_A_TIME).entries()) {
      while ((indptr[row + 1] as number) <= start + offset) row++;
      text += `${rowNames?.[row] ?? row + first}${between}${colNames?.[col] ?? col + first}${end}`;
    }
    parts.push(new Blob([text]));
  }
  return new Blob(parts);
}
