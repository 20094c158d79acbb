import { runEstimate } from "../engine/estimating.ts";
import type { EstimateQuery } from "../generated/core.js";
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

export interface EstimateOptions extends EstimateQuery, Control {
  /** Alice's coins. Omitted, it is 64 fresh bits. */
  seed?: Seed;
}

export interface EstimateResult extends Cost {
  /** About how many pairs intersect. It is 0 exactly when none do. */
  estimate: number;
  /** Whether every pair was counted, so that there is no error. */
  exact: boolean;
  /** The protocol that did the work: after the fall-back, the join protocol that made the count. */
  protocol: string;
  /** Counts that the parties noted, such as how many sets were sampled. */
  facts: Record<string, number>;
  /** In decimal, so that JSON keeps every bit. Pass it back to repeat the run. */
  seed: string;
}

/** Estimates how many pairs intersect, within a factor 1 ± `epsilon` except with probability `delta`. */
export async function estimate(
  alice: Sets,
  bob: Sets,
  options: EstimateOptions = {},
): Promise<EstimateResult> {
  const { signal, onProgress, seed: givenSeed, ...query } = options;
  const engine = engineFor({ signal });
  const seed = await seedFrom(engine, givenSeed);
  const sides = await sidesOf(engine, alice, bob, signal);
  const run = await runEstimate(engine, sides, query, seed, watchFor({ signal, onProgress }));
  return {
    estimate: run.estimate,
    exact: run.exact,
    ...costOf(run, partyName),
    protocol: run.report.protocol,
    facts: Object.fromEntries(run.report.facts.map(({ name, value }) => [name, value])),
    seed: String(seed),
  };
}
