/** The wasm and the worker's source. The build defines both constants around each bundle. */
declare const SETJOIN_WASM: string;
declare const SETJOIN_WORKER: string;

export function packedWasm(): string {
  return SETJOIN_WASM;
}

export function workerSource(): string {
  return SETJOIN_WORKER;
}
