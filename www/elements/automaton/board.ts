/** A run as a grid: S along the top, T down the side, and a square for each pair of positions. */
import { nothing, svg } from "lit";
import { type Chart, legend } from "../../charts/chart.ts";
import { ALICE, BAD, BOB, GOOD, INK, LINE, MUTED } from "../../charts/colors.ts";
import type { Block, Trace } from "../../generated/core.js";
import { frameAt, HEADS, type Stream, TAPE, tape } from "./tape.ts";

export type Pair = [s: number, t: number];

export interface Proof {
  blocks: Block[];
  unchecked: Block;
}

/** The pairs of positions that hold the same symbol. */
export function matches({ streams: { s, t } }: Trace): Pair[] {
  return s.flatMap((symbol, i) => t.flatMap((other, j): Pair[] => (symbol === other ? [[i, j]] : [])));
}

export function comparedBy({ frames }: Trace, step: number): Pair[] {
  return frames.slice(0, step + 1).flatMap((frame) => frame.compared);
}

/** With a `proof`, it outlines the blocks and also shows faintly what will be compared later. */
export function board(run: Trace, step: number, proof?: Proof): Chart {
  const { s, t } = run.streams;
  const n = s.length;
  const now = frameAt(run, step);
  const compared = comparedBy(run, step);
  const shared = matches(run);

  const draw: Chart["draw"] = (width) => {
    const margin = HEADS + TAPE + 6;
    const cell = Math.min(36, (Math.min(width, 560) - margin - 12) / (n + 0.5));
    const side = n * cell;
    const key = legend(
      [
        { name: "compared", color: "var(--compared)" },
        ...(shared.length > 0 ? [{ name: "same symbol", color: BAD }] : []),
        ...(proof ? [{ name: "unchecked block", color: "var(--mark)" }] : []),
      ],
      width,
    );
    const square = (i: number, j: number, size = 1): string =>
      `M${i * cell},${j * cell}h${size * cell}v${size * cell}h${-size * cell}z`;
    const squares = (pairs: Pair[]): string => pairs.map(([i, j]) => square(i, j)).join("");
    const outline = (block: Block): string => square(block.s, block.t, block.size);
    const stream = (name: Stream, x: number, y: number, color: string) =>
      svg`<g transform="translate(${x},${y})">${tape({
        run,
        step,
        stream: name,
        cell,
        heads: name === "s" ? "above" : "left",
        tint: proof && { block: proof.unchecked, color },
      })}</g>`;
    const sightline = (position: number, [x, y]: Pair) =>
      svg`<path class="moving" d="M0,0l${y * side},${x * side}" stroke=${INK} opacity=${s[position] ? 0.45 : 0}
        transform="translate(${x * (position + 0.5) * cell},${y * (position + 0.5) * cell})"/>`;
    const crossing = (i: number, j: number) =>
      svg`<circle class="moving" r=${Math.max(1.5, cell / 8)} fill=${INK} opacity=${s[i] && t[j] ? 1 : 0}
        transform="translate(${(i + 0.5) * cell},${(j + 0.5) * cell})"/>`;
    const left = Math.max(margin, (width - side + margin - 24) / 2);
    return {
      height: key.height + margin + side + Math.max(cell, 18),
      content: svg`${key.content}<g transform="translate(${left},${key.height + margin})">
        ${proof ? svg`<path d=${squares(comparedBy(run, run.frames.length))} fill=${GOOD} fill-opacity="0.12"/><path d=${outline(proof.unchecked)} fill="var(--mark)"/>` : nothing}
        <path d=${squares(compared)} fill="var(--compared)"/>
        <path d="${square(0, 0, n)}${cell < 6 ? "" : s.map((_, i) => `M${i * cell},0v${side}M0,${i * cell}h${side}`).join("")}" fill="none" stroke=${LINE}/>
        <path d=${proof?.blocks.map(outline).join("") ?? ""} fill="none" stroke=${MUTED} stroke-width="1.25"/>
        <path d=${shared.map(([i, j]) => square(i + 0.2, j + 0.2, 0.6)).join("")} fill=${BAD} stroke=${BAD}/>
        ${now.s.map((i) => sightline(i, [1, 0]))}${now.t.map((j) => sightline(j, [0, 1]))}
        ${now.s.flatMap((i) => now.t.map((j) => crossing(i, j)))}
        ${stream("s", -cell, -TAPE - 6, ALICE)}${stream("t", -TAPE - 6, -cell, BOB)}</g>`,
    };
  };
  return {
    title: proof ? "A block is never checked" : "Pairs compared",
    columns: ["position in S", "symbol", "position in T", "symbol"],
    rows: compared.map(([i, j]) => [i + 1, s[i] ?? "", j + 1, t[j] ?? ""]),
    draw,
  };
}
