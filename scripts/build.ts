/** Builds dist/. `--quick` skips the slow optimisers; `--skip-wasm` keeps the last wasm. */
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { bundleAll, emitTypes } from "./bundle.ts";
import { buildSite } from "./site.ts";
import { buildWasm } from "./wasm.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, "skip-wasm": { type: "boolean" } } });

if (!values["skip-wasm"]) buildWasm(values.quick ?? false);
rmSync("dist", { recursive: true, force: true });
await bundleAll();
emitTypes();
await buildSite();
