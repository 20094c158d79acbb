/** A string of bits as a grid. With `onPick` it is one tab stop, and arrow keys move within it. */
import { css, html, nothing, type TemplateResult } from "lit";

export interface BitGrid {
  label: string;
  party: "alice" | "bob";
  bits: string;
  width: number;
  /** A class for the cells that stand out. */
  marks?: (at: number) => "marked" | "wrong" | undefined;
  /** Whether the grid picks a place, so that its zeros mean nothing. */
  pointer?: boolean;
  onPick?: (at: number) => void;
}

export const bitStyles = css`
  .bits { display: grid; gap: 1px; justify-content: start; overflow-x: auto; padding: 3px; margin: -3px; }
  .bits > * { display: grid; place-items: center; aspect-ratio: 1; padding: 0; border: 0; border-radius: 2px; font: 10px/1 var(--mono); background: var(--wash); color: var(--muted); }
  .bits.alice .one { background: var(--alice); color: var(--paper); }
  .bits.bob .one { background: var(--bob); color: var(--paper); }
  .bits button:hover { box-shadow: 0 0 0 1px var(--ink); }
  .bits .marked { z-index: 1; box-shadow: 0 0 0 1px var(--paper), 0 0 0 3px var(--ink); }
  .bits .wrong { z-index: 1; box-shadow: 0 0 0 1px var(--paper), 0 0 0 3px var(--bad); border-radius: 50%; }
  .bits :focus-visible { z-index: 2; outline-offset: 1px; }
`;

export function bitGrid({ label, party, bits, width, marks, pointer, onPick }: BitGrid): TemplateResult {
  const move = (event: KeyboardEvent, from: number): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step) return;
    event.preventDefault();
    ((event.target as HTMLElement).parentElement?.children[from + step] as HTMLElement | undefined)?.focus();
  };
  const cell = (bit: string, at: number): TemplateResult => {
    const classes = `${bit === "1" ? "one" : ""} ${marks?.(at) ?? ""}`;
    const shown = pointer ? (bit === "1" ? "?" : "") : bit;
    if (!onPick) return html`<span class=${classes}>${shown}</span>`;
    return html`<button class=${classes} tabindex=${at === 0 ? 0 : -1} aria-pressed=${bit === "1"}
      aria-label="Row ${Math.floor(at / width) + 1}, bit ${(at % width) + 1}" @click=${() => onPick(at)}
      @keydown=${(event: KeyboardEvent) => move(event, at)}>${shown}</button>`;
  };
  return html`<div class="stack"><span class=${party}>${label}</span>
    <div class="bits ${party}" role="group" aria-label=${label} tabindex=${onPick ? nothing : 0}
      .style=${`grid-template-columns:repeat(${width},minmax(13px,21px))`}>${[...bits].map(cell)}</div></div>`;
}
