import type { Csr } from "../generated/core.js";

export function rowsOf({ rows, indptr, indices }: Csr): number[][] {
  return Array.from({ length: rows }, (_, row) => [...indices.subarray(indptr[row], indptr[row + 1])]);
}
