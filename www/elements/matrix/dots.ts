/** Dot plots of matrices, which zoom and pan together. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { type Chart, type LegendEntry, legend } from "../../charts/chart.ts";
import { INK, LINE, MUTED } from "../../charts/colors.ts";
import { count } from "../../charts/format.ts";
import type { Held } from "../../engine/held.ts";
import { workers } from "../../engine/workers.ts";
import type { Settings } from "./settings.ts";

type Axis = "row" | "inner" | "column";
/** How far in, and the centre on each axis as a fraction of its length. */
export type View = Pick<Settings, "zoom" | Axis>;

/** The visible part of a matrix: the boundaries of a grid, and the entries in each cell. */
export interface Raster {
  held: Held;
  axes: [Axis, Axis];
  rows: Uint32Array;
  cols: Uint32Array;
  cells: Float64Array;
}

export interface Panel {
  name: string;
  color: string;
  raster: Raster;
  /** Left, top, width and height, as fractions of the chart's square. */
  box: [number, number, number, number];
  /** Columns to shade, ascending. */
  heavy?: number[];
  /** The same grid a step earlier. Cells that have mostly filled since are coloured as new. */
  before?: Raster;
}

export const HEAVY = "var(--mark)";
export const NEW = "var(--sketch)";
const MOST_CELLS = 128;
const FEWEST_CELLS = 8;
const SHADES = 4;
const CAPTION = 22;
const KEYS: Record<string, [right: number, down: number, zoom: number]> = {
  ArrowLeft: [-0.25, 0, 0],
  ArrowRight: [0.25, 0, 0],
  ArrowUp: [0, -0.25, 0],
  ArrowDown: [0, 0.25, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  Enter: [0, 0, 1],
  "-": [0, 0, -1],
};

export async function rasterOf(
  held: Held,
  axes: [Axis, Axis],
  view: View,
  signal: AbortSignal,
): Promise<Raster> {
  const boundaries = (size: number, axis: Axis): Uint32Array => {
    const span = Math.min(size, Math.max(FEWEST_CELLS, Math.ceil(size / 2 ** view.zoom)));
    const start = Math.max(0, Math.min(size - span, Math.round(view[axis] * size - span / 2)));
    // Cells of one width, since unequal ones would show as stripes.
    const width = Math.ceil(span / MOST_CELLS) || 1;
    return Uint32Array.from(
      { length: Math.ceil(span / width) + 1 },
      (_, at) => start + Math.min(span, at * width),
    );
  };
  const [rows, cols] = [boundaries(held.rows, axes[0]), boundaries(held.cols, axes[1])];
  return { held, axes, rows, cols, cells: await workers.call("rasterHeld", [held, rows, cols], signal) };
}

export function deepestZoom(rasters: Raster[]): number {
  const longest = Math.max(...rasters.flatMap(({ held }) => [held.rows, held.cols]), FEWEST_CELLS);
  return Math.ceil(Math.log2(longest / FEWEST_CELLS));
}

export function dotPlots(
  title: string,
  panels: Panel[],
  keys: LegendEntry[],
  view: View,
  look: (view: Partial<View>) => void,
): Chart {
  const deepest = deepestZoom(panels.map(({ raster }) => raster));
  const move = ({ axes, held, rows, cols }: Raster, right: number, down: number, zoom: number): void => {
    const centre = (ends: Uint32Array, size: number, shift: number): number => {
      const [first = 0, last = 0] = [ends[0], ends.at(-1)];
      return Number(
        Math.max(0, Math.min(1, (first + (last - first) * (0.5 + shift)) / (size || 1))).toFixed(8),
      );
    };
    look({
      [axes[0]]: centre(rows, held.rows, down),
      [axes[1]]: centre(cols, held.cols, right),
      zoom: Math.max(0, Math.min(deepest, view.zoom + zoom)),
    });
  };
  return {
    title,
    interactive: true,
    columns: ["matrix", "rows", "columns", "entries"],
    // Tens of thousands of cells, so they are worded only when the table is asked for.
    get rows() {
      return panels.toReversed().flatMap(({ name, raster: { rows, cols, cells } }) =>
        [...cells].flatMap((entries, at) => {
          const [row, col] = [Math.floor(at / (cols.length - 1)), at % (cols.length - 1)];
          return entries ? [[name, range(rows, row, row + 1), range(cols, col, col + 1), entries]] : [];
        }),
      );
    },
    draw(width) {
      const side = Math.min(width, panels.length > 1 ? 620 : 460);
      const top = legend(keys, width);
      const content = svg`${top.content}<g transform="translate(${(width - side) / 2},${top.height})">
        ${panels.map((panel) => drawPanel(panel, side, move))}</g>`;
      return { height: top.height + side + CAPTION, content };
    },
  };
}

function drawPanel(
  panel: Panel,
  side: number,
  move: (raster: Raster, right: number, down: number, zoom: number) => void,
): SVGTemplateResult {
  const { name, raster, heavy = [] } = panel;
  const { rows, cols } = raster;
  const [left = 0, top = 0, width = 0, height = 0] = panel.box.map((fraction) => Math.round(fraction * side));
  const shown = `${range(rows, 0, -1)} × ${range(cols, 0, -1)}`;
  let bands = "";
  for (let col = 0, next = 0; col + 1 < cols.length; col++) {
    while ((heavy[next] as number) < (cols[col] as number)) next++;
    if ((heavy[next] as number) < (cols[col + 1] as number)) bands += `M${col},0h1v${rows.length - 1}h-1z`;
  }
  const press = (down: PointerEvent): void => {
    const target = down.currentTarget as SVGRectElement;
    const box = target.getBoundingClientRect();
    target.setPointerCapture(down.pointerId);
    target.onpointerup = ({ x, y, shiftKey }) => {
      target.onpointerup = null;
      if (Math.hypot(x - down.x, y - down.y) > 5)
        move(raster, (down.x - x) / box.width, (down.y - y) / box.height, 0);
      else move(raster, (x - box.x) / box.width - 0.5, (y - box.y) / box.height - 0.5, shiftKey ? -1 : 1);
    };
  };
  const key = (event: KeyboardEvent): void => {
    const action = KEYS[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(raster, ...action);
  };
  return svg`<g transform="translate(${left},${top + CAPTION})">
    <text y="-6" font-weight="600" font-size="14" fill=${panel.color}>${name}</text>
    ${width > shown.length * 6 + name.length * 9 ? svg`<text x=${width} y="-6" text-anchor="end" font-size="11" fill=${MUTED}>${shown}</text>` : nothing}
    <g transform="scale(${width / (cols.length - 1 || 1)},${height / (rows.length - 1 || 1)})" shape-rendering="crispEdges">
      <path d=${bands} fill=${HEAVY}/>${dots(panel, width / cols.length > 7 && height / rows.length > 7)}</g>
    <rect class="lens" width=${width} height=${height} fill=${INK} fill-opacity="0" stroke=${LINE} tabindex="0" role="application"
      aria-label="${name}, showing ${shown}. Arrow keys pan; plus and minus zoom." @pointerdown=${press} @keydown=${key}/></g>`;
}

/** A path for each colour and shade. Darker cells hold more entries, on a logarithmic scale. */
function dots({ color, raster: { cols, cells }, before }: Panel, spaced: boolean): SVGTemplateResult[] {
  const most = cells.reduce((a, b) => Math.max(a, b), 0);
  const [inset, size] = spaced ? [0.08, 0.84] : [0, 1];
  const paths = new Array<string>(2 * SHADES).fill("");
  for (const [at, entries] of cells.entries()) {
    if (!entries) continue;
    const shade = most > 1 ? Math.round((Math.log(entries) / Math.log(most)) * (SHADES - 1)) : SHADES - 1;
    const fresh = before && 2 * (before.cells[at] as number) < entries;
    const [x, y] = [at % (cols.length - 1), Math.floor(at / (cols.length - 1))];
    paths[shade + (fresh ? SHADES : 0)] += `M${x + inset},${y + inset}h${size}v${size}h-${size}z`;
  }
  return paths.map(
    (d, at) =>
      svg`<path d=${d} fill=${at < SHADES ? color : NEW} fill-opacity=${0.46 + 0.18 * (at % SHADES)}/>`,
  );
}

function range(ends: Uint32Array, from: number, to: number): string {
  const [first, last] = [ends.at(from) as number, (ends.at(to) as number) - 1];
  return last > first ? `${count(first)}–${count(last)}` : count(first);
}
