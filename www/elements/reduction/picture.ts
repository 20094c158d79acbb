/** The instance: each set is a row and each item a column, with the join beside Alice's sets. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { type Chart, type Drawing, legend, textWidth } from "../../charts/chart.ts";
import { ALICE, BOB, INK, LINE, MUTED } from "../../charts/colors.ts";
import { plural } from "../../charts/format.ts";
import { rowsOf } from "../../engine/rows.ts";
import type { Played } from "./play.ts";

const LEFT = 28;
const GAP = 14;
const LARGEST = 21;
/** Cells up to this size touch their neighbours. */
const GAPLESS = 5;
const TALLEST = 330;
const MARK = "var(--mark)";

/** The places in the secret that decide the answer: Bob's index, or where both strings have a 1. */
export function decides({ planted: { secret, bob, index } }: Played, at: number): boolean {
  return at === index || (secret[at] === "1" && bob[at] === "1");
}

export function picture(played: Played): Chart {
  const { alice, queries, index } = played.planted;
  const sides = [rowsOf(alice), queries.flatMap(rowsOf)];
  const name = (side: number, row: number): string =>
    side === 0 ? `A${row + 1}` : index === undefined ? `B${row + 1}` : `B${"′".repeat(row)}`;
  return {
    title: `Sets by items, n = ${alice.cols}`,
    columns: ["set", "items"],
    rows: sides.flatMap((sets, side) =>
      sets.map((set, row) => [name(side, row), set.map((item) => item + 1).join(" ")]),
    ),
    draw: (width) => draw(played, sides, name, width),
  };
}

/** Theorem 6's sets are sorted by Bob's two items, which turns a slight correlation into two blocks. */
function drawingOrder({ theorem }: Played, alice: number[][], bob: number[][]): number[] {
  const [coin = -1, vote = -1] = theorem === "6" ? (bob[1] ?? []) : [];
  const key = (set: number[] = []): number =>
    set.includes(coin) ? (set.includes(vote) ? 0 : 1) : set.includes(vote) ? 3 : 2;
  return [...alice.keys()].sort((a, b) => key(alice[a]) - key(alice[b]));
}

