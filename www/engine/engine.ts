/** What the API and the elements ask of whatever runs the core: workers, or the calling thread. */
import type { Player, WireMessage } from "../generated/core.js";
import type { operations } from "./operations.ts";

type Operations = typeof operations;
export type Name = {
  [K in keyof Operations]: Operations[K] extends (...args: never[]) => unknown ? K : never;
}[keyof Operations];
export type Args<K extends Name> = Parameters<Operations[K]>;
export type Result<K extends Name> = Awaited<ReturnType<Operations[K]>>;

/** One party: the operation that makes its `Player`, and that operation's arguments. It is given nothing else. */
export type Seat = { [K in Name]: Result<K> extends Player ? [K, ...Args<K>] : never }[Name];

export interface Watch {
  signal?: AbortSignal;
  onMessage?: (message: WireMessage) => void;
}

export interface Conversation<Output> {
  outputs: Output[];
  messages: WireMessage[];
  bits: number;
  rounds: number;
}

export interface Engine {
  call<K extends Name>(name: K, args: Args<K>, signal?: AbortSignal): Promise<Result<K>>;
  converse<Output>(seats: Seat[], watch?: Watch): Promise<Conversation<Output>>;
}

/** A party's port to each other party, by number. */
export type Ports = (MessagePort | undefined)[];

/** Joins every two parties by a `MessageChannel`, starts them all, and keeps the transcript. */
export async function connect<Output>(
  seats: Seat[],
  watch: Watch,
  start: (me: number, seat: Seat, ports: Ports, record: (message: WireMessage) => void) => Promise<unknown>,
): Promise<Conversation<Output>> {
  const ports: Ports[] = seats.map(() => []);
  for (const [me, mine] of ports.entries()) {
    for (const [other, theirs] of ports.slice(0, me).entries()) {
      ({ port1: mine[other], port2: theirs[me] } = new MessageChannel());
    }
  }
  const messages: WireMessage[] = [];
  const record = (message: WireMessage): void => {
    messages.push(message);
    if (!watch.signal?.aborted) watch.onMessage?.(message);
  };
  const outputs = await Promise.all(seats.map((seat, me) => start(me, seat, ports[me] ?? [], record)));
  messages.sort((a, b) => a.round - b.round || a.from - b.from);
  const bits = messages.reduce((sum, message) => sum + message.bits, 0);
  return { outputs: outputs as Output[], messages, bits, rounds: messages.at(-1)?.round ?? 0 };
}
