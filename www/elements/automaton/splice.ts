/** The two honest runs and their splice, in step. */
import { nothing, svg } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { ALICE, BAD, BOB, GOOD, INK, MUTED } from "../../charts/colors.ts";
import type { Splice, Trace } from "../../generated/core.js";
import { matches, type Pair } from "./board.ts";
import { frameAt, HEADS, inBlock, type Stream, TAPE, tape } from "./tape.ts";

const GAP = 18;
const ROW = 2 * (HEADS + TAPE) + GAP + 26;

/** Why the spliced run is in step with the honest ones at this moment. */
export function narrate({ block, exits }: Splice, run: Trace, step: number): string {
  const reads = (stream: Stream): boolean =>
    frameAt(run, step)[stream].some((position) => inBlock(block, stream, position));
  if (step >= run.frames.length - 1)
    return "All three runs end in the same state, so all three accept. The third should not.";
  if (exits.includes(step))
    return "A head has just left the block, and all three runs are in the same state. Whatever it saw there is forgotten.";
  if (reads("s")) return "The block is being read on S but not on T, so the splice looks exactly like run 1.";
  if (reads("t")) return "The block is being read on T but not on S, so the splice looks exactly like run 2.";
  return "No head is in the block. Outside it the three inputs are the same, so the three runs move as one.";
}

/** `runs` are the first, the second and the spliced one. */
export function spliceChart({ block }: Splice, runs: Trace[], step: number): Chart {
  const rows = runs.map((run, at) => ({
    run,
    name: ["Run 1", "Run 2", "Splice"][at] ?? "",
    colors: { s: at === 1 ? BOB : ALICE, t: at === 0 ? ALICE : BOB },
    truth: run.disjoint ? "disjoint" : "not disjoint",
    state: frameAt(run, step).state,
  }));
  const draw: Chart["draw"] = (width) => ({
    height: rows.length * ROW - 8,
    content: svg`${rows.map(({ run, name, colors, truth, state }, at) => {
      const cell = Math.min(36, (width - 24) / (run.streams.s.length + 1.5));
      const stream = (name: Stream, y: number) =>
        svg`<g transform="translate(0,${y})">${tape({
          run,
          step,
          stream: name,
          cell,
          heads: name === "s" ? "above" : "below",
          tint: { block, color: colors[name] },
        })}</g>`;
      const link = (pair: Pair) => {
        const [from, to] = pair.map((position) => (position + 1.5) * cell);
        return svg`<path d="M${from},${TAPE}C${from},${TAPE + GAP} ${to},${TAPE} ${to},${TAPE + GAP}" fill="none" stroke=${BAD} stroke-width="1.5"/>`;
      };
      const ended = step >= run.frames.length - 1;
      const room = Math.floor(width / 6.8) - name.length - truth.length - 8;
      const label = ended
        ? `${run.verdict}s`
        : `state: ${state.length > room ? `…${state.slice(1 - room)}` : state}`;
      return svg`<g transform="translate(0,${at * ROW})">
        <text y="12" font-weight="600" fill=${run.disjoint ? colors.s : INK}>${name}<tspan dx="6" font-weight="400" fill=${run.disjoint ? MUTED : BAD}>${truth}</tspan></text>
        <text x=${width} y="12" text-anchor="end" fill=${ended ? (run.disjoint ? GOOD : BAD) : INK} font-weight=${ended ? 600 : nothing}>${label}</text>
        <g transform="translate(8,${16 + HEADS})">${matches(run).map(link)}${stream("s", 0)}${stream("t", TAPE + GAP)}</g></g>`;
    })}`,
  });
  return {
    title: "Two runs, spliced",
    columns: ["run", "S", "T", "truth", "state now", "verdict"],
    rows: rows.map(({ run: { streams, verdict }, name, truth, state }) => [
      name,
      streams.s.join(" "),
      streams.t.join(" "),
      truth,
      state,
      verdict,
    ]),
    draw,
  };
}
