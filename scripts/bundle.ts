/** Each bundle carries the wasm and the worker's source, so that it needs no other file. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";
import { run } from "./shell.ts";
import { WASM_FILE } from "./wasm.ts";

export async function bundleAll(): Promise<void> {
  const worker = await bundle("www/engine/worker.ts", "iife");
  // Gzip before base64: the other way round costs 30% more once a server compresses the script.
  const wasm = `const SETJOIN_WASM="${gzipSync(readFileSync(WASM_FILE), { level: 9 }).toString("base64")}";`;
  const payload = `${wasm}const SETJOIN_WORKER=${JSON.stringify(worker)};`;

  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/browser.js", payload + (await bundle("www/api/index.ts", "esm")));
  writeFileSync("dist/node.js", payload + (await bundle("www/api/index.ts", "esm", "node")));
  writeFileSync("dist/anywidget.js", payload + (await bundle("www/anywidget.ts", "esm")));
  writeFileSync("dist/cli.js", await bundle("www/cli.ts", "esm", "node"), { mode: 0o755 });

  // Where blob workers are forbidden the script's own URL is the worker, so it holds both programs.
  const elements = await bundle("www/elements/index.ts", "iife");
  const script = `function worker(){${worker}}if(typeof document=="undefined")return worker();${wasm}const SETJOIN_WORKER="("+worker+")()";${elements}`;
  writeFileSync("dist/setjoin.js", `(function(){${script}})();`);
}

/** One minified file. Node starts its workers in its own way. */
export async function bundle(
  input: string,
  format: "iife" | "esm",
  platform: "browser" | "node" = "browser",
): Promise<string> {
  const alias = platform === "node" ? { "./spawn.ts": "./spawn.node.ts" } : undefined;
  const build = await rolldown({ input, platform, resolve: { alias } });
  const { output } = await build.generate({ format, minify: true, comments: false });
  // Hosts that declare no charset would garble anything but ASCII.
  return output[0].code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The API's types. The bindings name DOM types, which a Node project may not have loaded. */
export function emitTypes(): void {
  run("npx", ["tsc", "-p", "tsconfig.types.json"]);
  mkdirSync("dist/types/generated");
  const bindings = readFileSync("www/generated/core.d.ts", "utf8");
  writeFileSync(
    "dist/types/generated/core.d.ts",
    `/// <reference lib="dom" />\n/// <reference lib="esnext.disposable" />\n${bindings}`,
  );
}
