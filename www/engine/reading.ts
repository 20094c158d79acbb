/** The operations on users' own data. Names stay packed, so no thread handles them one by one. */
import {
  alignSets,
  checkFile,
  HeldSets,
  type Layout,
  type PackedReading,
  type PackedSets,
  type PackedSides,
  readText,
  type Split,
  setsAsGraph,
  splitSets,
} from "../generated/core.js";
import { decode, normalized } from "./decode.ts";
import { nameLookup } from "./names.ts";

/** What is known about a file. Whatever is left out is guessed. */
export interface ReadOptions {
  layout?: Layout;
  /** Whether the first row, below any title, names the columns. */
  header?: boolean;
  /** One ASCII character. A space means any run of spaces and tabs. */
  delimiter?: string;
  /** The column that names the sets: an index from 0, or a heading. */
  setColumn?: number | string;
  /** The column that holds the items of pairs: an index from 0, or a heading. */
  itemColumn?: number | string;
  /** How many lines at the top to ignore. */
  skip?: number;
  /** Whether lines that begin with `#` are comments. */
  comments?: boolean;
  /** A label that `TextDecoder` knows, for bytes that are not UTF-8, UTF-16 or Windows-1252. */
  encoding?: string;
}

export type Source = string | Uint8Array | Blob;

/** A file with the user's corrections, as a widget keeps it. */
export interface SetsFile {
  blob: Blob;
  options?: ReadOptions;
}

/** Rows of item names: every row's names packed together, and where each row starts among them. */
export interface PackedRows {
  cells: string;
  indptr: Uint32Array;
}

/** How a file was read, with its totals and the start of its first sets. */
export interface Preview extends Omit<PackedReading, "sets"> {
  encoding?: string;
  totals: { sets: number; items: number; entries: number };
  first: { name: string; size: number; items: string[] }[];
}

/** Two sides, and the guesses about their files that could be wrong. */
export type DoubtedSides = PackedSides & { doubts: string[] };

const SIGNATURE_BYTES = 32;
const PREVIEW_SETS = 5;
const PREVIEW_ITEMS = 8;
const PREVIEW_NAME_LENGTH = 60;

export async function readSource(
  source: Source,
  options: ReadOptions = {},
): Promise<PackedReading & { encoding?: string }> {
  const { layout, header, delimiter, setColumn, itemColumn, skip, comments } = options;
  const { utf8, encoding } = await textOf(source, options.encoding);
  const reading = readText(utf8, layout, header, delimiter, setColumn, itemColumn, skip, comments);
  return { ...reading, encoding };
}

export async function previewFile({ blob, options }: SetsFile): Promise<Preview> {
  const { sets, ...how } = await readSource(blob, options);
  const { rows, cols, indptr, indices } = sets.matrix;
  const [name, item] = [nameLookup(sets.names), nameLookup(sets.items)];
  const cut = (text: string): string =>
    text.length > PREVIEW_NAME_LENGTH ? `${text.slice(0, PREVIEW_NAME_LENGTH)}…` : text;
  const first = Array.from({ length: Math.min(rows, PREVIEW_SETS) }, (_, set) => {
    const members = indices.subarray(indptr[set], indptr[set + 1]);
    const items = Array.from(members.subarray(0, PREVIEW_ITEMS), (member) => cut(item(member)));
    return { name: cut(name(set)), size: members.length, items };
  });
  return { ...how, totals: { sets: rows, items: cols, entries: indices.length }, first };
}

/** Both sides over the union of their items. */
export async function alignSides(
  alice: PackedSets | PackedRows | SetsFile,
  bob: PackedSets | PackedRows | SetsFile,
): Promise<DoubtedSides> {
  const [hers, his] = [await loaded(alice), await loaded(bob)];
  const held = hold(hers.sets);
  let other: HeldSets;
  try {
    other = hold(his.sets);
  } catch (error) {
    held.free();
    throw error;
  }
  return { ...alignSets(held, other), doubts: [...hers.doubts, ...his.doubts] };
}

/** Two sides from one list: unless told, a graph into its neighbours and anything else into halves. */
export async function splitFile(
  file: SetsFile | PackedRows,
  how?: Split,
  seed = 0n,
): Promise<DoubtedSides & { split: Split }> {
  const { sets, doubts, layout } = await loaded(file);
  const split = how ?? (layout !== "lines" && "matrix" in sets && isGraph(sets) ? "two-hop" : "halves");
  return { ...splitSets(hold(sets), split, seed), doubts, split };
}

/** Whether a good part of the names stand for both a set and an item. */
function isGraph(sets: PackedSets): boolean {
  const { rows, cols } = sets.matrix;
  return rows + cols - setsAsGraph(hold(sets)).matrix.rows >= Math.min(rows, cols) / 5;
}

/** A file's sets as a square matrix over one list of nodes. */
export async function graphOfFile(file: SetsFile): Promise<PackedSets> {
  return setsAsGraph(hold((await loaded(file)).sets));
}

async function textOf(source: Source, encoding?: string): Promise<{ utf8: Uint8Array; encoding?: string }> {
  if (typeof source === "string") {
    checkFile(new Uint8Array(), source.length);
    return { utf8: normalized(source) };
  }
  const bytesOf = async (part: Uint8Array | Blob): Promise<Uint8Array> =>
    "size" in part ? new Uint8Array(await part.arrayBuffer()) : part;
  checkFile(await bytesOf(source.slice(0, SIGNATURE_BYTES)), "size" in source ? source.size : source.length);
  return decode(await bytesOf(source), encoding);
}

async function loaded(
  sets: PackedSets | PackedRows | SetsFile,
): Promise<{ sets: PackedSets | PackedRows; doubts: string[]; layout?: Layout }> {
  return "blob" in sets ? readSource(sets.blob, sets.options) : { sets, doubts: [] };
}

function hold(sets: PackedSets | PackedRows): HeldSets {
  return "cells" in sets
    ? HeldSets.fromCells(sets.cells, sets.indptr)
    : HeldSets.fromPacked(sets.names, sets.items, sets.matrix);
}
