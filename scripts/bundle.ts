/** Each bundle carries the wasm and the worker's source, so that it needs no other file. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { compress } from "lzma1";
import { type Plugin, rolldown } from "rolldown";
import { type Edition, FULL } from "./editions.ts";
import { run } from "./shell.ts";
import { wasmFile } from "./wasm.ts";

export async function bundlePackage(widgets: Edition): Promise<void> {
  const worker = await bundle("www/engine/worker.ts", "iife");
  const payload = `${wasmConstant(FULL)}const SETJOIN_WORKER=${JSON.stringify(worker)};\n`;

  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/browser.js", payload + (await bundle("www/api/index.ts", "esm")));
  writeFileSync("dist/node.js", payload + (await bundle("www/api/index.ts", "esm", "node")));
  writeFileSync("dist/anywidget.js", payload + (await bundle("www/anywidget.ts", "esm")));
  writeFileSync("dist/cli.js", await bundle("www/cli.ts", "esm", "node"), { mode: 0o755 });
  writeFileSync("dist/setjoin.js", await singleScript(widgets));
  writeFileSync("dist/setjoin-full.js", await singleScript(FULL));
}

/** Where blob workers are forbidden the script's own URL is the worker, so it holds both programs. */
export async function singleScript(edition: Edition): Promise<string> {
  const worker = await bundle("www/engine/worker.ts", "iife", "browser", edition);
  const elements = await bundle(edition.elements, "iife", "browser", edition);
  const asWorker = `function worker(){${worker}}if(typeof document=="undefined")return worker();`;
  return `(function(){${asWorker}${wasmConstant(edition)}const SETJOIN_WORKER="("+worker+")()";${elements}})();`;
}

/** Packed before base64: the other way round costs 30% more once a server compresses the script. */
function wasmConstant(edition: Edition): string {
  const wasm = readFileSync(wasmFile(edition));
  const packed = edition.compact ? Buffer.from(compress(wasm, 9)) : gzipSync(wasm, { level: 9 });
  return `const SETJOIN_WASM="${packed.toString("base64")}";`;
}

/** lzma1 always makes an encoder, which is two thirds of its size and is never used in a browser. */
const withoutEncoder: Plugin = {
  name: "without-encoder",
  load: (id) => (/lzma1.lib.encoder\.js$/.test(id) ? "export class Encoder {}" : null),
};

/** The minifier leaves templates alone. In those of HTML, SVG and CSS a line break is only a space. */
const withoutIndents: Plugin = {
  name: "without-indents",
  transform: (code, id) => (/www.(elements|charts)/.test(id) ? code.replace(/\n +/g, "\n") : null),
};

/** One file. Node starts its workers in its own way, and prints the line of an uncaught error, so its code is not minified. */
export async function bundle(
  input: string,
  format: "iife" | "esm",
  platform: "browser" | "node" = "browser",
  edition: Edition = FULL,
): Promise<string> {
  const alias = {
    "../generated/core.js": resolve(edition.folder, "core.js"),
    ...(platform === "node" && { "./spawn.ts": "./spawn.node.ts" }),
    ...(edition.compact && { "./unpack.ts": "./unpack.lzma.ts" }),
  };
  // A smaller edition lacks some operations, which none of its elements calls.
  const shimMissingExports = edition.folder !== FULL.folder;
  const build = await rolldown({
    input,
    platform,
    resolve: { alias },
    shimMissingExports,
    plugins: [withoutEncoder, withoutIndents],
    onLog: (level, log, report) => log.code === "SHIMMED_EXPORT" || report(level, log),
  });
  const { output } = await build.generate({ format, minify: platform !== "node", comments: false });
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
