import { nameLookup } from "./names.ts";

export type Cell = string | number;

/** One line of CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: Cell[]): string {
  return `${cells.map(csvCell).join(",")}\r\n`;
}

export function csvCell(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  const text = /^[=+\-@\t\r]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One column of a list of indices. Without packed `names`, indices are numbered from 1 after `prefix`. */
export interface NamedColumn {
  heading: string;
  names?: string;
  prefix: string;
}

const CELLS_A_PART = 1 << 18;

/** A flat list of indices as CSV with their names. The byte order mark makes spreadsheets read it as UTF-8. */
export function namedCsv(list: Uint32Array, columns: NamedColumn[]): Blob {
  const cells = columns.map(({ names, prefix }, column) => {
    const name = names === undefined ? (index: number): string => `${prefix}${index + 1}` : nameLookup(names);
    const known: string[] = [];
    const end = column === columns.length - 1 ? "\r\n" : ",";
    return (index: number): string => (known[index] ??= csvCell(name(index)) + end);
  });
  const parts: BlobPart[] = [`\ufeff${csvLine(columns.map(({ heading }) => heading))}`];
  for (let start = 0; start < list.length; start += CELLS_A_PART) {
    const part = Array.from(list.subarray(start, start + CELLS_A_PART), (index, at) =>
      cells[(start + at) % cells.length]?.(index),
    );
    parts.push(new Blob([part.join("")]));
  }
  return new Blob(parts);
}
