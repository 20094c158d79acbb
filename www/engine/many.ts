/** One metered join among many parties, as the API and the elements both run it. */
import type { Csr, ManyOutcome, ManyQuery, Sides } from "../generated/core.js";
import type { Conversation, Engine, Seat, Watch } from "./engine.ts";

/** How many consecutive sets of each list a party holds. */
export interface Share {
  alice: number;
  bob: number;
}

export function evenShares({ alice, bob }: Sides, parties: number): Share[] {
  const size = ({ rows }: Csr, party: number): number =>
    Math.floor((rows * (party + 1)) / parties) - Math.floor((rows * party) / parties);
  return Array.from({ length: parties }, (_, party) => ({
    alice: size(alice, party),
    bob: size(bob, party),
  }));
}

export function runMany(
  engine: Engine,
  sides: Sides,
  shares: Share[],
  options: ManyQuery,
  seed: bigint,
  watch: Watch = {},
): Promise<Conversation<ManyOutcome>> {
  const dealt = { alice: 0, bob: 0 };
  const seats = shares.map((share, me): Seat => {
    const deal = (side: keyof Share): Csr => {
      dealt[side] += share[side];
      return rowsOf(sides[side], dealt[side] - share[side], dealt[side]);
    };
    return ["manyParty", me, shares.length, deal("alice"), deal("bob"), options, me === 0 ? seed : undefined];
  });
  return engine.converse<ManyOutcome>(seats, watch);
}

/** A copy, since posting a view would hand the worker every party's sets. */
function rowsOf({ cols, indptr, indices }: Csr, start: number, end: number): Csr {
  const first = indptr[start] ?? 0;
  return {
    rows: end - start,
    cols,
    indptr: indptr.slice(start, end + 1).map((at) => at - first),
    indices: indices.slice(first, indptr[end]),
  };
}
