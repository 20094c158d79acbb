/** A worker's whole program: it answers one request at a time and keeps nothing between them. */
import init, { type WireMessage } from "../generated/core.js";
import type { Ports, Seat } from "./engine.ts";
import { perform } from "./operations.ts";
import { play } from "./play.ts";
import { unpack } from "./unpack.ts";

export type Request =
  { wasm: string | Uint8Array } | { name: string; args: unknown[] } | { seat: Seat; ports: Ports };

export type Reply =
  | { sent: WireMessage }
  | { value: unknown; memoryBytes: number }
  | { error: { message: string }; trapped: boolean };

let memory: WebAssembly.Memory;

async function answer(request: Request): Promise<unknown> {
  if ("seat" in request) return play(request.seat, request.ports, (sent) => reply({ sent }, buffersIn(sent)));
  if ("name" in request) return perform(request.name, request.args);
  const wasm = typeof request.wasm === "string" ? await unpack(request.wasm) : request.wasm;
  ({ memory } = await init({ module_or_path: wasm }));
  return wasm;
}

function reply(message: Reply, transfer: Set<ArrayBuffer> = new Set()): void {
  self.postMessage(message, { transfer: [...transfer] });
}

/** The typed arrays near the top of a result, to be moved rather than copied. */
function buffersIn(value: unknown, depth = 3, found: Set<ArrayBuffer> = new Set()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    found.add(value.buffer as ArrayBuffer);
  } else if (value instanceof Object && depth > 0 && !(Array.isArray(value) && value.length > 64)) {
    for (const part of Object.values(value)) buffersIn(part, depth - 1, found);
  }
  return found;
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    const value = await answer(data);
    reply({ value, memoryBytes: memory.buffer.byteLength }, buffersIn(value));
  } catch (thrown) {
    // Cloning an Error would drop properties such as `count`.
    const error =
      thrown instanceof Error ? { ...thrown, message: thrown.message } : { message: String(thrown) };
    reply({ error, trapped: thrown instanceof WebAssembly.RuntimeError });
  }
};
