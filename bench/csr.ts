/** Benchmark inputs, from one form to another. */
import type { Csr } from "../www/api/index.ts";
import { rowsOf } from "../www/engine/rows.ts";

export function forEntries({ rows, indptr, indices }: Csr, visit: (row: number, col: number) => void): void {
  for (let row = 0; row < rows; row++) {
    for (const col of indices.subarray(indptr[row], indptr[row + 1])) visit(row, col);
  }
}

export function fromEntries(
  rows: number,
  cols: number,
  fill: (add: (row: number, col: number) => void) => void,
): Csr {
  const lists = Array.from({ length: rows }, (): number[] => []);
  fill((row, col) => lists[row]?.push(col));
  const indptr = new Uint32Array(rows + 1);
  for (const [row, list] of lists.entries()) indptr[row + 1] = (indptr[row] as number) + list.length;
  return {
    rows,
    cols,
    indptr,
    indices: Uint32Array.from(lists.flatMap((list) => list.sort((a, b) => a - b))),
  };
}

export function transposed(matrix: Csr): Csr {
  return fromEntries(matrix.cols, matrix.rows, (add) => forEntries(matrix, (row, col) => add(col, row)));
}

export function pairsFile(sets: Csr): string {
  return rowsOf(sets)
    .flatMap((items, set) => items.map((item) => `set${set},item${item}\n`))
    .join("");
}
