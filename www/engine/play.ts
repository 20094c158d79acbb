import type { Player, WireMessage } from "../generated/core.js";
import type { Ports, Seat } from "./engine.ts";
import { perform } from "./operations.ts";

/** Runs one party to its end. `stop` ends it early, when another party has failed. */
export async function play(
  [name, ...args]: Seat,
  ports: Ports,
  record: (message: WireMessage) => void,
  stop?: AbortSignal,
): Promise<unknown> {
  const arrivals: [from: number, round: number, bytes: Uint8Array][] = [];
  let wake = (): void => {};
  stop?.addEventListener("abort", () => wake());
  for (const [from, port] of ports.entries()) {
    if (!port) continue;
    port.onmessage = ({ data }: MessageEvent<[number, Uint8Array]>) => {
      arrivals.push([from, ...data]);
      wake();
    };
  }

  let player: Player | undefined;
  try {
    player = perform(name, args) as Player;
    while (!stop?.aborted) {
      for (const arrival of arrivals.splice(0)) player.deliver(...arrival);
      for (const message of player.step(ports)) record(message);
      const output = player.output();
      if (output !== undefined) return output;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    throw stop.reason;
  } catch (error) {
    // After a trap the player is still borrowed, and freeing it would hide the real error.
    if (error instanceof WebAssembly.RuntimeError) player = undefined;
    throw error;
  } finally {
    player?.free();
    for (const port of ports) port?.close();
  }
}
