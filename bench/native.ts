import { execFileSync } from "node:child_process";
import { run } from "../scripts/shell.ts";
import { ensureRust } from "../scripts/toolchain.ts";

/** Builds one of the crate's timing examples for this machine, with default target features, and returns its caller. */
export function nativeTimer(example: string): (args: string[]) => number {
  ensureRust();
  run("cargo", ["build", "--quiet", "--release", "-p", "setjoin", "--example", example]);
  return (args) => Number(execFileSync(`target/release/examples/${example}`, args, { encoding: "utf8" }));
}
