/** Builds dist/. `--quick` builds one wasm without the slow optimisers; `--skip-wasm` keeps the last. */
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { bundlePackage, emitTypes } from "./bundle.ts";
import { COMPACT, type Edition, FULL, PLAYGROUND } from "./editions.ts";
import { buildSite } from "./site.ts";
import { buildWasm } from "./wasm.ts";

const { values } = parseArgs({ options: { quick: { type: "boolean" }, "skip-wasm": { type: "boolean" } } });
const { quick = false, "skip-wasm": skipWasm } = values;
const chosen = (edition: Edition): Edition => (quick ? { ...FULL, elements: edition.elements } : edition);

if (!skipWasm)
  for (const edition of quick ? [FULL] : [FULL, PLAYGROUND, COMPACT]) await buildWasm(edition, quick);
rmSync("dist", { recursive: true, force: true });
await bundlePackage(chosen(COMPACT));
emitTypes();
await buildSite(chosen(PLAYGROUND));
