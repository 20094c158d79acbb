import { unpackNames } from "../engine/names.ts";
import type { ReadOptions, Source } from "../engine/reading.ts";
import type { Layout } from "../generated/core.js";
import { type Control, engineFor } from "./common.ts";
import type { NamedSets } from "./sides.ts";

export type { Layout, ReadOptions };

/** The sets in a file, and how it was read. */
export interface Reading extends NamedSets {
  layout: Layout;
  header: boolean;
  delimiter: string;
  /** The header's cells, or else the first row's. */
  columns: string[];
  setColumn?: number;
  itemColumn?: number;
  /** Absent when the source was a string. */
  encoding?: string;
  /** The guesses that could be wrong, each as a sentence. */
  doubts: string[];
}

type Rule = [expected: string, holds: (value: unknown) => boolean];

const isIndex = (value: unknown): boolean => typeof value === "number" && value === value >>> 0;
const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
const COLUMN: Rule = ["an index from 0 or a heading", (value) => isIndex(value) || typeof value === "string"];
const RULES: Record<keyof ReadOptions, Rule> = {
  layout: [
    '"lines", "pairs" or "matrix-market"',
    (value) => /^(lines|pairs|matrix-market)$/.test(String(value)),
  ],
  header: FLAG,
  delimiter: ["one character", (value) => typeof value === "string" && value.length === 1],
  setColumn: COLUMN,
  itemColumn: COLUMN,
  skip: ["a number of lines", isIndex],
  comments: FLAG,
  encoding: ["the name of an encoding", (value) => typeof value === "string"],
};

/** Reads one set a line, set–item pairs or Matrix Market. A string is the file's text, not its path. */
export async function readSets(
  source: Source | ArrayBuffer,
  options: ReadOptions & Control = {},
): Promise<Reading> {
  const { signal, onProgress, ...known } = options;
  for (const [name, value] of Object.entries(known)) {
    if (!Object.hasOwn(RULES, name)) throw new TypeError(`readSets has no option "${name}"`);
    const [expected, holds] = RULES[name as keyof ReadOptions];
    if (value !== undefined && !holds(value))
      throw new TypeError(`${name} must be ${expected}, not ${String(value)}`);
  }
  const content = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof content !== "string" && !ArrayBuffer.isView(content) && !(content instanceof Blob)) {
    throw new TypeError("readSets needs a file's text, a Uint8Array or a Blob");
  }
  const { sets, columns, ...how } = await engineFor({ signal }).call("readSource", [content, known], signal);
  onProgress?.({ label: "read", bits: 0 });
  const { names, items, matrix } = sets;
  return {
    names: unpackNames(names),
    items: unpackNames(items),
    matrix,
    columns: unpackNames(columns),
    ...how,
  };
}
