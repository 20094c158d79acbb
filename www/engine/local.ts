/** The engine that runs on the calling thread. */
import init from "../generated/core.js";
import { type Args, connect, type Engine, type Name, type Result } from "./engine.ts";
import { operations, perform } from "./operations.ts";
import { packedWasm } from "./payload.ts";
import { play } from "./play.ts";
import { unpack } from "./unpack.ts";

let started: Promise<typeof operations> | undefined;

/** The operations, to be called directly on this thread. */
export function localCore(): Promise<typeof operations> {
  started ??= init({ module_or_path: unpack(packedWasm()) }).then(() => operations);
  return started;
}

export const local: Engine = {
  async call<K extends Name>(name: K, args: Args<K>): Promise<Result<K>> {
    await localCore();
    return (await perform(name, args)) as Result<K>;
  },

  async converse(seats, watch = {}) {
    await localCore();
    const failure = new AbortController();
    return connect(seats, watch, (_, seat, ports, record) =>
      play(seat, ports, record, failure.signal).catch((error: unknown) => {
        failure.abort(error);
        throw error;
      }),
    );
  },
};
