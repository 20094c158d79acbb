import { evenShares, runMany, type Share } from "../engine/many.ts";
import type { ManyQuery, Sides } from "../generated/core.js";
import { type Control, type Cost, costOf, engineFor, type Seed, seedFrom, watchFor } from "./common.ts";
import { type Sets, sidesOf } from "./sides.ts";

export type { Share };

export interface JoinManyOptions extends ManyQuery, Control {
  /** From 2 to 8, who get equal runs of both lists; or how many sets of each list each party gets, in order. */
  parties: number | Share[];
  /** Party 0's coins. Omitted, it is 64 fresh bits. */
  seed?: Seed;
}

export interface JoinManyResult extends Cost<number> {
  count: number;
  /** i, j, … ascending, gathered from all the parties off the meter. */
  pairs?: Uint32Array;
  /** In decimal, so that JSON keeps every bit. Pass it back to repeat the run. */
  seed: string;
}

/** Deals both lists to several parties, who find exactly which pairs intersect. Parties are numbered from 0. */
export async function joinMany(alice: Sets, bob: Sets, options: JoinManyOptions): Promise<JoinManyResult> {
  const { signal, onProgress, seed: givenSeed, parties, ...query } = options ?? {};
  const engine = engineFor({ signal });
  const seed = await seedFrom(engine, givenSeed);
  const sides = await sidesOf(engine, alice, bob, signal);
  const run = await runMany(
    engine,
    sides,
    sharesOf(sides, parties),
    query,
    seed,
    watchFor({ signal, onProgress }),
  );

  const result = { count: run.outputs[0]?.count ?? 0, ...costOf(run, (party) => party), seed: String(seed) };
  if (query.output !== "pairs") return result;
  let pairs: Uint32Array = new Uint32Array();
  for (const { found } of run.outputs) pairs = await engine.call("gather", [pairs, found, {}], signal);
  return { ...result, pairs };
}

function sharesOf(sides: Sides, parties: number | Share[]): Share[] {
  const count = Array.isArray(parties) ? parties.length : parties;
  if (!(Number.isInteger(count) && count >= 2 && count <= 8)) {
    throw new RangeError(`there must be from 2 to 8 parties, not ${count}`);
  }
  if (!Array.isArray(parties)) return evenShares(sides, count);
  for (const side of ["alice", "bob"] as const) {
    const sizes = parties.map((share) => share?.[side]);
    if (
      sizes.some((size) => size !== size >>> 0) ||
      sizes.reduce((sum, size) => sum + size) !== sides[side].rows
    ) {
      throw new RangeError(
        `the shares of ${side} must be whole numbers that add up to its ${sides[side].rows} sets`,
      );
    }
  }
  return parties;
}
