/** Starting a worker in Node. */
import { Worker } from "node:worker_threads";
import { workerSource } from "./payload.ts";
import type { Spawn } from "./spawn.ts";

const PRELUDE = 'const self = require("node:worker_threads").parentPort;';

const spawn: Spawn = (name, onReply, onFailure) => {
  const worker = new Worker(PRELUDE + workerSource(), { eval: true, execArgv: [], name });
  worker.on("message", onReply).on("error", onFailure).on("exit", onFailure);
  return {
    post: (request, transfer) => worker.postMessage(request, transfer as never[]),
    terminate: () => void worker.terminate(),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
  };
};

export const spawners: Spawn[] = [spawn];
