/** Series of points on two axes. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { type Chart, clickOnKey, type Drawing, legend } from "./chart.ts";
import { INK, LINE, MUTED, PAPER } from "./colors.ts";
import { compact } from "./format.ts";
import { type Scale, scaleFor } from "./scale.ts";

export interface Point {
  x: number;
  y: number;
  /** The spread around `y`, drawn as a band. */
  low?: number;
  high?: number;
}

export interface Series {
  name: string;
  color: string;
  points: Point[];
  /** `measured` (the default) is a line with dots; `line` has none; `shape` is a dashed bound, which does not stretch the axes; `bars` is a histogram with evenly spaced centres. */
  style?: "measured" | "line" | "shape" | "bars";
  onPick?: (point: Point) => void;
}

export interface Axis {
  label: string;
  log?: boolean;
  format?: (value: number) => string;
  /** Values that the axis must reach, whatever the data. */
  include?: number[];
  ticks?: number[];
}

export interface Plot {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  height?: number;
  /** Drawn under the series: bands, rules, marks. */
  behind?: (x: Scale, y: Scale) => SVGTemplateResult | SVGTemplateResult[];
}

const LEFT = 48;
const BOTTOM = 40;

export function plot(spec: Plot): Chart {
  const spread = spec.series.some(({ points }) => points.some(({ low }) => low !== undefined));
  return {
    title: spec.title,
    columns: ["series", spec.x.label, spec.y.label, ...(spread ? ["low", "high"] : [])],
    rows: spec.series.flatMap(({ name, points }) =>
      points.map(({ x, y, low, high }) => [name, x, y, ...(spread ? [low ?? y, high ?? y] : [])]),
    ),
    interactive: spec.series.some(({ onPick }) => onPick),
    draw: (width) => draw(spec, width),
  };
}

function draw(spec: Plot, width: number): Drawing {
  const named = spec.series.map(({ name, color, style }) => ({ name, color, dashed: style === "shape" }));
  const key = legend(named.length > 1 ? named : [], width);
  const top = key.height + 26;
  const bottom = top + (spec.height ?? 240);
  const measured = spec.series.filter(({ style }) => style !== "shape").flatMap(({ points }) => points);
  const xs = [...measured.map((point) => point.x), ...(spec.x.include ?? [])];
  const ys = [...measured.flatMap(({ y, low, high }) => [low ?? y, high ?? y]), ...(spec.y.include ?? [])];
  const x = scaleFor(xs, [LEFT + 8, width - 16], 80, spec.x.log);
  const y = scaleFor(ys, [bottom - (spec.y.log ? 8 : 0), top + 4], 48, spec.y.log);
  return {
    height: bottom + BOTTOM,
    content: svg`${key.content}
      <text y=${top - 12} fill=${MUTED}>${spec.y.label}</text>
      <text x=${(LEFT + width) / 2} y=${bottom + 34} text-anchor="middle" fill=${MUTED}>${spec.x.label}</text>
      ${(spec.y.ticks ?? y.ticks).map(
        (tick) => svg`<path d="M${LEFT},${y(tick)}H${width}" stroke=${LINE}/>
          <text x=${LEFT - 6} y=${y(tick)} dy="0.35em" text-anchor="end" fill=${MUTED}>${(spec.y.format ?? compact)(tick)}</text>`,
      )}
      ${(spec.x.ticks ?? x.ticks).map(
        (tick) => svg`<path d="M${x(tick)},${bottom}v4" stroke=${MUTED}/>
          <text x=${x(tick)} y=${bottom + 17} text-anchor="middle" fill=${MUTED}>${(spec.x.format ?? compact)(tick)}</text>`,
      )}
      <path d="M${LEFT},${bottom}H${width}" stroke=${MUTED}/>
      <svg x=${LEFT} y=${top - 4} width=${width - LEFT} height=${bottom - top + 10} viewBox="${LEFT} ${top - 4} ${width - LEFT} ${bottom - top + 10}">
        ${spec.behind?.(x, y)}${spec.series.map((series) => marks(spec, series, x, y))}
      </svg>`,
  };
}

function marks(spec: Plot, series: Series, x: Scale, y: Scale): SVGTemplateResult {
  const { color, points, style = "measured" } = series;
  if (style === "bars") {
    const step = points[0] && points[1] ? x(points[1].x) - x(points[0].x) : 12;
    const base = y(y.domain[0]);
    return svg`${points.map(
      (point) =>
        svg`<rect x=${x(point.x) - step / 2} y=${y(point.y)} width=${Math.max(1, step - 1)} height=${base - y(point.y)} fill=${color}/>`,
    )}`;
  }
  const trace = (value: (point: Point) => number): string[] =>
    points.map((point) => `${x(point.x)},${y(value(point))}`);
  const band = [
    ...trace((point) => point.high ?? point.y),
    ...trace((point) => point.low ?? point.y).reverse(),
  ];
  return svg`<polygon points=${band.join(" ")} fill=${color} fill-opacity="0.18"/>
    <polyline points=${trace((point) => point.y).join(" ")} fill="none" stroke=${color} stroke-linejoin="round"
      stroke-width=${style === "shape" ? 1.25 : 2} stroke-dasharray=${style === "shape" ? "5 4" : "none"}/>
    ${style === "measured" ? points.map((point) => dot(spec, series, point, x(point.x), y(point.y))) : nothing}`;
}

function dot(
  spec: Plot,
  { name, color, onPick }: Series,
  point: Point,
  x: number,
  y: number,
): SVGTemplateResult {
  const label = `${name}: ${(spec.y.format ?? compact)(point.y)} at ${spec.x.label} ${(spec.x.format ?? compact)(point.x)}`;
  const mark = svg`<circle cx=${x} cy=${y} r="3.5" fill=${color} stroke=${PAPER}/><title>${label}</title>`;
  if (!onPick) return svg`<g>${mark}</g>`;
  return svg`<g role="button" tabindex="0" aria-label=${label} @click=${() => onPick(point)} @keydown=${clickOnKey}>
    <circle cx=${x} cy=${y} r="9" fill=${INK} fill-opacity="0"/>${mark}</g>`;
}
