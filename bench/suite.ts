/** What every benchmark suite is given, and how it times and prints. */
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type * as Api from "../www/api/index.ts";

export interface Bench {
  /** The built package, as a user imports it. */
  api: typeof Api;
  /** The folder of real files and their answers, if one was given. */
  data?: string;
  /** Fewer seeds and repeats, for a trial. */
  quick: boolean;
}

export type Suite = (bench: Bench) => Promise<void>;

/** A data file's bytes, unpacked if it is a .gz. */
export function unpacked(path: string): Buffer {
  return path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
}

/** The best time in milliseconds, over at least three runs unless one alone takes the whole budget. */
export async function bestTime(job: () => unknown, budgetMs = 500): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  const start = performance.now();
  for (let runs = 0; performance.now() - start < budgetMs || (runs < 3 && best < budgetMs); runs++) {
    const before = performance.now();
    await job();
    best = Math.min(best, performance.now() - before);
  }
  return best;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** Prints a Markdown table whose columns are the first row's keys. */
export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0] ?? {});
  const lines = [
    columns,
    columns.map(() => "---"),
    ...rows.map((row) => columns.map((column) => shown(row[column] ?? ""))),
  ];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

/** Prints a measured figure beside its target. */
export function printTarget(target: string, measured: string | number, met: boolean): void {
  console.log(`${met ? "met   " : "MISSED"} ${target}: ${shown(measured)}`);
}

/** A wrong answer fails the whole benchmark, which a missed target does not. */
export function checkEqual(what: string, found: unknown, expected: unknown): void {
  if (found === expected) return;
  console.log(`WRONG  ${what}: ${found}, expected ${expected}`);
  process.exitCode = 1;
}

function shown(value: string | number): string {
  if (typeof value === "string") return value;
  return value.toLocaleString(
    "en-US",
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}
