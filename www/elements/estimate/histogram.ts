/** The errors of many estimates, against the band that ε allows. */
import { svg } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { GOOD, protocolColor } from "../../charts/colors.ts";
import { rounded } from "../../charts/format.ts";
import { plot } from "../../charts/plot.ts";

/** Odd, so that one bin is centred on no error and two end at ±ε. */
const BINS_IN_BAND = 15;
/** Errors further out than this many bins are counted in the last one. */
const FURTHEST_BIN = 40;

/** `errors` and `epsilon` are fractions of the truth. */
export function histogram(errors: number[], epsilon: number, protocol: string): Chart {
  const band = 100 * epsilon;
  const step = (2 * band) / BINS_IN_BAND;
  const bins = errors.map((error) =>
    Math.max(-FURTHEST_BIN, Math.min(FURTHEST_BIN, Math.round((100 * error) / step))),
  );
  const reach = Math.max(BINS_IN_BAND - 2, ...bins.map(Math.abs)) + 1;
  const points = Array.from({ length: 2 * reach + 1 }, (_, at) => ({
    x: (at - reach) * step,
    y: bins.filter((bin) => bin === at - reach).length,
  }));
  const signed = (value: number): string =>
    `${["−", "", "+"][Math.sign(value) + 1]}${rounded(Math.abs(value))}`;
  return plot({
    title: "Error of each estimate",
    x: { label: "error, in % of the true count", format: signed, ticks: [-band, 0, band] },
    y: { label: "seeds", include: [0, 5, 1.15 * Math.max(...points.map(({ y }) => y))] },
    series: [{ name: protocol, color: protocolColor(protocol), points, style: "bars" }],
    height: 170,
    behind: (x, y) => {
      const [left, right, top, bottom] = [x(-band), x(band), y(y.domain[1]), y(0)];
      return svg`<rect x=${left} y=${top} width=${right - left} height=${bottom - top} fill=${GOOD} fill-opacity="0.08"/>
        <path d="M${left},${top}V${bottom}M${right},${top}V${bottom}" stroke=${GOOD}/>
        <text x=${left + 6} y=${top + 15} fill=${GOOD}>within ±ε</text>`;
    },
  });
}
