import { local, localCore } from "../engine/local.ts";
import { packRows, unpackNames } from "../engine/names.ts";
import { type PartyName, type Seed, seedFrom } from "./common.ts";

type Item = string | number;

export interface StreamOptions {
  /** The most distinct items that will ever be named. It fixes the memory. */
  items: number;
  /** The relative error allowed. */
  epsilon?: number;
  /** The chance allowed, at any one moment, of a larger error. */
  delta?: number;
  seed?: Seed;
}

/** A running estimate of how many pairs intersect. */
export interface Stream {
  /** Takes one more set of either side, and returns the estimate so far. A refused set changes nothing. */
  add(side: PartyName, set: readonly Item[]): number;
  readonly estimate: number;
  /** The sketches' memory, which never changes. */
  readonly bytes: number;
  /** In decimal. Pass it back to repeat the run. */
  readonly seed: string;
  /** Frees the sketches now, without waiting for the garbage collector. */
  close(): void;
}

/** Starts a stream. A set takes microseconds, so it runs on the calling thread. */
export async function openStream(options: StreamOptions): Promise<Stream> {
  const { items, seed: givenSeed, ...accuracy } = options ?? {};
  if (items !== items >>> 0) {
    throw new RangeError(`items must be a whole number, the most distinct items in the stream, not ${items}`);
  }
  const seed = await seedFrom(local, givenSeed);
  const sketches = new (await localCore()).StreamSketches(items, accuracy, seed);
  const numbers = new Map<string, number>();
  const spellings = new Map<Item, number>();
  let [estimate, open] = [0, true];

  /** Most sets hold only items that were seen before, and so need no checking. */
  const known = (set: readonly Item[]): Uint32Array | undefined => {
    const found = new Uint32Array(set.length);
    for (let at = 0; at < set.length; at++) {
      const number = spellings.get(set[at] as Item);
      if (number === undefined) return undefined;
      found[at] = number;
    }
    return found;
  };

  const numbered = (set: readonly Item[]): Uint32Array => {
    const names = unpackNames(packRows([set], "the new sets").cells).map((name) => name.trim());
    if (names.length !== set.length) throw new TypeError("an item's name cannot hold the character NUL");
    const fresh = new Set(names.filter((name) => !numbers.has(name)));
    if (numbers.size + fresh.size > items) {
      throw new RangeError(`this set takes the stream past its ${items} items; open it with more items`);
    }
    for (const name of fresh) numbers.set(name, numbers.size);
    const found = Uint32Array.from(names, (name) => numbers.get(name) as number);
    if (spellings.size < items)
      for (const [at, item] of set.entries()) spellings.set(item, found[at] as number);
    return found;
  };

  return {
    add(side, set) {
      if (!open) throw new Error("the stream is closed");
      if (side !== "alice" && side !== "bob")
        throw new TypeError(`side must be "alice" or "bob", not ${side}`);
      estimate = sketches.add(side === "alice", (Array.isArray(set) && known(set)) || numbered(set));
      return estimate;
    },
    get estimate() {
      return estimate;
    },
    bytes: sketches.bytes(),
    seed: String(seed),
    close() {
      if (open) sketches.free();
      open = false;
    },
  };
}
