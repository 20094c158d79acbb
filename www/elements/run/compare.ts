/** Runs every protocol on one input while the referee works out the truth. */
import { type Joined, runJoin } from "../../engine/joining.ts";
import { Forbidden } from "../../engine/remote.ts";
import { workers } from "../../engine/workers.ts";
import type { Options, ProtocolInfo, Truth, WireMessage } from "../../generated/core.js";
import { protocolsFor, toOptions } from "../query/query.ts";
import { isSmall } from "./flips.ts";
import type { Input } from "./input.ts";
import type { Settings } from "./settings.ts";

export interface Attempt extends ProtocolInfo {
  run?: Joined;
  refusal?: string;
}

export interface Comparison {
  input: Input;
  settings: Settings;
  attempts: Attempt[];
  truth?: Truth;
}

export interface Watcher {
  signal: AbortSignal;
  publish(comparison: Comparison): void;
  progress(label: string, fraction: number): void;
}

export const PREVIEW = 100;
/** Until this long has passed the last comparison stays on show, so that a slider does not make it flicker. */
const PATIENCE_MS = 70;

export function optionsFor(settings: Settings, protocol: string): Options {
  const starve = protocol === "sketch" && settings.starve;
  const rounds = protocol === "rounds" && settings.rounds > 0 ? Math.max(2, settings.rounds) : undefined;
  return { ...toOptions(settings, protocol), starve, rounds, fallback: settings.fallback && !starve };
}

/** The attempt whose messages are shown. */
export function chosen({ attempts }: Comparison, protocol: string): Attempt {
  return attempts.find(({ name }) => name === protocol.toLowerCase()) ?? (attempts[0] as Attempt);
}

/** Whether a run has the referee's count, and the same results as far as both were listed. */
export function agrees({ count, list }: Joined, truth: Truth): boolean {
  return (
    count === truth.count &&
    list.length === truth.list.length &&
    list.every((value, at) => value === truth.list[at])
  );
}

export async function compare(input: Input, settings: Settings, watcher: Watcher): Promise<Comparison> {
  const { signal } = watcher;
  const start = performance.now();
  const protocols = await protocolsFor(settings.predicate, settings.protocols, signal);
  const comparison: Comparison = {
    input,
    settings,
    attempts: protocols.map((protocol) => ({ ...protocol })),
  };
  const first = chosen(comparison, settings.protocol);
  const preview = isSmall(input) ? undefined : PREVIEW;
  const isSlow = (): boolean => performance.now() - start > PATIENCE_MS;

  const play = async (): Promise<void> => {
    for (const [index, attempt] of [
      first,
      ...comparison.attempts.filter((other) => other !== first),
    ].entries()) {
      const tell = (doing: string): void =>
        watcher.progress(`${attempt.name}: ${doing}`, (index + 0.5) / protocols.length);
      const onMessage = (message: WireMessage): void => {
        if (isSlow()) tell(message.label);
      };
      tell("starting");
      try {
        const options = { ...optionsFor(settings, attempt.name), preview };
        attempt.run = await runJoin(workers, input, options, BigInt(settings.seed), { signal, onMessage });
      } catch (error) {
        if (signal.aborted || error instanceof Forbidden) throw error;
        attempt.refusal = (error as Error).message;
      }
      if (isSlow()) watcher.publish(comparison);
    }
    watcher.progress("The referee is checking", 1);
  };
  const judge = async (): Promise<void> => {
    const options = { ...optionsFor(settings, first.name), preview };
    comparison.truth = await workers.call("referee", [input.alice, input.bob, options], signal);
  };
  await Promise.all([play(), judge()]);
  const refusal = comparison.attempts.every(({ run }) => !run) && first.refusal;
  if (refusal) throw new Error(refusal);
  return comparison;
}
