import { querySchema } from "../query/query.ts";
import { workloadSchema } from "../query/workload.ts";
import { choice, flag, real, text, type Values, whole } from "../shared/settings.ts";

export const schema = {
  ...workloadSchema,
  ...querySchema,
  fallback: flag(false),
  protocols: text(),
  vary: choice("m", ["m", "n", "s", "k", "epsilon"]),
  /** The second size, for a map of winners. */
  against: choice("none", ["none", "m", "n", "s", "k"]),
  /** 0 picks an end that suits the workload. */
  from: real(0, 0, 1e12),
  to: real(0, 0, 1e12),
  points: whole(10, 2, 40),
  seeds: whole(3, 1, 20),
  measure: choice("bits", ["bits", "time"]),
  /** In Mbit/s, and in ms one way. */
  bandwidth: real(10, 0.001, 100_000),
  latency: real(20, 0, 10_000),
  /** The run that is open below the chart, as "protocol x y". */
  open: text(),
};

export type Settings = Values<typeof schema>;
export type Varied = Settings["vary"];
