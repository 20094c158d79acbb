/** The user's edits to an input that is small enough to draw. */
import type { Csr } from "../../generated/core.js";
import type { Input, Side } from "./input.ts";

const MOST_SETS = 12;
const MOST_ITEMS = 24;

export function isSmall({ alice, bob }: Input): boolean {
  return Math.max(alice.rows, bob.rows) <= MOST_SETS && alice.cols <= MOST_ITEMS;
}

export function holds({ indptr, indices }: Csr, set: number, item: number): boolean {
  return indices.subarray(indptr[set], indptr[set + 1]).includes(item);
}

export function withFlip(flips: string, side: Side, set: number, item: number): string {
  const cells = new Set(flips.match(/\S+/g));
  const cell = cellName(side, set, item);
  if (!cells.delete(cell)) cells.add(cell);
  return [...cells].join(" ");
}

export function flipped(input: Input, flips: string): Input {
  if (!flips || !isSmall(input)) return input;
  const cells = new Set(flips.match(/\S+/g));
  const edit = (side: Side): Csr => {
    const { rows, cols } = input[side];
    const indptr = new Uint32Array(rows + 1);
    const indices: number[] = [];
    for (let set = 0; set < rows; set++) {
      for (let item = 0; item < cols; item++) {
        if (holds(input[side], set, item) !== cells.has(cellName(side, set, item))) indices.push(item);
      }
      indptr[set + 1] = indices.length;
    }
    return { rows, cols, indptr, indices: Uint32Array.from(indices) };
  };
  return { ...input, alice: edit("alice"), bob: edit("bob") };
}

function cellName(side: Side, set: number, item: number): string {
  return `${side[0]}${set}.${item}`;
}
