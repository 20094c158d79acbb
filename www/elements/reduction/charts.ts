/** What a reduction's joins cost, and what happens under a cap. */
import { svg } from "lit";
import { bars, type Part } from "../../charts/bars.ts";
import type { Chart } from "../../charts/chart.ts";
import { ALICE, BOB, INK, MUTED, partyColor } from "../../charts/colors.ts";
import { bits } from "../../charts/format.ts";
import { plot } from "../../charts/plot.ts";
import type { CapScore, WireMessage } from "../../generated/core.js";
import { ONE_WAY, type Played } from "./play.ts";

export const SENDERS = [
  { name: "Alice sends", color: ALICE },
  { name: "Bob sends", color: BOB },
];

export function messageParts(messages: WireMessage[]): Part[] {
  return messages.map(({ label, bits, from }) => ({ name: label, value: bits, color: partyColor(from) }));
}

export function costChart({ planted, costs, protocol }: Played, pick?: (protocol: string) => void): Chart {
  const secret = {
    name: "Alice’s secret",
    parts: [{ name: "length", value: planted.secret.length, color: MUTED }],
  };
  const runs = [...costs].map(([name, { messages, ran }]) => ({
    name,
    remark: ran && `${name === "auto" ? "chose" : "fell back to"} ${ran}`,
    parts: messageParts(messages),
    selected: costs.size > 1 && name === protocol,
    onPick: name === ONE_WAY || !pick ? undefined : () => pick(name),
  }));
  return bars({
    title: "Bits exchanged",
    columns: ["protocol", "message", "bits"],
    format: bits,
    legend: SENDERS,
    bars: [secret, ...runs],
  });
}

export function capChart(scores: CapScore[], chosen: CapScore | undefined, trials: number): Chart {
  const point = ({ bits, right }: CapScore) => {
    const share = right / trials;
    const error = 2 * Math.sqrt((share * (1 - share)) / trials);
    return { x: bits, y: 100 * share, low: 100 * (share - error), high: 100 * Math.min(1, share + error) };
  };
  const points = scores.map(point);
  const toss = [0, points.at(-1)?.x ?? 0].map((x) => ({ x, y: 50 }));
  return plot({
    title: "Right answers against the cap",
    x: { label: "bits that Alice may send" },
    y: { label: "right answers", format: (value) => `${Math.round(value)}%`, include: [40, 100] },
    height: 170,
    series: [
      { name: `${trials} secrets, ± 2 standard errors`, color: ALICE, points },
      { name: "a coin toss", color: MUTED, style: "shape", points: toss },
    ],
    behind: (x, y) =>
      chosen
        ? svg`<path d="M${x(chosen.bits)},${y(y.domain[0])}V${y(point(chosen).y)}" stroke=${INK}/>
            <circle cx=${x(chosen.bits)} cy=${y(point(chosen).y)} r="6" fill="none" stroke=${INK} stroke-width="1.5"/>`
        : [],
  });
}
