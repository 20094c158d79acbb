import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import type { Edition } from "./editions.ts";
import { run } from "./shell.ts";
import { ensureRust, ensureWasmBindgen, WASM_TARGET } from "./toolchain.ts";

/** A size build inlines almost nothing, which makes iterators slow. A little inlining costs few bytes. */
const COMPACT_FLAGS = ["--", "-C", "llvm-args=-inline-threshold=25"];
/** Functions that stay apart, with similar ones side by side, compress better. */
const COMPRESSIBLE = ["--one-caller-inline-max-function-size", "20", "--reorder-functions-by-name"];
/** The standard library's functions that start a panic. None of them returns. */
const PANICS =
  /^(core|alloc)\S*(::panicking::|::\w+_fail(ed)?\b|::handle_(alloc_)?error|::capacity_overflow)/;
/** Panic messages name their source files, which should not give away the builder's home folder. */
const ANONYMOUS = `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=~`])}`;

export function wasmFile({ folder }: Edition): string {
  return `${folder}/core_bg.wasm`;
}

/** Compiles the bindings crate into the edition's folder. */
export async function buildWasm(edition: Edition, quick: boolean): Promise<void> {
  ensureRust();
  ensureWasmBindgen();
  const { folder, features, compact } = edition;
  const profile = quick ? "quick" : compact ? "compact" : "release";
  run("cargo", [
    // Cargo skips link-time optimisation if it must also build the rlib, which only the tests need.
    ...["rustc", "-p", "setjoin-wasm", "--crate-type", "cdylib", "--target", WASM_TARGET],
    ...["--profile", profile, "--no-default-features", `--features=${features}`, "--config", ANONYMOUS],
    ...(compact ? COMPACT_FLAGS : []),
  ]);
  run("wasm-bindgen", [
    `target/${WASM_TARGET}/${profile}/setjoin_wasm.wasm`,
    ...["--target", "web", "--omit-default-module-path", "--out-dir", folder, "--out-name", "core"],
  ]);
  if (quick) return;
  const file = wasmFile(edition);
  if (compact) await silencePanics(file);
  run("npx", [
    "wasm-opt",
    ...(compact ? ["-Oz", "--converge"] : ["-O2"]),
    ...COMPRESSIBLE,
    "--strip-producers",
    file,
    "-o",
    file,
  ]);
}

/** Every check stays, but one that fails traps at once, so the code that would word its message can go. */
async function silencePanics(file: string): Promise<void> {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(file));
  // binaryen's types put this on the module, where it is not.
  const { setBody } = (binaryen as unknown as typeof module).Function;
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(func).name)) setBody(func, module.unreachable());
  }
  binaryen.setDebugInfo(true);
  writeFileSync(file, module.emitBinary());
}
