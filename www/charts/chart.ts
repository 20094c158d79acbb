import { type SVGTemplateResult, svg } from "lit";
import type { Cell } from "../engine/csv.ts";
import { INK } from "./colors.ts";

export interface Drawing {
  height: number;
  content: SVGTemplateResult;
}

/** A picture, and the same data as a table for screen readers and for CSV. */
export interface Chart {
  /** Says what is shown; it also names the exported files. */
  title: string;
  /** Draws at a width in CSS pixels. Colours go in attributes, and the legend inside the picture. */
  draw(width: number): Drawing;
  columns: string[];
  rows: Cell[][];
  /** Whether the picture holds controls of its own. */
  interactive?: boolean;
}

export interface LegendEntry {
  name: string;
  color: string;
  dashed?: boolean;
}

/** About how wide text is in a chart's font. */
export function textWidth(text: string): number {
  return text.length * 6.7;
}

/** Entries in as many lines as the width needs, starting at the top left. */
export function legend(entries: LegendEntry[], width: number): Drawing {
  let [x, y] = [0, 10];
  const content = entries.map(({ name, color, dashed }) => {
    const entryWidth = textWidth(name) + 34;
    if (x > 0 && x + entryWidth - 14 > width) [x, y] = [0, y + 18];
    x += entryWidth;
    return svg`<g transform="translate(${x - entryWidth},${y})">
      <path d="M0,0h14" stroke=${color} stroke-width=${dashed ? 1.5 : 8} stroke-dasharray=${dashed ? "4 2" : "none"}/>
      <text x="19" dy="0.35em" fill=${INK}>${name}</text></g>`;
  });
  return { height: entries.length > 0 ? y + 14 : 0, content: svg`${content}` };
}

/** For `@keydown` on a drawn control: Enter and Space act as a click. */
export function clickOnKey(event: KeyboardEvent): void {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}
