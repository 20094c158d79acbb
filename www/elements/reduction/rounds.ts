/** The equality join's bits against its limit on rounds, beside the bounds that the paper cites. */
import { bars } from "../../charts/bars.ts";
import type { Chart } from "../../charts/chart.ts";
import { MUTED, protocolColor } from "../../charts/colors.ts";
import { bits, rounded } from "../../charts/format.ts";
import { plot } from "../../charts/plot.ts";
import { type Joined, runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import { messageParts, SENDERS } from "./charts.ts";
import type { Settings } from "./settings.ts";

const LIMITS = Array.from({ length: 13 }, (_, step) => step + 2);

export interface Tradeoff {
  m: number;
  /** By limit; `undefined` is the run with none. */
  runs: Map<number | undefined, Joined>;
}

export async function measureRounds({ m, overlap, seed }: Settings, signal: AbortSignal): Promise<Tradeoff> {
  const sides = await workers.call("generate", [{ shape: "overlap", m, overlap }], signal);
  const runs: Tradeoff["runs"] = new Map();
  for (const rounds of [...LIMITS, undefined]) {
    const options = { predicate: "equal", protocol: "rounds", rounds } as const;
    runs.set(rounds, await runJoin(workers, sides, options, BigInt(seed), { signal }));
  }
  return { m, runs };
}

/** The logarithm taken `times` times, which stops at 1. */
function iteratedLog(value: number, times: number): number {
  return times === 0 ? value : iteratedLog(Math.max(1, Math.log2(value)), times - 1);
}

export function roundsChart({ m, runs }: Tradeoff, pick?: (rounds: number) => void): Chart {
  const curve = (y: (limit: number) => number) => LIMITS.map((x) => ({ x, y: y(x) }));
  const perSet = (limit?: number): number => (runs.get(limit)?.bits ?? 0) / m;
  const color = protocolColor("rounds");
  return plot({
    title: "Bits a set against rounds",
    x: {
      label: "most rounds allowed, the count’s included",
      ticks: LIMITS.filter((limit) => limit % 2 === 0),
    },
    y: { label: "bits a set", log: true, format: rounded, include: [1, perSet()] },
    series: [
      { name: "rounds, measured", color, points: curve(perSet), onPick: pick && (({ x }) => pick(x)) },
      {
        name: `no limit: it took ${runs.get(undefined)?.rounds}`,
        color,
        style: "shape",
        points: curve(() => perSet()),
      },
      {
        name: "shape of Theorem 9 and Corollary 2",
        color: MUTED,
        style: "shape",
        points: curve((limit) => iteratedLog(m, limit - 1)),
      },
    ],
  });
}

export function messagesChart({ runs }: Tradeoff, limit: number): Chart {
  const { messages = [], rounds = 0 } = runs.get(limit) ?? {};
  return bars({
    title: `The run with at most ${limit} rounds`,
    columns: ["round", "message", "bits"],
    format: bits,
    legend: SENDERS,
    bars: Array.from({ length: rounds }, (_, before) => {
      const sent = messages.filter(({ round }) => round === before + 1);
      return {
        name: `Round ${before + 1}`,
        remark: sent.map(({ label }) => label).join(", "),
        parts: messageParts(sent),
      };
    }),
  });
}
