/** Starting a worker in a browser. */
import { workerSource } from "./payload.ts";
import type { Reply, Request } from "./worker.ts";

export interface Thread {
  post(request: Request, transfer: MessagePort[]): void;
  terminate(): void;
  /** Whether a program should wait for this thread before it exits. */
  hold?(busy: boolean): void;
}

export type Spawn = (name: string, onReply: (reply: Reply) => void, onFailure: () => void) => Thread;

const ownUrl = (globalThis.document?.currentScript as HTMLScriptElement | null | undefined)?.src;
let blobUrl: string | undefined;

function spawnFrom(url: () => string): Spawn {
  return (name, onReply, onFailure) => {
    const worker = new Worker(url(), { name });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
    worker.onerror = worker.onmessageerror = onFailure;
    return {
      post: (request, transfer) => worker.postMessage(request, transfer),
      terminate: () => worker.terminate(),
    };
  };
}

function fromBlob(): string {
  blobUrl ??= URL.createObjectURL(new Blob([workerSource()], { type: "text/javascript" }));
  return blobUrl;
}

/** In order of preference. A host's policy may forbid blob workers yet allow the script's own URL. */
export const spawners: Spawn[] = [spawnFrom(fromBlob), ...(ownUrl ? [spawnFrom(() => ownUrl)] : [])];
