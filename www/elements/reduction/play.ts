/** Plants a secret, has the parties join its sets, and reads it back. */
import { runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import type { CapScore, Lab, Planted, SecretReading, Theorem, WireMessage } from "../../generated/core.js";
import { protocolsFor } from "../query/query.ts";
import { LESSONS } from "./labs.ts";
import { type Settings, toLab } from "./settings.ts";

export interface Played {
  theorem: Theorem;
  width: number;
  planted: Planted;
  /** Each protocol's messages over all of Bob's queries, and the protocol that it handed the work to. */
  costs: Map<string, { messages: WireMessage[]; ran?: string }>;
  /** The protocol whose counts were read. */
  protocol: string;
  counts: number[];
  reading: SecretReading;
  /** All of Alice's bits as Bob reads them, when she alone spoke. */
  everything?: string;
}

export const ONE_WAY = "Only Alice speaks";
const CAPS = 10;

export async function play(settings: Settings, theorem: Theorem, signal: AbortSignal): Promise<Played> {
  const lab = toLab(settings, theorem);
  const { oneWay } = LESSONS[theorem];
  const given = oneWay && settings.index > 0 ? settings.index - 1 : undefined;
  const planted = await workers.call(
    "plant",
    [lab, settings.alice, oneWay ? "" : settings.bob, given],
    signal,
  );
  const { alice, options } = planted;

  const runs = async (changes: typeof options) => {
    const joins = planted.queries.map((bob) =>
      runJoin(workers, { alice, bob }, { ...options, ...changes }, BigInt(settings.seed), { signal }),
    );
    return Promise.all(joins);
  };
  const costs: Played["costs"] = new Map();
  let protocol = ONE_WAY;
  let counts: number[] = [];
  let everything: string | undefined;
  if (oneWay) {
    const joins = await runs({});
    // Alice's message is the same for every query, and Bob owes her no answer.
    const message = joins[0]?.messages[0] as WireMessage;
    costs.set(ONE_WAY, { messages: [message] });
    counts = joins.map(({ count }) => count);
    if (!settings.twoway) everything = await workers.call("readEverything", [lab, message.bytes], signal);
  }
  if (!oneWay || settings.twoway) {
    const predicate = options.predicate ?? "intersects";
    protocol = (await protocolsFor(predicate, settings.protocol, signal))[0]?.name ?? "ship";
    for (const { name } of await protocolsFor(predicate, "", signal)) {
      const joins = await runs({ protocol: name, speaker: undefined });
      const ran = joins.map(({ report }) => report.protocol).find((used) => used !== name);
      costs.set(name, { messages: joins.flatMap(({ messages }) => messages), ran });
      if (name === protocol) counts = joins.map(({ count }) => count);
    }
  }
  const reading = await workers.call(
    "readSecret",
    [lab, planted.bob, planted.index, Uint32Array.from(counts)],
    signal,
  );
  return { theorem, width: settings.width, planted, costs, protocol, counts, reading, everything };
}

/** Scores at evenly spaced caps, from nothing to all of Alice's secret cells. */
export async function scoreCaps(lab: Lab, trials: number, signal: AbortSignal): Promise<CapScore[]> {
  const whole = await workers.call("scoreCap", [lab, 2 ** 31, trials], signal);
  const caps = new Set(Array.from({ length: CAPS }, (_, step) => Math.floor((whole.bits * step) / CAPS)));
  const scores: CapScore[] = [];
  for (const cap of caps) scores.push(await workers.call("scoreCap", [lab, cap, trials], signal));
  return [...scores, whole];
}
