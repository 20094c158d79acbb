/** One worker as the page sees it: started when first needed, and again after it has died. */
import type { WireMessage } from "../generated/core.js";
import { packedWasm } from "./payload.ts";
import { type Spawn, spawners, type Thread } from "./spawn.ts";
import type { Reply, Request } from "./worker.ts";

/** wasm memory never shrinks, so a worker that has grown past this is replaced. */
const MEMORY_KEPT = 256 << 20;
const START_LIMIT_MS = 20_000;

const STOPPED =
  "A worker stopped before it finished, most likely for lack of memory. Try again, or use a smaller input.";
const NO_WORKERS =
  "This page does not allow Web Workers. Its Content Security Policy needs worker-src blob:.";
const NO_WASM =
  "This page does not allow WebAssembly. Its Content Security Policy needs script-src 'wasm-unsafe-eval'.";

/** Nothing can run on this page. */
export class Forbidden extends Error {}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
  record?(message: WireMessage): void;
}

/** Packed until a worker has sent it back unpacked. */
let wasm: string | Uint8Array = packedWasm();

export class Remote {
  readonly #name: string;
  #thread?: Thread;
  #pending?: Pending;
  #starting?: Promise<void>;

  constructor(name: string) {
    this.#name = name;
  }

  ready(): Promise<void> {
    this.#starting ??= this.#start().finally(() => {
      this.#starting = undefined;
    });
    return this.#starting;
  }

  /** One request at a time, after `ready`. */
  ask(request: Request, transfer: MessagePort[] = [], record?: Pending["record"]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.#thread) throw new Error(STOPPED);
      this.#thread.post(request, transfer);
      this.#thread.hold?.(true);
      this.#pending = { resolve, reject, record };
    });
  }

  /** Ends the request in progress, if there is one, by ending the worker. */
  interrupt(): void {
    if (this.#pending && !this.#starting) this.#end();
  }

  async #start(): Promise<void> {
    if (this.#thread) return;
    let reason = NO_WORKERS;
    for (const spawn of spawners) {
      const timer = setTimeout(() => this.#end(), START_LIMIT_MS);
      try {
        this.#spawn(spawn);
        wasm = (await this.ask({ wasm })) as Uint8Array;
        return;
      } catch (error) {
        if (this.#thread) reason = `${NO_WASM} (${(error as Error).message})`;
        this.#end();
      } finally {
        clearTimeout(timer);
      }
    }
    throw new Forbidden(reason);
  }

  #spawn(spawn: Spawn): void {
    const thread: Thread = spawn(
      this.#name,
      (reply) => thread === this.#thread && this.#receive(reply),
      () => thread === this.#thread && this.#end(),
    );
    this.#thread = thread;
  }

  #receive(reply: Reply): void {
    if ("sent" in reply) {
      this.#pending?.record?.(reply.sent);
    } else if ("value" in reply) {
      this.#settle()?.resolve(reply.value);
      if (reply.memoryBytes > MEMORY_KEPT) this.#end();
    } else if (reply.trapped) {
      this.#end();
    } else {
      this.#settle()?.reject(Object.assign(new Error(), reply.error));
    }
  }

  #settle(): Pending | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    this.#thread?.hold?.(false);
    return pending;
  }

  #end(): void {
    this.#settle()?.reject(new Error(STOPPED));
    this.#thread?.terminate();
    this.#thread = undefined;
  }
}
