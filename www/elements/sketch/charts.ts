/** The pictures of `<setjoin-sketch>`. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { BAD, INK, LINE, MUTED, PAPER } from "../../charts/colors.ts";
import { compact, count } from "../../charts/format.ts";
import type { Inspection, Probe, Vote } from "../../generated/core.js";
import { BARS_HEIGHT, type Bars, drawBars, LENGTH, middleOf, signed } from "./vector.ts";

export const SKETCH = "var(--sketch)";

/** A table of cells, with the ones that a coordinate reaches. */
interface Grid {
  cells: number[];
  buckets: number;
  color: string;
  reached: { cell: number; sign?: number }[];
  /** Text after each row, under a heading. */
  margin?: { heading: string; labels: string[] };
  rowHeight?: number;
}

const GAP = 24;
const MARGIN = 58;

export function barsChart(title: string, bars: Bars): Chart {
  return {
    title,
    interactive: !!bars.editor,
    draw: (width) => ({ height: BARS_HEIGHT, content: drawBars(bars, width) }),
    columns: ["coordinate", "value", ...(bars.truth ? ["true value"] : [])],
    rows: bars.values.map((value, at) => [at, value, ...(bars.truth?.slice(at, at + 1) ?? [])]),
  };
}

/** A sketch's cells, under the vector that they come from if it is given. A thread follows one coordinate. */
export function gridChart(title: string, grid: Grid, bars?: Bars): Chart {
  const { cells, buckets, color, reached, margin, rowHeight = 30 } = grid;
  const top = bars ? BARS_HEIGHT + GAP : 2;
  const largest = Math.max(4, ...cells.map(Math.abs));
  const draw: Chart["draw"] = (width) => {
    const step = (width - (margin ? MARGIN : 0)) / buckets;
    const box = rowHeight - (rowHeight > 24 ? 8 : 2);
    const place = (cell: number): [number, number] => [
      ((cell % buckets) + 0.5) * step,
      top + Math.floor(cell / buckets) * rowHeight,
    ];
    const drawCell = (value: number, cell: number): SVGTemplateResult => {
      const hit = reached.find((one) => one.cell === cell);
      const text = compact(value).replace("-", "−");
      const frame = (fill: string, opacity: number, stroke: string): SVGTemplateResult =>
        svg`<rect x=${1 - step / 2} width=${step - 2} height=${box} rx="3" fill=${fill} fill-opacity=${opacity} stroke=${stroke} stroke-width="1.5"/>`;
      return svg`<g transform="translate(${place(cell)})">${frame("var(--wash)", 1, "none")}
        ${frame(color, value && 0.2 + (0.4 * Math.log1p(Math.abs(value))) / Math.log1p(largest), hit ? INK : "none")}
        <text y=${box / 2} dy="0.35em" font-size=${step < 24 ? 9.5 : 12} fill=${INK}>${value && text.length * 5.5 < step ? text : ""}</text>
        ${hit?.sign ? svg`<g transform="translate(${step / 2 - 2})"><circle r="5.5" fill=${INK}/><path d="M-3,0h6${hit.sign > 0 ? "M0,-3v6" : ""}" stroke=${PAPER} stroke-width="1.5"/></g>` : nothing}</g>`;
    };
    let from: [number, number] = [middleOf(bars?.chosen ?? 0, width), BARS_HEIGHT - 2];
    const thread = reached.map(({ cell }) => {
      const [[x0, y0], [x, y]] = [from, place(cell)];
      const turn = y0 < top ? top - GAP / 2 : (y0 + y) / 2;
      from = [x, y + box];
      // Past other rows it runs between the cells, clear of their numbers.
      const passes = y - Math.max(y0, top) >= rowHeight;
      return `M${x0},${y0}V${turn}H${passes ? x + step / 2 : x}V${passes ? y + box / 2 : y}`;
    });
    const note = (text: string, y: number, fill: string): SVGTemplateResult =>
      svg`<text x=${width} y=${y} dy="0.35em" text-anchor="end" font-size="11" fill=${fill}>${text}</text>`;
    return {
      height: top + (cells.length / buckets) * rowHeight,
      content: svg`${bars && drawBars(bars, width)}<g text-anchor="middle">${cells.map(drawCell)}</g>
        ${bars && svg`<path d=${thread.join("")} fill="none" stroke=${INK} stroke-linejoin="round"/>`}
        ${margin && [note(margin.heading, top - 5, MUTED), margin.labels.map((label, row) => note(label, top + row * rowHeight + box / 2, INK))]}`,
    };
  };
  return {
    title,
    interactive: !!bars?.editor,
    draw,
    columns: ["row", "bucket", "value"],
    rows: cells.map((value, cell) => [Math.floor(cell / buckets), cell % buckets, value]),
  };
}

export function votesMargin(votes: Vote[]): Grid["margin"] {
  return { heading: "vote", labels: votes.map(({ value }) => signed(value)) };
}

/** Each level's share of the coordinates. The last takes what is left. */
export function levelsMargin(levels: number): Grid["margin"] {
  const share = (_: unknown, level: number): string => `1/${count(2 ** Math.min(level + 1, levels - 1))}`;
  return { heading: "chance", labels: Array.from({ length: levels }, share) };
}

/** The tree of intervals under the vector, as far as the descent has got after `step` heights. */
export function descentChart({ descent }: Inspection, step: number, bars: Bars): Chart {
  const top = BARS_HEIGHT + 10;
  const rowHeight = 32;
  const span = (depth: number): number => LENGTH >> depth;
  const draw: Chart["draw"] = (width) => {
    const drawNode = (depth: number, node: number, probe?: Probe): SVGTemplateResult => {
      const size = (width * span(depth)) / LENGTH;
      const guessed = probe?.solved === false;
      const stroke = guessed ? BAD : probe ? (probe.value ? SKETCH : MUTED) : "none";
      return svg`<g transform="translate(${(node + 0.5) * size},${top + depth * rowHeight})">
        ${probe && depth > 0 ? svg`<path d="M0,0v-9" stroke=${MUTED}/>` : nothing}
        <rect x=${1.5 - size / 2} width=${size - 3} height="23" rx="3" fill=${probe ? SKETCH : LINE} fill-opacity=${!probe ? 0.45 : probe.value && 0.35}
          stroke=${stroke} stroke-dasharray=${guessed ? "3 2" : "none"}/>
        <text y="11.5" dy="0.35em" font-size=${size < 16 ? 9 : 12} fill=${probe?.value ? INK : MUTED}>${probe && signed(probe.value)}</text></g>`;
    };
    const nodes = descent.map((probes, depth) =>
      Array.from({ length: 1 << depth }, (_, node) =>
        drawNode(depth, node, depth > step ? undefined : probes.find((probe) => probe.node === node)),
      ),
    );
    return {
      height: top + descent.length * rowHeight - 7,
      content: svg`${drawBars(bars, width)}<g text-anchor="middle">${nodes}</g>`,
    };
  };
  return {
    title: "The vector and the descent",
    interactive: !!bars.editor,
    draw,
    columns: ["from", "to", "sum read", "how"],
    rows: descent
      .slice(0, step + 1)
      .flatMap((probes, depth) =>
        probes.map(({ node, value, solved }) => [
          node * span(depth),
          (node + 1) * span(depth) - 1,
          value,
          solved ? "deduced" : "guessed",
        ]),
      ),
  };
}
