/** What an engine can call by name: each export of the bindings crate, and a few operations that need JavaScript. */
import * as core from "../generated/core.js";
import { namedCsv } from "./csv.ts";
import * as matrices from "./matrices.ts";
import * as reading from "./reading.ts";

export const operations = {
  ...core,
  namedCsv,
  ...matrices,
  ...reading,
};

/** Calls an operation on this thread. */
export function perform(name: string, args: unknown[]): unknown {
  return (operations[name as keyof typeof operations] as (...args: unknown[]) => unknown)(...args);
}
