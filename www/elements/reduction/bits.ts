/** A string of bits as a grid, drawn as a few paths since it can have thousands of cells. */
import { css, html, LitElement, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { define } from "../shared/define.ts";

export interface BitGrid {
  label: string;
  party: "alice" | "bob";
  bits: string;
  width: number;
  /** A class for the cells that stand out. */
  marks?: (at: number) => "marked" | "wrong" | undefined;
  /** Whether the grid picks a place, so that its zeros mean nothing. */
  pointer?: boolean;
  /** With this the grid is one tab stop, and arrow keys move within it. */
  onPick?: (at: number) => void;
}

export const bitStyles = css`
  .bits { overflow-x: auto; padding: 3px; margin: -3px; }
  .bits > div { position: relative; }
  .bits svg { display: block; width: 100%; overflow: visible; }
  .bits svg:has(+ button) { cursor: pointer; }
  .bits text { font: 8.5px var(--mono); text-anchor: middle; }
  .bits button { position: absolute; padding: 0; border: 0; border-radius: 2px; opacity: 0; background: none; pointer-events: none; }
  .bits button:focus-visible { opacity: 1; outline-offset: 1px; }
  .bits .marked, .bits .wrong { fill: none; stroke: var(--ink); stroke-width: 1.5; }
  .bits .wrong { stroke: var(--bad); }
`;

export function bitGrid(grid: BitGrid): TemplateResult {
  return html`<setjoin-bits class="stack" .grid=${grid}></setjoin-bits>`;
}

/** A cell's side in the drawing's units, and its least and most in pixels. */
const [CELL, SMALLEST, LARGEST] = [16, 14, 22];

class Bits extends LitElement {
  static override properties = { grid: { attribute: false }, cursor: { state: true } };
  declare grid: BitGrid;
  cursor = 0;

  /** No shadow root of its own, so that the widget's styles reach the picture. */
  override createRenderRoot(): HTMLElement {
    return this;
  }

  override render(): TemplateResult {
    const { label, party, width, onPick } = this.grid;
    return html`<span class=${party}>${label}</span>
      <div class="bits" role="group" aria-label=${label} tabindex=${onPick ? nothing : 0}>
        <div .style=${`min-width:${width * SMALLEST}px;max-width:${width * LARGEST}px`}>${this.#cells()}${onPick && this.#button(onPick)}</div></div>`;
  }

  #cells(): TemplateResult {
    const { party, bits, width, marks, pointer } = this.grid;
    const [across, down] = [width * CELL, (bits.length / width) * CELL];
    const squares = (chosen: (at: number) => boolean): string =>
      Array.from(bits, (_, at) =>
        chosen(at)
          ? `M${(at % width) * CELL},${Math.floor(at / width) * CELL}h${CELL}v${CELL}h-${CELL}z`
          : "",
      ).join("");
    const id = `${party}${pointer ? "-index" : ""}`;
    const tile = (bit: number, text: string, fill: string, ink: string): SVGTemplateResult =>
      svg`<pattern id="${id}-${bit}" width=${CELL} height=${CELL} patternUnits="userSpaceOnUse">
        <rect x="0.5" y="0.5" width=${CELL - 1} height=${CELL - 1} rx="1.5" fill="var(--${fill})"/>
        <text x=${CELL / 2} y=${CELL / 2} dy="0.35em" fill="var(--${ink})">${text}</text></pattern>`;
    const rows = bits.replace(new RegExp(`.{${width}}`, "g"), "$& ");
    return html`<svg viewBox="0 0 ${across} ${down}" role="img" aria-label=${rows} @click=${this.#click}>
      ${tile(0, pointer ? "" : "0", "wash", "muted")}${tile(1, pointer ? "?" : "1", party, "paper")}
      <rect width=${across} height=${down} fill="url(#${id}-0)"/>
      <path d=${squares((at) => bits[at] === "1")} fill="url(#${id}-1)"/>
      ${["marked", "wrong"].map((mark) => svg`<path class=${mark} d=${squares((at) => marks?.(at) === mark)}/>`)}</svg>`;
  }

  /** Each cell gets a new button, so that a screen reader announces the move. */
  #button(onPick: (at: number) => void): unknown {
    const { bits, width } = this.grid;
    const at = Math.min(this.cursor, bits.length - 1);
    const [row, column] = [Math.floor(at / width), at % width];
    const [across, down] = [100 / width, (100 * width) / bits.length];
    return keyed(
      at,
      html`<button .style=${`left:${column * across}%;top:${row * down}%;width:${across}%;height:${down}%`}
        aria-label="Row ${row + 1}, bit ${column + 1}" aria-pressed=${bits[at] === "1"}
        @click=${() => onPick(at)} @keydown=${(event: KeyboardEvent) => this.#move(event, at)}></button>`,
    );
  }

  #click({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { bits, width, onPick } = this.grid;
    const box = (currentTarget as Element).getBoundingClientRect();
    const cell = (offset: number, cells: number): number =>
      Math.max(0, Math.min(cells - 1, Math.floor((offset * width) / box.width)));
    this.cursor = cell(clientY - box.top, bits.length / width) * width + cell(clientX - box.left, width);
    onPick?.(this.cursor);
  }

  async #move(event: KeyboardEvent, from: number): Promise<void> {
    const { bits, width } = this.grid;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step) return;
    event.preventDefault();
    if (bits[from + step]) this.cursor = from + step;
    await this.updateComplete;
    this.querySelector("button")?.focus();
  }
}

define("setjoin-bits", Bits);
