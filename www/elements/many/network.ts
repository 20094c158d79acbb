/** The parties on a ring, with the bits that cross each link. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { type Chart, textWidth } from "../../charts/chart.ts";
import { INK, LINE, PAPER } from "../../charts/colors.ts";
import { compact } from "../../charts/format.ts";
import type { WireMessage } from "../../generated/core.js";

export interface Network {
  title: string;
  parties: number;
  messages: WireMessage[];
  color: string;
  /** The bits of the thickest link, so that several pictures can share a scale. */
  fullest: number;
  /** Whether to show which way each link's bits go, where they go only one way. */
  arrows: boolean;
}

interface Link {
  from: number;
  to: number;
  forward: number;
  back: number;
}

type Place = [x: number, y: number];

const HEIGHT = 250;
const NODE = 15;
const THICKEST = 16;

/** Each pair of parties that exchanged anything, the lower number first. */
export function links(messages: WireMessage[]): Link[] {
  const found = new Map<string, Link>();
  for (const { from, to, bits } of messages) {
    const ends = { from: Math.min(from, to), to: Math.max(from, to) };
    const link = found.get(`${ends.from} ${ends.to}`) ?? { ...ends, forward: 0, back: 0 };
    link[from < to ? "forward" : "back"] += bits;
    found.set(`${ends.from} ${ends.to}`, link);
  }
  return [...found.values()].sort((a, b) => a.from - b.from || a.to - b.to);
}

export function network(spec: Network): Chart {
  const all = links(spec.messages);
  return {
    title: spec.title,
    columns: ["party", "and party", "bits out", "bits back"],
    rows: all.map(({ from, to, forward, back }) => [from + 1, to + 1, forward, back]),
    draw: (width) => {
      const places = layOut(spec.parties, width);
      const ends = (link: Link): [Place, Place] => [places[link.from] as Place, places[link.to] as Place];
      // Past five parties the links between members cross too often to label; the table has them.
      const labelled = all.filter(({ from }) => from === 0 || spec.parties <= 5);
      return {
        height: HEIGHT,
        content: svg`${all.toReversed().map((link) => line(spec, link, ends(link)))}
          ${places.map(node)}${labelled.map((link) => label(spec, link, ends(link)))}`,
      };
    },
  };
}

/** The hub in the middle and the others around it; with under four parties, the hub joins the ring. */
function layOut(parties: number, width: number): Place[] {
  const [across, down] = [Math.min(width / 2 - NODE - 2, 160), HEIGHT / 2 - NODE - 2];
  const ring = parties < 4 ? parties : parties - 1;
  const around = Array.from({ length: ring }, (_, at): Place => {
    const angle = (2 * Math.PI * at) / ring - (ring === 2 ? Math.PI : Math.PI / 2);
    return [Math.sin(angle + Math.PI / 2) * across, Math.sin(angle) * down];
  });
  const lift = (Math.max(...around.map(([, y]) => y)) + Math.min(...around.map(([, y]) => y))) / 2;
  const places: Place[] = ring < parties ? [[0, 0], ...around] : around;
  return places.map(([x, y]) => [Math.round(width / 2 + x), Math.round(HEIGHT / 2 + y - lift)]);
}

function line(spec: Network, link: Link, [start, end]: [Place, Place]): SVGTemplateResult {
  const total = link.forward + link.back;
  return svg`<path d="M${start}L${end}" stroke=${spec.color} stroke-width=${Math.max(0.75, (THICKEST * total) / spec.fullest)}>
    <title>Parties ${link.from + 1} and ${link.to + 1}: ${compact(total)} bits</title></path>`;
}

function node([x, y]: Place, party: number): SVGTemplateResult {
  const [fill, ink] = party === 0 ? [INK, PAPER] : [PAPER, INK];
  return svg`<circle cx=${x} cy=${y} r=${NODE} fill=${fill} stroke=${INK} stroke-width="1.5"/>
    <text x=${x} y=${y} dy="0.35em" text-anchor="middle" font-weight="600" fill=${ink}>${party + 1}</text>`;
}

function label(
  spec: Network,
  { forward, back }: Link,
  [[x0, y0], [x1, y1]]: [Place, Place],
): SVGTemplateResult {
  const text = compact(forward + back);
  const arrow = spec.arrows && (forward === 0 || back === 0);
  const half = textWidth(text) / 2 + (arrow ? 12 : 5);
  const heading = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI + (forward > 0 ? 0 : 180);
  return svg`<g transform="translate(${(x0 + x1) / 2},${(y0 + y1) / 2})">
    <rect x=${-half} y="-9" width=${2 * half} height="18" rx="9" fill=${PAPER} stroke=${LINE}/>
    ${arrow ? svg`<path d="M-4,0h8m-3,-3l3,3l-3,3" transform="translate(${10 - half}) rotate(${heading})" fill="none" stroke=${INK}/>` : nothing}
    <text x=${arrow ? 6 : 0} dy="0.35em" text-anchor="middle" fill=${INK}>${text}</text></g>`;
}
