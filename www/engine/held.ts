import type { StoredMatrix } from "../generated/core.js";

/** A stored matrix with its spans, and then its words, in a blob. */
export interface Held extends Omit<StoredMatrix, "spans" | "words"> {
  blob: Blob;
}

export function hold({ spans, words, ...shape }: StoredMatrix): Held {
  return { ...shape, blob: new Blob([spans, words] as BlobPart[]) };
}

export async function unhold({ blob, ...shape }: Held): Promise<StoredMatrix> {
  const all = new Uint32Array(await blob.arrayBuffer());
  return { ...shape, spans: all.subarray(0, 2 * shape.rows), words: all.subarray(2 * shape.rows) };
}
