import { querySchema } from "../query/query.ts";
import { workloadSchema } from "../query/workload.ts";
import { choice, flag, text, type Values, whole } from "../shared/settings.ts";

/** The attributes that choose the two lists. */
export const inputSchema = {
  /** "workload", "own", the value of a `<data>` child, or "" for the author's sets if there are any. */
  input: text(),
  ...workloadSchema,
  alice: text(),
  bob: text(),
  sets: text(),
  "alice-src": text(),
  "bob-src": text(),
  src: text(),
  layout: choice("auto", ["auto", "lines", "pairs", "matrix-market"]),
  header: choice("auto", ["auto", "true", "false"]),
  /** How one list becomes two sides; "none" takes a list for each. */
  split: choice("auto", ["auto", "halves", "random", "two-hop", "none"]),
};

export type InputSettings = Values<typeof inputSchema>;

export const schema = {
  ...inputSchema,
  /** Cells of a small input that the user has switched, as "a0.3 b2.1": side, set, item. */
  flips: text(),
  ...querySchema,
  output: choice("pairs", ["count", "pairs"]),
  /** The one whose messages are shown, and the ones that are charted. */
  protocol: text("auto"),
  protocols: text(),
  starve: flag(false),
  /** The most rounds that `rounds` may take; 0 for no limit. */
  rounds: whole(0, 0, 1000),
  /** How many messages have been sent; -1 for all. */
  step: whole(-1, -1, 100_000),
};

export type Settings = Values<typeof schema>;
