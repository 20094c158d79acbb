/** Lists of names travel packed: as one string, with NUL after each name. */
import type { PackedRows } from "./reading.ts";

export function packNames(names: readonly (string | number | bigint)[]): string {
  return names.length > 0 ? `${names.join("\0").normalize("NFC")}\0` : "";
}

export function unpackNames(packed: string): string[] {
  const names = packed.split("\0");
  names.pop();
  return names;
}

/** Looks names up by index, and reads no further into the list than it is asked to. */
export function nameLookup(packed: string): (index: number) => string {
  const starts = [0];
  return (index) => {
    for (let start = starts.at(-1) ?? 0; starts.length <= index + 1 && start < packed.length; ) {
      start = packed.indexOf("\0", start) + 1;
      starts.push(start);
    }
    return packed.slice(starts[index] ?? packed.length, (starts[index + 1] ?? 0) - 1);
  };
}

/** Checks rows of item names from outside. `side` names them in errors. */
export function packRows(rows: unknown[], side: string): PackedRows {
  const indptr = new Uint32Array(rows.length + 1);
  const cells: (string | number)[] = [];
  for (const [at, row] of rows.entries()) {
    if (!Array.isArray(row)) throw new TypeError(`${side}[${at}] must be an array of items`);
    for (const item of row) {
      if (typeof item !== "string" && typeof item !== "bigint" && !Number.isFinite(item)) {
        throw new TypeError(
          `${side}[${at}] holds ${String(item)}, but an item must be a string or a finite number`,
        );
      }
      cells.push(item);
    }
    indptr[at + 1] = cells.length;
  }
  return { cells: packNames(cells), indptr };
}
