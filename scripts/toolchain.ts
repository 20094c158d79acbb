/** Uses the tools that are there, installs missing ones the ordinary way, and turns to conda-forge last. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, prependToPath, printed, run, which } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
/** Without a route to its servers rustup waits for ever. */
const RUSTUP_LIMIT = { timeout: 60_000, killSignal: "SIGKILL" } as const;

const manifest = readFileSync("Cargo.toml", "utf8");

export function ensureRust(): void {
  prependToPath(join(cache, "rust", "bin"));
  if (rustIsReady()) return;
  console.log("Installing Rust's WebAssembly target…");
  if (attempt("rustup", ["target", "add", WASM_TARGET], RUSTUP_LIMIT) && rustIsReady()) return;
  if (fromConda("rust", [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, "wasm-pack"])) return;
  throw new Error(
    `Rust ${leastRust()} or later with the ${WASM_TARGET} target is needed: see https://rustup.rs`,
  );
}

export function ensureWasmBindgen(): void {
  const version = /^wasm-bindgen = "=(.*)"/m.exec(manifest)?.[1];
  const root = join(cache, `wasm-bindgen-${version}`);
  prependToPath(join(root, "bin"));
  if (printed("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`) return;
  run("cargo", ["install", `wasm-bindgen-cli@${version}`, "--root", root]);
}

export function ensureCheckers(): void {
  if (!printed("cargo", ["clippy", "--version"]) || !printed("cargo", ["fmt", "--version"])) {
    run("rustup", ["component", "add", "clippy", "rustfmt"], RUSTUP_LIMIT);
  }
  const roots = [join(cache, "wasm-pack"), join(cache, "conda-wasm-pack")] as const;
  for (const root of roots) prependToPath(join(root, "bin"));
  if (which("wasm-pack") || attempt("cargo", ["install", "wasm-pack", "--locked", "--root", roots[0]]))
    return;
  if (!fromConda("conda-wasm-pack", ["wasm-pack"])) throw new Error("wasm-pack could not be installed");
}

/** Installs conda-forge packages under the cache and puts them on PATH. False without micromamba. */
export function fromConda(name: string, packages: string[]): boolean {
  const prefix = join(cache, name);
  prependToPath(join(prefix, "bin"));
  return attempt("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages]);
}

function rustIsReady(): boolean {
  const version = printed("rustc", ["--version"]).split(" ")[1] ?? "0";
  const recent = version.localeCompare(leastRust(), "en", { numeric: true }) >= 0;
  return recent && existsSync(printed("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]));
}

function leastRust(): string {
  return /^rust-version = "(.*)"/m.exec(manifest)?.[1] ?? "";
}
