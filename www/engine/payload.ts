/** The wasm and the worker's source. The build defines both constants around each bundle. */
import { fromBase64 } from "./base64.ts";

declare const SETJOIN_WASM: string;
declare const SETJOIN_WORKER: string;

let unpacked: Promise<ArrayBuffer> | undefined;

export function wasmBytes(): Promise<ArrayBuffer> {
  unpacked ??= new Response(
    new Blob([fromBase64(SETJOIN_WASM)]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  return unpacked;
}

export function workerSource(): string {
  return SETJOIN_WORKER;
}
