/** Which protocol is cheapest at each pair of sizes. */
import { nothing, svg } from "lit";
import { type Chart, clickOnKey, legend } from "../../charts/chart.ts";
import { INK, MUTED, PAPER, protocolColor } from "../../charts/colors.ts";
import { compact, rounded } from "../../charts/format.ts";
import { AXIS_LABELS, type Cost } from "./cost.ts";
import type { Sweep } from "./measure.ts";

const LEFT = 44;
const ROW = 46;

export function winners(
  sweep: Sweep,
  cost: Cost,
  open: (protocol: string, x: number, y: number) => void,
): Chart {
  const { xs, ys, samples, settings } = sweep;
  const [xLabel = "", yLabel = ""] = [AXIS_LABELS[settings.vary], AXIS_LABELS[settings.against]];
  const cells = xs.flatMap((x, column) =>
    ys.flatMap((y, row) => {
      const [best, next] = samples
        .filter((sample) => sample.x === x && sample.y === y)
        .sort((a, b) => cost.of(a) - cost.of(b));
      return best ? { column, row, best, lead: cost.of(next ?? best) / cost.of(best) } : [];
    }),
  );
  return {
    title: "The cheapest protocol, and its lead over the next",
    columns: [xLabel, yLabel, "cheapest", cost.label, "lead"],
    rows: cells.map(({ best, lead }) => [best.x, best.y, best.protocol, cost.of(best), lead]),
    interactive: true,
    draw(width) {
      const key = legend(
        sweep.protocols.map((name) => ({ name, color: protocolColor(name) })),
        width,
      );
      const size = (width - LEFT) / xs.length;
      const bottom = key.height + 22 + ys.length * ROW;
      const top = (row: number): number => bottom - (row + 1) * ROW;
      const drawn = cells.map(({ column, row, best, lead }) => {
        const label = `${best.protocol}: ${cost.format(cost.of(best))} at ${settings.vary} = ${best.x}, ${settings.against} = ${best.y}`;
        return svg`<g transform="translate(${LEFT + column * size},${top(row)})" role="button" tabindex="0" aria-label=${label}
          @click=${() => open(best.protocol, best.x, best.y)} @keydown=${clickOnKey}><title>${label}</title>
          <rect width=${size} height=${ROW} rx="4" fill=${protocolColor(best.protocol)} fill-opacity=${lead < 1.1 ? 0.22 : 0.5} stroke=${PAPER} stroke-width="2"/>
          ${size > 58 ? svg`<text x=${size / 2} y="20" text-anchor="middle" fill=${INK}>${best.protocol}</text>` : nothing}
          <text x=${size / 2} y=${size > 58 ? 34 : 27} text-anchor="middle" fill=${INK} font-size="11">${rounded(Number(lead.toPrecision(2)))}×</text></g>`;
      });
      return {
        height: bottom + 38,
        content: svg`${key.content}<text y=${key.height + 12} fill=${MUTED}>${yLabel}</text>
          ${ys.map((y, row) => svg`<text x=${LEFT - 6} y=${top(row) + ROW / 2 + 4} text-anchor="end" fill=${MUTED}>${compact(y)}</text>`)}
          ${xs.map((x, column) => svg`<text x=${LEFT + (column + 0.5) * size} y=${bottom + 14} text-anchor="middle" fill=${MUTED}>${compact(x)}</text>`)}
          <text x=${(LEFT + width) / 2} y=${bottom + 33} text-anchor="middle" fill=${MUTED}>${xLabel}</text>${drawn}`,
      };
    },
  };
}
