/** A short vector: its attribute, and its bars, which can be dragged or set by keyboard. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { BAD, INK, LINE, MUTED } from "../../charts/colors.ts";
import type { Setting } from "../shared/settings.ts";

export const LENGTH = 32;
const LARGEST = 9;
const TOP = 16;
const UNIT = 7;
const BASE = TOP + LARGEST * UNIT;
export const BARS_HEIGHT = BASE + 20;

/** Written as coordinate:value, such as "4:3 17:1". */
export function vector(fallback: string): Setting<string> {
  const isEntry = (entry: string): boolean => /^\d+:\d$/.test(entry) && Number.parseInt(entry, 10) < LENGTH;
  return {
    fallback,
    expected: `entries like “4:3 17:1”, with coordinates below ${LENGTH} and values up to ${LARGEST}`,
    parse: (text) => (entriesOf(text).every(isEntry) ? text : undefined),
  };
}

export function valuesOf(text: string): number[] {
  const values = Array<number>(LENGTH).fill(0);
  for (const [at = 0, value = 0] of entriesOf(text).map((entry) => entry.split(":").map(Number)))
    values[at] = value;
  return values;
}

export function textOf(values: number[]): string {
  return values.flatMap((value, at) => (value ? `${at}:${value}` : [])).join(" ");
}

function entriesOf(text: string): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}

export interface Bars {
  name: string;
  values: number[];
  color: string;
  /** The coordinate to highlight. */
  chosen: number;
  /** The right values, when these are a recovery. */
  truth?: number[];
  editor?: Editor;
}

export interface Editor {
  /** The coordinate that the Tab key stops at. */
  current: number;
  choose(coordinate: number, value?: number): void;
  hover(coordinate?: number): void;
}

export function middleOf(coordinate: number, width: number): number {
  return ((coordinate + 0.5) * width) / LENGTH;
}

export function drawBars(
  { name, values, color, chosen, truth, editor }: Bars,
  width: number,
): SVGTemplateResult {
  const step = width / LENGTH;
  const unit = UNIT * Math.min(1, LARGEST / Math.max(...values.map(Math.abs), ...(truth ?? [])));
  const bar = (value: number, at: number): SVGTemplateResult => {
    const wrong = truth !== undefined && value !== truth[at];
    const box = (size: number, fill: string, stroke = "none"): SVGTemplateResult =>
      svg`<rect x=${step * 0.14} width=${step * 0.72} y=${BASE - size * unit} height=${size * unit} rx="2" fill=${fill} stroke=${stroke} stroke-dasharray="3 2"/>`;
    const label = at === chosen || (at % 4 === 0 && Math.abs(at - chosen) * step > 15);
    const slider = (attribute: string | number): unknown => (editor ? attribute : nothing);
    return svg`<g transform="translate(${at * step})" role=${slider("slider")} aria-label=${slider(`${name}, coordinate ${at}`)}
      aria-valuenow=${slider(value)} aria-valuemin=${slider(0)} aria-valuemax=${slider(LARGEST)}
      tabindex=${slider(at === editor?.current ? 0 : -1)} @keydown=${editor && onKey(editor, at, value)}>
      <rect x="0.5" width=${step - 1} y=${TOP} height=${BASE - TOP} rx="2" fill=${at === chosen ? "var(--mark)" : editor ? "var(--wash)" : "none"}/>
      ${box(Math.abs(value), value < 0 ? "none" : wrong ? BAD : color, value < 0 ? BAD : "none")}
      ${wrong ? box(truth[at] ?? 0, "none", INK) : nothing}
      <text x=${step / 2} y=${BASE - Math.max(Math.abs(value), truth?.[at] ?? 0) * unit - 4} font-size=${step < 14 ? 9 : 12} fill=${wrong ? BAD : INK}>${value || wrong ? signed(value) : ""}</text>
      <text x=${step / 2} y=${BASE + 14} font-size="11" fill=${at === chosen ? INK : MUTED}>${label ? at : ""}</text></g>`;
  };
  return svg`<g text-anchor="middle"><path d="M0,${BASE + 0.5}h${width}" stroke=${LINE}/>${values.map(bar)}${editor && surface(editor, width)}</g>`;
}

/** With a real minus sign. */
export function signed(value: number): string {
  return String(value).replace("-", "−");
}

/** A press or a drag sets bars; below the axis it only chooses a coordinate. */
function surface(editor: Editor, width: number): SVGTemplateResult {
  const point = (event: PointerEvent): void => {
    const target = event.target as Element;
    const box = target.getBoundingClientRect();
    const at = clamp(Math.floor(((event.clientX - box.left) / box.width) * LENGTH), LENGTH - 1);
    const y = ((event.clientY - box.top) / box.height) * BARS_HEIGHT;
    if (event.type === "pointerdown" && event.button === 0) {
      if (y > BASE + 4) editor.choose(at);
      else target.setPointerCapture(event.pointerId);
    }
    if (target.hasPointerCapture(event.pointerId))
      editor.choose(at, clamp(Math.round((BASE - y) / UNIT), LARGEST));
    else editor.hover(at);
  };
  return svg`<rect class="surface" width=${width} height=${BARS_HEIGHT} fill-opacity="0"
    @pointerdown=${point} @pointermove=${point} @pointerleave=${() => editor.hover()}/>`;
}

function onKey(editor: Editor, at: number, value: number): (event: KeyboardEvent) => void {
  return (event) => {
    const moved = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
    const set =
      { ArrowUp: value + 1, ArrowDown: value - 1, Home: 0, End: LARGEST }[event.key] ??
      Number.parseInt(event.key, 10);
    if (event.ctrlKey || event.metaKey || event.altKey || (moved === undefined && Number.isNaN(set))) return;
    event.preventDefault();
    if (moved === undefined) return editor.choose(at, clamp(set, LARGEST));
    const next = clamp(moved, LENGTH - 1);
    editor.choose(next);
    (event.target as Element).parentElement?.querySelectorAll<SVGElement>("[role=slider]")[next]?.focus();
  };
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(most, value));
}
