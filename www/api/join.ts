import { runJoin } from "../engine/joining.ts";
import type { Options, ProtocolInfo } from "../generated/core.js";
import {
  type Control,
  type Cost,
  costOf,
  engineFor,
  partyName,
  type Seed,
  seedFrom,
  watchFor,
} from "./common.ts";
import { type Sets, sidesOf } from "./sides.ts";

export interface JoinOptions extends Options, Control {
  /** Alice's coins. Omitted, it is 64 fresh bits. */
  seed?: Seed;
}

/** The size of a join, and its members if they were asked for. */
export interface Answer {
  count: number;
  /** The universe, in the order that `triples` numbers it. */
  items: string[];
  /** i, j, … ascending, where i numbers Alice's sets and j Bob's. */
  pairs?: Uint32Array;
  /** i, item, j, … ascending, for the natural join. */
  triples?: Uint32Array;
}

export interface JoinResult extends Answer, Cost {
  /** The protocol that did the work: after `auto` or a fall-back, not the one asked for. */
  protocol: string;
  /** The way that it went, where it has several. */
  branch?: string;
  /** Counts that the parties noted, such as how many columns were heavy. */
  facts: Record<string, number>;
  /** In decimal, so that JSON keeps every bit. Pass it back to repeat the run. */
  seed: string;
}

/** Runs a protocol between Alice and Bob, and returns the join with every message that it took. */
export async function join(alice: Sets, bob: Sets, options: JoinOptions = {}): Promise<JoinResult> {
  const { signal, onProgress, seed: givenSeed, ...query } = options;
  const engine = engineFor({ signal });
  const seed = await seedFrom(engine, givenSeed);
  const { items, ...sides } = await sidesOf(engine, alice, bob, signal);
  const joined = await runJoin(engine, sides, query, seed, watchFor({ signal, onProgress }));
  const { protocol, branch, facts } = joined.report;
  return Object.assign(answer(joined, items, query), {
    ...costOf(joined, partyName),
    protocol,
    branch,
    facts: Object.fromEntries(facts.map(({ name, value }) => [name, value])),
    seed: String(seed),
  });
}

/** Computes a join directly, with no protocol and no meter. */
export async function referee(
  alice: Sets,
  bob: Sets,
  options: Options & Pick<Control, "signal"> = {},
): Promise<Answer> {
  const { signal, ...query } = options;
  const engine = engineFor({ signal });
  const { items, ...sides } = await sidesOf(engine, alice, bob, signal);
  return answer(await engine.call("referee", [sides.alice, sides.bob, query], signal), items, query);
}

/** Every protocol, with the predicates that it suits. */
export function protocols(): Promise<ProtocolInfo[]> {
  return engineFor({}).call("protocols", []);
}

function answer(
  { count, list }: { count: number; list: Uint32Array },
  listItems: () => string[],
  query: Options,
): Answer {
  let items: string[] | undefined;
  return {
    count,
    get items() {
      items ??= listItems();
      return items;
    },
    ...(query.output === "pairs" && { [query.predicate === "natural" ? "triples" : "pairs"]: list }),
  };
}
