/** The paper's Table 2, in which every bound opens its protocol or its reduction. */
import { css, html, nothing, type TemplateResult } from "lit";
import type { Settings, Topic } from "./settings.ts";

/** A bound, where it comes from, what it opens, and a caveat if the paper does not prove it. */
type Entry = [bound: string, source: string, opens: Topic, caveat?: string];

const CITED = "cited, not proved";
const COLUMNS = [
  "Exact: a protocol",
  "Exact: a lower bound",
  "Estimate: a protocol",
  "Estimate: a lower bound",
];
const SHIP: Entry = ["O(mn)", "Send everything", "ship"];
const ROUNDS: Entry = ["O(m ilogʳ m)", "Theorem 8", "8", CITED];

const ROWS: [join: string, predicate: string, ...cells: Entry[][]][] = [
  [
    "Intersection",
    "A ∩ B ≠ ∅",
    [["Õ(min(ms, √(skn)) + n)", "Theorem 3", "3"]],
    [
      ["Ω(mn)", "Theorem 2, one-way", "2"],
      ["Ω(min(ms, √(skn)) + n)", "Theorem 4", "4"],
    ],
    [["Õ(n/ε²)", "Theorem 5", "5"]],
    [
      ["Ω(n/ε²)", "Theorem 6, one-way", "6"],
      ["Ω(n/ε^⅔)", "Theorem 7", "7"],
    ],
  ],
  [
    "Equality",
    "A = B",
    [ROUNDS],
    [["Ω(m ilogᶜʳ m)", "Theorem 9", "9", CITED]],
    [ROUNDS],
    [["Ω(m ilogᶜʳ m)", "Corollary 2", "9", CITED]],
  ],
  [
    "Disjointness",
    "also A ⊆ B, A ⊇ B",
    [SHIP],
    [["Ω(mn)", "Theorem 10, Corollary 3", "10"]],
    [SHIP],
    [["Ω(mn)", "Theorem 10", "10", "claimed, not proved"]],
  ],
  [
    "At least T",
    "|A ∩ B| ≥ T",
    [["O(mn)", "Send everything", "ship-at-least"]],
    [["Ω(mn)", "Appendix A", "padding"]],
    [["O(mn)", "Send everything", "ship-at-least"]],
    [
      ["Ω(mn)", "Theorem 11, one-way", "11"],
      ["Ω(m√(nT))", "Theorem 12", "12"],
    ],
  ],
];

export const tableStyles = css`
  .bounds { padding: 12px 20px; border-bottom: 1px solid var(--line); }
  .bounds table { table-layout: fixed; }
  .bounds :is(th, td) { padding: 4px 4px; vertical-align: top; }
  .bounds thead th { position: static; padding-left: 13px; background: none; color: var(--muted); font-weight: 400; }
  .bounds thead td { width: 14%; }
  .bounds tbody tr { border-top: 1px solid var(--line); }
  .bounds tbody th { padding-top: 8px; }
  .bounds small { display: block; font-size: 12px; font-weight: 400; color: var(--muted); }
  .bounds button { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: baseline; width: 100%; padding: 3px 8px; text-align: left; border-color: transparent; }
  .bounds button:hover { border-color: var(--muted); }
  .bounds button span { font: 15px/1.5 Charter, Georgia, serif; color: var(--bob); }
  .bounds [aria-pressed="true"] { background: var(--ink); }
  .bounds [aria-pressed="true"] * { color: var(--paper); }
  sup { line-height: 0; }
  @container (max-width: 760px) {
    .bounds { padding: 8px 10px; }
    .bounds thead { display: none; }
    .bounds tr { display: grid; grid-template-columns: 1fr 1fr; padding-bottom: 4px; }
    .bounds tbody tr:first-child { border: 0; }
    .bounds tbody th { grid-column: 1 / -1; display: flex; gap: 8px; align-items: baseline; }
    .bounds td { padding: 2px 0; }
    .bounds td::before { content: attr(data-column); padding-left: 4px; font-size: 11px; color: var(--muted); }
    .bounds button { padding: 2px 3px; }
    .bounds button span { font-size: 13px; }
  }
`;

/** Keeps a formula on one line, and raises the one exponent that Unicode cannot. */
export function typeset(text: string): unknown[] {
  return text
    .replace(/ ([−+=≥≤≈±]) /g, "\u00a0$1\u00a0")
    .split("^⅔")
    .flatMap((part, at) => (at > 0 ? [html`<sup>2/3</sup>`, part] : [part]));
}

export function boundsTable(
  { theorem }: Settings,
  locked: boolean,
  open: (topic: Topic) => void,
): TemplateResult {
  const button = ([bound, source, opens, caveat]: Entry): TemplateResult =>
    html`<button aria-pressed=${opens === theorem} ?disabled=${locked} @click=${() => open(opens)}><span>${typeset(bound)}</span>
      <small>${source}${caveat ? html`: <em>${caveat}</em>` : nothing}</small></button>`;
  return html`<div class="bounds" part="table"><table aria-label="The paper’s bounds, in bits">
    <thead><tr><td></td>${COLUMNS.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${ROWS.map(
      ([join, predicate, ...cells]) => html`<tr><th scope="row">${join}<small>${predicate}</small></th>
        ${cells.map((entries, at) => html`<td data-column=${COLUMNS[at]}>${entries.map(button)}</td>`)}</tr>`,
    )}</tbody></table></div>`;
}
