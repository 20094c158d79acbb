/** One stream and its heads, drawn from the origin. It takes n + 2 cells, for heads that have left it. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { INK, LINE, MUTED, PAPER } from "../../charts/colors.ts";
import type { Block, Frame, Trace } from "../../generated/core.js";

export type Stream = "s" | "t";

export const TAPE = 24;
/** The room that the heads take beside a tape. */
export const HEADS = 28;

export interface Tape {
  run: Trace;
  step: number;
  stream: Stream;
  cell: number;
  heads: "above" | "below" | "left";
  /** A block to colour. */
  tint?: { block: Block; color: string };
}

/** Steps past the end of a run show its end. */
export function frameAt({ frames }: Trace, step: number): Frame {
  return frames[Math.min(step, frames.length - 1)] as Frame;
}

export function inBlock(block: Block, stream: Stream, position: number): boolean {
  return position >= block[stream] && position < block[stream] + block.size;
}

export function tape({ run, step, stream, cell, heads, tint }: Tape): SVGTemplateResult {
  const positions = frameAt(run, step)[stream];
  const symbols = run.streams[stream];
  const upright = heads === "left";
  const place = (position: number, across: number): string => {
    const along = (position + 1.5) * cell;
    return `translate(${upright ? [across, along] : [along, across]})`;
  };
  const [width, height] = upright ? [TAPE, cell] : [cell, TAPE];
  const font = Math.min(14, cell * 0.58);

  const cells = symbols.map((symbol, position) => {
    const color = tint && inBlock(tint.block, stream, position) ? tint.color : undefined;
    return svg`<g transform=${place(position, TAPE / 2)}>
      <rect x=${-width / 2} y=${-height / 2} width=${width} height=${height} stroke=${color && cell < 8 ? color : LINE}
        fill=${color ?? (positions.includes(position) ? LINE : PAPER)}/>
      ${
        cell < 8
          ? nothing
          : svg`<text dy="0.3em" font-size=${Math.max(10, font)} fill=${color ? PAPER : INK}>${symbol[0]}<tspan dy="0.3em"
              font-size=${Math.max(7, font * 0.68)}>${cell < (color || upright ? 11 : 15) ? "" : symbol.slice(1)}</tspan></text>`
      }</g>`;
  });

  const markers = positions.map((position, head) => {
    // Heads on one cell fan out like a deck of cards.
    const depth = positions.slice(0, head).filter((other) => other === position).length;
    const gap = 11 + Math.min(depth, 3) * 3.5;
    const color = symbols[position] ? INK : MUTED;
    const forward = head < run.heads.forward;
    return svg`<g class="moving" transform=${place(position, heads === "below" ? TAPE + gap : -gap)}>
      <path d="M-7,-7h14v11l-7,6l-7,-6z" transform="rotate(${{ above: 0, below: 180, left: -90 }[heads]})"
        fill=${forward ? color : PAPER} stroke=${forward ? PAPER : color} stroke-linejoin="round"/>
      <text dy="0.35em" font-size="9.5" font-weight="600" fill=${forward ? PAPER : color}>${head + 1}</text></g>`;
  });
  return svg`<g text-anchor="middle">
    <text transform=${place(symbols.length - 0.5 + 10 / cell, TAPE / 2)} dy="0.35em" font-weight="600" fill=${INK}>${stream.toUpperCase()}</text>
    ${cells}${markers.reverse()}</g>`;
}
