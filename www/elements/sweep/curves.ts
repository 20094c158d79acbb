/** Cost against one parameter, with the bounds' shapes and the crossovers. */
import { median } from "d3-array";
import { svg } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { INK, protocolColor } from "../../charts/colors.ts";
import { compact } from "../../charts/format.ts";
import { type Point, plot, type Series } from "../../charts/plot.ts";
import { AXIS_LABELS, type Cost } from "./cost.ts";
import { type Sweep, settingsAt } from "./measure.ts";

export interface Crossover extends Point {
  cheaper: string;
  dearer: string;
}

/** Curves that stay closer than this are tied, however often they cross. */
const CLEAR_LEAD = Math.log(1.25);

export function curves(sweep: Sweep, cost: Cost, open: (protocol: string, x: number) => void): Chart {
  const { vary } = sweep.settings;
  const measured = sweep.protocols.map(
    (name): Series => ({
      name,
      color: protocolColor(name),
      points: pointsOf(sweep, name, cost),
      onPick: ({ x }) => open(name, x),
    }),
  );
  return plot({
    title: `${cost.label === "bits" ? "Bits" : "Transfer time"} as ${vary === "epsilon" ? "ε" : vary} varies`,
    x: { label: AXIS_LABELS[vary] ?? "", log: true, include: sweep.xs },
    y: { label: cost.label, log: true, format: cost.tick },
    height: 320,
    series: [...measured, ...(cost.label === "bits" ? shapes(sweep, measured) : [])],
    behind: (x, y) =>
      crossovers(sweep, cost).map(
        (point) => svg`<circle cx=${x(point.x)} cy=${y(point.y)} r="9" fill="none" stroke=${INK}/>
          <text x=${x(point.x)} y=${y(point.y) - 14} text-anchor="middle" fill=${INK}>≈${compact(point.x)}</text>`,
      ),
  });
}

/** Where one fixed protocol's clear lead passes to another. */
export function crossovers(sweep: Sweep, cost: Cost): Crossover[] {
  const names = sweep.protocols.filter((name) => name !== "auto");
  return names.flatMap((first, at) =>
    names.slice(at + 1).flatMap((second) => {
      const others = new Map(pointsOf(sweep, second, cost).map(({ x, y }) => [x, y]));
      const gaps = pointsOf(sweep, first, cost)
        .map((point) => ({ ...point, gap: Math.log(point.y / (others.get(point.x) ?? Number.NaN)) }))
        .filter(({ gap }) => Number.isFinite(gap));
      if (!gaps.some(({ gap }) => gap > CLEAR_LEAD) || !gaps.some(({ gap }) => gap < -CLEAR_LEAD)) return [];
      const turn = gaps.findLastIndex(({ gap }) => gap > 0 !== (gaps.at(-1)?.gap ?? 0) > 0);
      const [before, after] = [gaps[turn], gaps[turn + 1]];
      if (!before || !after) return [];
      const between = (low: number, high: number): number =>
        low * (high / low) ** (before.gap / (before.gap - after.gap));
      const [cheaper, dearer] = after.gap > 0 ? [second, first] : [first, second];
      return {
        x: Number(between(before.x, after.x).toPrecision(2)),
        y: between(before.y, after.y),
        cheaper,
        dearer,
      };
    }),
  );
}

/** The median over seeds, with the least and the most. */
function pointsOf({ xs, samples }: Sweep, protocol: string, cost: Cost): Point[] {
  return xs.flatMap((x) => {
    const values = samples.filter((sample) => sample.protocol === protocol && sample.x === x).map(cost.of);
    return values.length > 0
      ? { x, y: median(values) ?? 0, low: Math.min(...values), high: Math.max(...values) }
      : [];
  });
}

/** The constants are unknown, so each shape is pinned to the last point of the protocol that it bounds. */
function shapes(sweep: Sweep, measured: Series[]): Series[] {
  const { predicate, vary } = sweep.settings;
  const shape = (
    protocol: string,
    name: string,
    size: (m: number, n: number, s: number, k: number, x: number) => number,
  ): Series[] => {
    const points = measured.find((series) => series.name === protocol)?.points ?? [];
    const sizeAt = (x: number): number => {
      const { m, n, s } = settingsAt(sweep.settings, x, 0);
      return size(m, n, s, sweep.samples.find((sample) => sample.x === x)?.count ?? 0, x);
    };
    const last = points.at(-1);
    if (!last) return [];
    const pinned = points.map(({ x }) => ({ x, y: Math.round((sizeAt(x) * last.y) / sizeAt(last.x)) }));
    return [{ name: `shape of ${name}`, color: protocolColor(protocol), style: "shape", points: pinned }];
  };
  if (vary === "epsilon") {
    return [
      ...shape("one-way", "1/ε²", (...sizes) => sizes[4] ** -2),
      ...shape("two-round", "1/ε", (...sizes) => 1 / sizes[4]),
    ];
  }
  return [
    ...shape("ship", "ms", (m, _, s) => m * s),
    ...(predicate === "intersects"
      ? shape("sketch", "√(skn) + n", (_, n, s, k) => Math.sqrt(s * k * n) + n)
      : []),
    ...shape("rounds", "m", (m) => m),
  ];
}
