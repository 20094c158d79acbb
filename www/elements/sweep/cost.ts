import { bits, compact, rounded } from "../../charts/format.ts";
import type { Sample } from "./measure.ts";
import type { Settings } from "./settings.ts";

/** What a sweep is charted in. */
export interface Cost {
  label: string;
  of(sample: Sample): number;
  tick(value: number): string;
  format(value: number): string;
}

/** Time is arithmetic on measured bits and rounds, and leaves out the parties' own work. */
export function costFor({ measure, bandwidth, latency }: Settings): Cost {
  if (measure === "bits") return { label: "bits", of: (sample) => sample.bits, tick: compact, format: bits };
  return {
    label: "transfer time, ms",
    of: (sample) => sample.bits / (bandwidth * 1000) + sample.rounds * latency,
    tick: compact,
    format: (value) => `${rounded(value)} ms`,
  };
}

export const AXIS_LABELS: Record<string, string> = {
  m: "sets a side, m",
  n: "items, n",
  s: "items a set, s",
  k: "pairs that meet, k",
  epsilon: "relative error, ε",
};
