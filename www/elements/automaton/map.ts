/** Heads against memory: what is solved, what is impossible, and the gap. */
import { nothing, svg } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { BAD, GOOD, INK, MUTED, PAPER } from "../../charts/colors.ts";
import { compact, count, plural } from "../../charts/format.ts";
import { plot } from "../../charts/plot.ts";
import type { Scale } from "../../charts/scale.ts";
import type { BoundsMap, Corner } from "../../generated/core.js";

export interface Mapped {
  bounds: BoundsMap;
  theorem: string;
}

/** What is known about one number of forward heads. */
export function readOut({ bounds: { forbidden, subset, sweep }, theorem }: Mapped, heads: number): string {
  const most = forbidden[heads - 1];
  const enough = heads >= sweep.heads ? sweep : subset;
  const solved = `${plural(Math.ceil(enough.bits), "bit")} of memory are enough`;
  const rest =
    most === undefined
      ? `, and ${theorem} rules nothing out`
      : ` and ${plural(Math.floor(most), "bit")} ${Math.floor(most) === 1 ? "is" : "are"} not`;
  return `With ${plural(heads, "forward head")}, ${solved}${rest}.`;
}

export function mapChart({ bounds: { forbidden, subset, sweep }, theorem }: Mapped, probe: number): Chart {
  const [right, top] = [Math.max(sweep.heads ** 1.15 * 4, probe * 2), subset.bits ** 1.1 * 4];
  const stride = Math.ceil(Math.log10(top) / 7);
  const decades = Array.from({ length: Math.log10(top) / stride }, (_, at) => 10 ** ((at + 1) * stride));

  const behind = (x: Scale, logScale: Scale) => {
    // One state is 0 bits, so the logarithmic axis is shifted by 1.
    const y = (bits: number): number => logScale(bits + 1);
    const stairs = forbidden.map((bits, at) => `V${y(bits)}H${x(at + 1.5)}`).join("");
    const label = (left: number, baseline: number, text: string, color: string, anchor = "start") =>
      svg`<text x=${left} y=${baseline} fill=${color} font-weight="600" text-anchor=${anchor}>${text}</text>`;
    const dot = ({ heads, bits }: Corner) =>
      svg`<circle cx=${x(heads)} cy=${y(bits)} r="4.5" fill=${GOOD} stroke=${PAPER}/>`;
    const edge = `M${x(1)},${y(subset.bits)}H${x(sweep.heads)}V${y(sweep.bits)}H${x(right)}`;
    const floor = `M${x(1)},${y(0)}${stairs}V${y(0) + 8}`;
    return svg`<path d="${edge}V${y(top)}H${x(1)}z" fill=${GOOD} fill-opacity="0.16"/>
      <path d=${edge} fill="none" stroke=${GOOD} stroke-width="1.5"/>
      <path d="${floor}H${x(1)}z" fill=${BAD} fill-opacity="0.16"/>
      ${
        forbidden.length > 0
          ? svg`<path d=${floor} fill="none" stroke=${BAD} stroke-width="1.5"/>
            ${label(x(forbidden.length + 0.5) + 6, y(0) - 6, `← Impossible (${theorem.replace("Theorem", "Thm")})`, BAD)}`
          : nothing
      }
      <path d="M${x(probe)},${y(0) + 8}V${y(top)}" stroke=${INK} stroke-dasharray="2 3"/>
      ${dot(subset)}${dot(sweep)}
      ${label(x(1) + 6, y(subset.bits) - 8, "Prop. 4.1", GOOD)}
      ${label(x(sweep.heads) + 4, y(sweep.bits) + 17, "Prop. 4.2", GOOD, sweep.heads > 1 ? "middle" : "start")}
      ${label(x(right) - 8, y(top) + 18, "Solved", GOOD, "end")}
      ${sweep.heads > 2 ? label(x(sweep.heads ** 0.68), y(subset.bits ** 0.68), "Open", MUTED, "middle") : nothing}`;
  };
  return {
    ...plot({
      title: "Heads against memory",
      x: { label: "forward heads on each stream", log: true, include: [1, right] },
      y: {
        label: "bits of memory",
        log: true,
        include: [1, top + 1],
        ticks: [0, ...decades].map((bits) => bits + 1),
        format: (shifted) => compact(shifted - 1),
      },
      series: [],
      height: 340,
      behind,
    }),
    columns: ["result", "forward heads", "bits of memory"],
    rows: [
      ["solved (Proposition 4.1)", subset.heads, subset.bits],
      ["solved (Proposition 4.2)", sweep.heads, sweep.bits],
      ...forbidden.map((bits, at) => [`impossible (${theorem})`, at + 1, bits]),
    ],
  };
}

export function mapNote({ bounds: { forbidden, leastLength }, theorem }: Mapped): string {
  return forbidden.length > 0
    ? `${theorem} reaches as far as ${plural(forbidden.length, "forward head")}. The paper leaves the unshaded part open.`
    : `The inequality of ${theorem} needs n ≥ ${count(leastLength)}, even for one forward head and one state.`;
}
