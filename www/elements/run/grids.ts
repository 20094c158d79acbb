/** A small input as grids that can be edited, and the result filling in beside them. */
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Joined } from "../../engine/joining.ts";
import type { Comparison } from "./compare.ts";
import { holds } from "./flips.ts";
import type { Input, Side } from "./input.ts";

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function setsGrid(
  input: Input,
  flip?: (side: Side, set: number, item: number) => void,
): TemplateResult {
  const items = range(input.alice.cols);
  const rows = (side: Side): TemplateResult =>
    html`<tbody class=${side}>${range(input[side].rows).map(
      (set) =>
        html`<tr><th scope="row">${input.name[side](set)}</th>${items.map(
          (item) => html`<td><input type="checkbox" tabindex=${set + item === 0 ? 0 : -1} ?disabled=${!flip}
          aria-label="${input.name[side](set)} has ${input.name.item(item)}" .checked=${live(holds(input[side], set, item))}
          @change=${() => flip?.(side, set, item)}></td>`,
        )}</tr>`,
    )}</tbody>`;
  const move = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const boxes = [...(event.currentTarget as HTMLElement).querySelectorAll("input")];
    boxes[boxes.indexOf(event.target as HTMLInputElement) + arrow[0] * items.length + arrow[1]]?.focus();
  };
  return html`<div class="stack">
    <p><span class="heading"><span class="alice">Alice’s</span> and <span class="bob">Bob’s</span> sets</span>
      <span class="hint">${flip ? "Click a cell to change it." : ""}</span></p>
    <div class="grid"><table @keydown=${move}>${header(items.map(input.name.item))}${rows("alice")}${rows("bob")}</table></div>
  </div>`;
}

/** A party's results appear once the message that revealed them has been sent. */
export function resultGrid({ input, settings }: Comparison, run: Joined, step: number): TemplateResult {
  const width = settings.predicate === "natural" ? 3 : 2;
  const cells = new Map<string, { finders: Set<string>; results: number }>();
  for (const [party, { found, foundInRound }] of run.outputs.entries()) {
    if (step <= run.messages.findLastIndex(({ to, round }) => to === party && round <= foundInRound))
      continue;
    for (let at = 0; at < found.length; at += width) {
      const key = `${found[at]} ${found[at + width - 1]}`;
      const cell = cells.get(key) ?? { finders: new Set(), results: 0 };
      cell.finders.add(party === 0 ? "alice" : "bob");
      cell.results++;
      cells.set(key, cell);
    }
  }
  const cell = (i: number, j: number): TemplateResult => {
    const { finders = [], results = 0 } = cells.get(`${i} ${j}`) ?? {};
    const mark = width === 3 ? results : [...finders][0]?.[0]?.toUpperCase();
    return html`<td><span class="result ${[...finders].join(" ")}" title=${results ? `found by ${[...finders].join(" and ")}` : ""}>${results ? mark : ""}</span></td>`;
  };
  const columns = range(input.bob.rows);
  return html`<div class="stack">
    <p><span class="heading">The join</span>
      <span class="hint">${settings.output === "pairs" ? "Coloured by who learned each pair." : "They only count, so no pair is named."}</span></p>
    <div class="grid"><table>${header(columns.map(input.name.bob), "bob")}<tbody class="alice">${range(
      input.alice.rows,
    ).map(
      (i) => html`<tr><th scope="row">${input.name.alice(i)}</th>${columns.map((j) => cell(i, j))}</tr>`,
    )}</tbody></table></div>
  </div>`;
}

function header(names: string[], color = ""): TemplateResult {
  const long = names.some((name) => name.length > 2);
  return html`<thead class=${color}><tr><td></td>${names.map((name) => html`<th scope="col"><span class=${long ? "turned" : ""}>${name}</span></th>`)}</tr></thead>`;
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
