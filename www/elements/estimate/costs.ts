/** What each estimator costs as ε varies, beside the lower bounds and shipping. */
import type { Chart } from "../../charts/chart.ts";
import { protocolColor } from "../../charts/colors.ts";
import { rounded } from "../../charts/format.ts";
import { type Point, plot, type Series } from "../../charts/plot.ts";
import { runEstimate } from "../../engine/estimating.ts";
import { runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import type { EstimateQuery, Estimator, Sides } from "../../generated/core.js";

export const ESTIMATORS: Estimator[] = ["one-way", "two-round"];
const EPSILONS = [0.5, 0.3, 0.2, 0.1, 0.05, 0.03, 0.02, 0.01];

export interface Costs {
  points: Record<Estimator, Point[]>;
  /** The bits of an exact count by `ship`. */
  ship: number;
  /** Why a point is missing, if one is. */
  refusal?: string;
}

export async function measureCosts(
  sides: Sides,
  query: EstimateQuery,
  seed: bigint,
  signal: AbortSignal,
): Promise<Costs> {
  const ship = await runJoin(workers, sides, { protocol: "ship", coding: query.coding }, seed, { signal });
  const costs: Costs = { points: { "one-way": [], "two-round": [] }, ship: ship.bits };
  for (const protocol of ESTIMATORS) {
    try {
      for (const epsilon of EPSILONS) {
        const run = await runEstimate(
          workers,
          sides,
          { ...query, protocol, epsilon, fallback: false },
          seed,
          { signal },
        );
        costs.points[protocol].push({ x: epsilon, y: run.bits });
      }
    } catch (error) {
      signal.throwIfAborted();
      costs.refusal = (error as Error).message;
    }
  }
  return costs;
}

export function costChart(
  { points, ship }: Costs,
  pick?: (protocol: Estimator, epsilon: number) => void,
): Chart {
  const across = (y: (epsilon: number) => number): Point[] => EPSILONS.map((x) => ({ x, y: y(x) }));
  // A bound's constant is unknown, so its shape starts a little below the first measurement.
  const shape = (name: string, color: string, [first]: Point[], power: number): Series[] =>
    first
      ? [{ name, color, style: "shape", points: across((x) => 0.5 * first.y * (first.x / x) ** power) }]
      : [];
  return plot({
    title: "Bits against ε",
    x: { label: "ε", log: true, format: rounded, ticks: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5] },
    y: {
      label: "bits",
      log: true,
      include: ESTIMATORS.flatMap((name) => 0.5 * (points[name][0]?.y ?? ship)),
    },
    series: [
      ...ESTIMATORS.map(
        (name): Series => ({
          name,
          color: protocolColor(name),
          points: points[name],
          onPick: pick && (({ x }) => pick(name, x)),
        }),
      ),
      { name: "exact, by ship", color: protocolColor("ship"), style: "line", points: across(() => ship) },
      ...shape("Ω(n/ε²) shape, one way", protocolColor("one-way"), points["one-way"], 2),
      ...shape("Ω(n/ε^⅔) shape, any rounds", protocolColor("two-round"), points["two-round"], 2 / 3),
    ],
  });
}