function draw(
  played: Played,
  [alice = [], bob = []]: number[][][],
  name: (side: number, row: number) => string,
  width: number,
): Drawing {
  const { secretItems, regions, pairs, index, secret } = played.planted;
  const oneWay = index !== undefined;
  const perSet = secretItems.length / alice.length;
  const places = (row: number): number[] => secretItems.slice(row * perSet, (row + 1) * perSet);
  const items = [...new Set([...secretItems, ...alice.flat(), ...bob.flat()])].sort((a, b) => a - b);
  const column = new Map(items.map((item, at) => [item, at]));

  const order = drawingOrder(played, alice, bob);

  const key = legend(
    [
      { name: "from Alice’s secret", color: ALICE },
      { name: "from Bob’s", color: BOB },
      { name: "public", color: MUTED },
      { name: "decides the answer", color: MARK },
    ],
    width,
  );
  const joinCell = oneWay ? LARGEST + 3 : Math.min(LARGEST, width / 5 / bob.length);
  const cell = Math.min(LARGEST, (width - LEFT - GAP - joinCell * bob.length) / items.length);
  const bobHeight = Math.max(13, cell);
  const aliceHeight = Math.min(bobHeight, TALLEST / (oneWay ? alice.length : 1));
  const top = key.height + 28;
  const bobTop = top + alice.length * aliceHeight + GAP;
  const bottom = bobTop + bob.length * bobHeight;
  const joinLeft = LEFT + items.length * cell + GAP;
  const x = (item: number): number => LEFT + (column.get(item) ?? 0) * cell;
  const inset = (side: number): number => (side > GAPLESS ? side - 1.5 : side);
  const box = (left: number, y: number, across: number, down: number, cells = 1): string => {
    const w = inset(across) * cells;
    return `M${left},${y}h${w}v${inset(down)}h-${w}z`;
  };
  /** Each first column and length. Cells that touch are drawn as one, since there can be very many. */
  const runs = (chosen: number[]): [first: number, length: number][] => {
    const found: [number, number][] = [];
    for (const item of chosen) {
      const [at, last] = [column.get(item) ?? 0, found.at(-1)];
      if (cell <= GAPLESS && last && last[0] + last[1] === at) last[1]++;
      else found.push([at, 1]);
    }
    return found;
  };

  const side = (sets: number[][], party: number, from: number, height: number): SVGTemplateResult[] =>
    sets.map((set, row) => {
      const y = from + (party === 0 ? order.indexOf(row) : row) * height;
      const open = new Set(party === 1 && oneWay ? set : places(row));
      const boxes = (chosen: number[]): string =>
        runs(chosen)
          .map(([first, length]) => box(LEFT + first * cell, y, cell, height, length))
          .join("");
      return svg`<path d=${boxes(items)} fill=${LINE} opacity="0.35"/>
        <path d=${boxes([...open])} fill=${party ? BOB : ALICE} opacity="0.13"/>
        <path d=${boxes(set.filter((item) => !open.has(item)))} fill=${MUTED}/>
        <path d=${boxes(set.filter((item) => open.has(item)))} fill=${party ? BOB : ALICE}/>
        ${height >= 10 ? svg`<text y=${y + height / 2} dy="0.3em" font-size="11" fill=${party ? BOB : ALICE}>${name(party, row)}</text>` : nothing}`;
    });

  // Theorem 6 spreads a bit over every set, so it has columns to mark but no cell.
  const deciding =
    played.theorem === "6" ? [] : [...secret].flatMap((_, at) => (decides(played, at) ? [at] : []));
  const markedItems = oneWay ? bob.flat() : deciding.map((at) => secretItems[at] ?? 0);
  const band = (left: number, y: number, across: number, down: number): SVGTemplateResult =>
    svg`<rect x=${left - 2} y=${y - 2} width=${across + 2.5} height=${down + 2.5} rx="2" fill=${MARK}/>`;
  const ring = (left: number, y: number, across: number, down: number): SVGTemplateResult =>
    svg`<rect x=${left - 1.5} y=${y - 1.5} width=${across + 1.5} height=${down + 1.5} rx="2" fill="none" stroke=${INK} stroke-width="1.75"/>`;
  const bands = deciding.map((at) =>
    band(
      LEFT,
      top + Math.floor(at / perSet) * aliceHeight,
      joinLeft - LEFT + bob.length * joinCell,
      aliceHeight,
    ),
  );
  const rings = deciding.map((at) => {
    const [row, left] = [Math.floor(at / perSet), x(secretItems[at] ?? 0)];
    const y = top + row * aliceHeight;
    return oneWay
      ? ring(left, y, cell, aliceHeight)
      : [
          ring(left, y, cell, aliceHeight),
          ring(left, bobTop + row * bobHeight, cell, bobHeight),
          ring(joinLeft + row * joinCell, y, joinCell, aliceHeight),
        ];
  });

  const joinBox = (i: number, j: number): string =>
    box(joinLeft + j * joinCell, top + order.indexOf(i) * aliceHeight, joinCell, aliceHeight);
  const joined = pairs.flatMap((flat, query) =>
    flat.flatMap((i, at) => (at % 2 ? [] : [[i, (flat[at + 1] ?? 0) + query] as const])),
  );
  const tells = ([i, j]: readonly [number, number]): boolean => oneWay || i === j;
  const join = svg`<path d=${alice.flatMap((_, i) => bob.map((_, j) => joinBox(i, j))).join("")} fill=${LINE} opacity="0.35"/>
    ${[false, true].map(
      (strong) =>
        svg`<path d=${joined
          .filter((pair) => tells(pair) === strong)
          .map(([i, j]) => joinBox(i, j))
          .join("")} fill=${INK} opacity=${strong ? 0.9 : 0.25}/>`,
    )}
    ${pairs.map((flat, query) => {
      const centre = joinLeft + (oneWay ? query + 0.5 : bob.length / 2) * joinCell;
      return svg`<text x=${centre} y=${bobTop + 4} text-anchor="middle" font-weight="600" fill=${INK}>${oneWay ? flat.length / 2 : plural(flat.length / 2, "pair")}</text>
        <text x=${centre} y=${top - 12} text-anchor="middle" fill=${oneWay ? BOB : MUTED}>${oneWay ? name(1, query) : "join"}</text>`;
    })}`;

  const brackets = regions.map(({ name, start, end }) => {
    const inside = items.filter((item) => item >= start && item < end);
    const [left, across] = [x(inside[0] ?? 0), inside.length * cell - 2];
    if (across <= 0) return nothing;
    return svg`<path d="M${left},${top - 4}v-3h${across}v3" fill="none" stroke=${MUTED}/>
      <text x=${left + across / 2} y=${top - 12} text-anchor="middle" fill=${MUTED}>${textWidth(name) < across + 30 ? name : ""}</text>`;
  });

  return {
    height: bottom + 4,
    content: svg`${key.content}${markedItems.map((item) => band(x(item), top, cell, bottom - top))}${bands}${brackets}
      ${side(alice, 0, top, aliceHeight)}${side(bob, 1, bobTop, bobHeight)}${join}${rings}`,
  };
}
