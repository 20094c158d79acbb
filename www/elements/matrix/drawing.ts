/** A small graph on a circle, whose edges the reader draws. */
import { nothing, svg } from "lit";
import { type Chart, clickOnKey } from "../../charts/chart.ts";
import { INK, MUTED, PAPER } from "../../charts/colors.ts";

export type Edge = [from: number, to: number];

export interface Arrow {
  edge: Edge;
  color: string;
  note: string;
}

const RADIUS = 16;

export function drawing(
  names: string[],
  edges: Edge[],
  arrows: Arrow[],
  picked: number | undefined,
  pick?: (node: number) => void,
): Chart {
  const row = ([from, to]: Edge, note: string): string[] => [names[from] ?? "", names[to] ?? "", note];
  return {
    title: "The graph",
    interactive: pick !== undefined,
    columns: ["from", "to", "as"],
    rows: [...edges.map((edge) => row(edge, "edge")), ...arrows.map(({ edge, note }) => row(edge, note))],
    draw(width) {
      const height = Math.min(width, 380);
      const place = (node: number): [number, number] => {
        const [angle, reach] = [(2 * Math.PI * node) / names.length, height / 2 - RADIUS - 4];
        return [width / 2 + reach * Math.sin(angle), height / 2 - reach * Math.cos(angle)];
      };
      // Each edge is drawn along the x axis and turned into place.
      const along = ([from, to]: Edge): [transform: string, end: number] => {
        const [[x, y], [toX, toY]] = [place(from), place(to)];
        const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
        return [`translate(${x},${y}) rotate(${degrees})`, Math.hypot(toX - x, toY - y) - RADIUS - 2];
      };
      const content = svg`${edges.map(along).map(([transform, end]) => svg`<path transform=${transform} d="M0,0H${end + 2}" stroke=${MUTED} opacity="0.6"/>`)}
        ${arrows.map(({ edge, color }) => {
          const [transform, end] = along(edge);
          return svg`<path transform=${transform} d="M0,-1.2H${end - 12}v-4.8l12,6-12,6v-4.8H0z" fill=${color}/>`;
        })}
        ${names.map(
          (
            name,
            node,
          ) => svg`<g transform="translate(${place(node).join()})" role=${pick ? "button" : nothing} tabindex=${pick ? 0 : nothing}
            aria-label=${pick ? `Node ${name}` : nothing} aria-pressed=${pick ? node === picked : nothing} @click=${() => pick?.(node)} @keydown=${clickOnKey}>
            <circle r=${RADIUS} fill=${node === picked ? INK : PAPER} stroke=${INK} stroke-width="1.5"/>
            <text dy="0.35em" text-anchor="middle" font-size="13" fill=${node === picked ? PAPER : INK}>${name.slice(0, 3)}</text></g>`,
        )}`;
      return { height, content };
    },
  };
}
