/** The wasm and the worker's source. The build defines both constants around each bundle. */
declare const SETJOIN_WASM: string;
declare const SETJOIN_WORKER: string;

let unpacked: Promise<ArrayBuffer> | undefined;

export function wasmBytes(): Promise<ArrayBuffer> {
  unpacked ??= unpack(SETJOIN_WASM);
  return unpacked;
}

export function workerSource(): string {
  return SETJOIN_WORKER;
}

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const gzip = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) gzip[at] = text.charCodeAt(at);
  return new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
