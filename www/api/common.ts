/** What every function of the API shares. */
import type { Conversation, Engine, Watch } from "../engine/engine.ts";
import { local } from "../engine/local.ts";
import { workers } from "../engine/workers.ts";
import type { Field, WireMessage } from "../generated/core.js";

export type PartyName = "alice" | "bob";

/** One metered message. */
export interface Message<Party = PartyName> {
  from: Party;
  to: Party;
  label: string;
  /** Its encoded length. */
  bits: number;
  round: number;
  fields: Field[];
  /** What travelled, padded to a whole byte. */
  bytes: Uint8Array;
}

/** What a protocol cost. */
export interface Cost<Party = PartyName> {
  bits: number;
  rounds: number;
  messages: Message<Party>[];
}

export interface Progress {
  /** What has just been done. */
  label: string;
  /** Bits exchanged so far. */
  bits: number;
}

export interface Control {
  /** Aborting it rejects the call and ends its work. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A whole number below 2⁶⁴, in any of three forms. */
export type Seed = bigint | number | string;

/** Workers, where a page must stay responsive or the work may have to be ended; otherwise the calling thread. */
export function engineFor({ signal }: Control): Engine {
  return signal || "document" in globalThis ? workers : local;
}

export function watchFor({ signal, onProgress }: Control): Watch {
  let bits = 0;
  const onMessage = (message: WireMessage): void => {
    bits += message.bits;
    onProgress?.({ label: message.label, bits });
  };
  return { signal, onMessage };
}

export async function seedFrom(engine: Engine, seed: Seed | undefined): Promise<bigint> {
  if (seed === undefined) return engine.call("freshSeed", []);
  if (/^\d+$/.test(String(seed)) && BigInt(seed) < 2n ** 64n) return BigInt(seed);
  throw new RangeError(`seed must be a whole number from 0 to 2^64 - 1, not ${String(seed)}`);
}

export function partyName(party: number): PartyName {
  return party === 0 ? "alice" : "bob";
}

export function costOf<Party>(
  { bits, rounds, messages }: Conversation<unknown>,
  name: (party: number) => Party,
): Cost<Party> {
  const publish = ({ from, to, why: _, learns: __, ...rest }: WireMessage): Message<Party> => ({
    from: name(from),
    to: name(to),
    ...rest,
  });
  return { bits, rounds, messages: messages.map(publish) };
}
