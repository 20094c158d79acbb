/** Every check, in order of how soon it can fail. Names on the command line pick some of them. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { CHROMIUM_FLAGS, ensureChromium, ensureFirefox } from "./browsers.ts";
import { run } from "./shell.ts";
import { ensureCheckers, ensureRust, ensureWasmBindgen, WASM_TARGET } from "./toolchain.ts";

const checks: Record<string, () => void> = {
  format() {
    run("cargo", ["fmt", "--all", "--check"]);
    run("npx", ["biome", "ci", "--error-on-warnings"]);
  },
  clippy() {
    run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
    run("cargo", ["clippy", "--workspace", "--target", WASM_TARGET, "--", "-D", "warnings"]);
  },
  "no-std"() {
    run("cargo", ["build", "-p", "no-std-check", "--features", "bare", "--target", WASM_TARGET]);
  },
  rust() {
    run("cargo", ["test", "--workspace"]);
  },
  crate() {
    run("cargo", ["doc", "-p", "setjoin", "--no-deps"], {
      env: { ...process.env, RUSTDOCFLAGS: "-D warnings" },
    });
    run("cargo", ["run", "-p", "setjoin", "--example", "pipe"]);
    run("cargo", ["package", "-p", "setjoin", "--allow-dirty"]);
  },
  wasm: testInBrowsers,
  build() {
    run("npm", ["run", "build"]);
    run("npx", ["tsc"]);
  },
  api() {
    run("npx", ["vitest", "run"]);
  },
  site() {
    run("npx", ["playwright", "test"]);
  },
};

/** Runs the wasm tests in Chromium and Firefox, against the transcripts that the native build recorded. */
function testInBrowsers(): void {
  const [chromium, firefox] = [ensureChromium(), ensureFirefox()];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const capabilities = {
    "goog:chromeOptions": { binary: chromium.binary, args: [...CHROMIUM_FLAGS, ...asRoot] },
    "moz:firefoxOptions": { binary: firefox.binary },
  };
  mkdirSync("target", { recursive: true });
  writeFileSync("target/webdriver.json", JSON.stringify(capabilities));
  run("cargo", ["test", "--workspace", "--test", "transcripts"]);
  const env = {
    ...process.env,
    NATIVE_TRANSCRIPTS: readFileSync("target/tmp/transcripts.txt", "utf8"),
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: resolve("target/webdriver.json"),
    WASM_BINDGEN_TEST_TIMEOUT: "300",
  };
  const drivers = [
    "--chrome",
    "--chromedriver",
    chromium.driver,
    "--firefox",
    "--geckodriver",
    firefox.driver,
  ];
  run("wasm-pack", ["test", "--headless", "--mode", "no-install", ...drivers, "crates/setjoin-wasm"], {
    env,
  });
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
ensureRust();
ensureCheckers();
ensureWasmBindgen();
for (const name of chosen) {
  const check = checks[name];
  if (!check)
    throw new Error(`there is no check "${name}"; the checks are ${Object.keys(checks).join(", ")}`);
  console.log(`\n== ${name}`);
  check();
}
