/** The element's attributes, and what it asks the core to do with them. */
import { workers } from "../../engine/workers.ts";
import type { Attack, Streams, Trace } from "../../generated/core.js";
import { choice, seed, text, type Values, whole } from "../shared/settings.ts";
import { CATALOGUE } from "./catalogue.ts";
import type { Mapped } from "./map.ts";

export const schema = {
  view: choice("run", ["run", "adversary", "map"]),
  automaton: choice<string>("sweep", Object.keys(CATALOGUE)),
  n: whole(9, 1, 128),
  heads: whole(2, 1, 16),
  indices: whole(3, 0, 128),
  bits: whole(4, 1, 32),
  band: whole(1, 1, 4),
  s: text(),
  t: text(),
  input: choice("match", ["disjoint", "match"]),
  seed: seed(),
  step: whole(0, 0, 1_000_000),
  runs: whole(5000, 1, 1_000_000),
  size: whole(1_000_000, 1, 2 ** 50),
  backward: whole(0, 0, 255),
  probe: whole(4, 1, 2 ** 27),
};

export type Settings = Values<typeof schema>;

export interface Outcome {
  /** The run on show: on the user's streams, or on the counterexample. */
  run?: Trace;
  attack?: Attack;
  /** The two runs that were spliced. */
  honest?: Trace[];
  map?: Mapped;
}

export async function compute(settings: Settings, signal: AbortSignal): Promise<Outcome> {
  const { view, automaton, n, s, t, backward } = settings;
  if (view === "map") {
    const bounds = await workers.call("automatonBounds", [settings.size, backward], signal);
    return { map: { bounds, theorem: theoremFor(backward) } };
  }
  const dialName = CATALOGUE[automaton]?.dial?.[0];
  const dial = dialName && settings[dialName];
  const seed = BigInt(settings.seed);
  const traceText = (s: string, t: string): Promise<Trace> =>
    workers.call("traceAutomaton", [automaton, dial, s, t], signal);
  const trace = ({ s, t }: Streams): Promise<Trace> => traceText(s.join(" "), t.join(" "));

  if (view === "run") {
    if (s || t) return { run: await traceText(s, t) };
    const streams = await workers.call("randomStreams", [n, settings.input === "disjoint", seed], signal);
    return { run: await trace(streams) };
  }
  const attack = await workers.call("foolAutomaton", [automaton, dial, n, settings.runs, seed], signal);
  const found = attack.counterexample;
  return {
    attack,
    run: found && (await trace(found.streams)),
    honest: found?.splice && [await trace(found.splice.first), await trace(found.splice.second)],
  };
}

export function theoremFor(backwardHeads: number): string {
  return backwardHeads > 0 ? "Theorem 4.6" : "Theorem 4.3";
}
