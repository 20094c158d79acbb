import { run } from "./shell.ts";
import { ensureRust, ensureWasmBindgen, WASM_TARGET } from "./toolchain.ts";

export const WASM_FILE = "www/generated/core_bg.wasm";

/** Compiles the bindings crate into www/generated. */
export function buildWasm(quick: boolean): void {
  ensureRust();
  ensureWasmBindgen();
  const profile = quick ? "quick" : "release";
  run("cargo", ["build", "-p", "setjoin-wasm", "--target", WASM_TARGET, "--profile", profile]);
  run("wasm-bindgen", [
    `target/${WASM_TARGET}/${profile}/setjoin_wasm.wasm`,
    ...["--target", "web", "--omit-default-module-path", "--out-dir", "www/generated", "--out-name", "core"],
  ]);
  if (!quick) run("npx", ["wasm-opt", "-O2", "--strip-producers", WASM_FILE, "-o", WASM_FILE]);
}
