/** Shows how a file was read, and the controls that correct it. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count, plural } from "../../charts/format.ts";
import { unpackNames } from "../../engine/names.ts";
import type { Preview, ReadOptions } from "../../engine/reading.ts";

type Choice = [value: ReadOptions[keyof ReadOptions], label: string];

const LAYOUTS: Choice[] = [
  ["lines", "One set a line"],
  ["pairs", "Set–item pairs"],
  ["matrix-market", "Matrix Market"],
];
const DELIMITERS: Choice[] = [
  [",", "Commas"],
  [";", "Semicolons"],
  ["\t", "Tabs"],
  [" ", "Spaces"],
  ["|", "Bars"],
  [":", "Colons"],
];
const ENCODINGS: Choice[] = [
  ["utf-8", "UTF-8"],
  ["utf-16le", "UTF-16"],
  ["windows-1252", "Western"],
  ["macintosh", "Mac Roman"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese"],
];
const YES_NO: Choice[] = [
  [true, "Yes"],
  [false, "No"],
];
/** Offered when a file could not be read, so that its columns are unknown. */
const UNKNOWN_COLUMNS = 8;
const MOST_SKIPPED = 20;

export function summary({ layout, header, delimiter, totals, first, doubts }: Preview): TemplateResult {
  const separator = labelOf(DELIMITERS, delimiter)?.toLowerCase() ?? delimiter;
  const table =
    layout === "matrix-market" ? "" : `, split at ${separator}, ${header ? "with a" : "no"} header`;
  return html`<div role="status">
      <p class="totals">${plural(totals.sets, "set")}, ${plural(totals.items, "item")}, ${count(totals.entries)} ${totals.entries === 1 ? "entry" : "entries"}</p>
      <p class="hint">${labelOf(LAYOUTS, layout)}${table}</p>
    </div>
    <table aria-label="The first sets">
      ${first.map(
        ({ name, size, items }) => html`<tr><th scope="row">${name}</th><td>
          ${items.map((item) => html`<span class="item">${item}</span> `)}
          ${size === 0 || size > items.length ? html`<span class="muted">${size ? `+${count(size - items.length)}` : "empty"}</span>` : nothing}
        </td></tr>`,
      )}
    </table>
    ${doubts.map((doubt) => html`<p class="notice doubt">${doubt}</p>`)}`;
}

export function corrections(
  options: ReadOptions,
  preview: Preview | undefined,
  correct: (options: ReadOptions) => void,
): TemplateResult {
  const menu = (name: keyof ReadOptions, label: string, choices: Choice[]): TemplateResult => {
    const guess = options[name] === undefined && labelOf(choices, preview?.[name as keyof Preview]);
    const pick = (event: Event): void => {
      const value = choices[(event.target as HTMLSelectElement).selectedIndex - 1]?.[0];
      // Only pairs have an item column.
      correct({
        ...options,
        ...(name === "layout" && value !== "pairs" && { itemColumn: undefined }),
        [name]: value,
      });
    };
    return html`<label class="field">${label}<select name=${name} @change=${pick}>
      ${[[undefined, guess ? `${guess} (auto)` : "Auto"], ...choices].map(
        ([value, text]) => html`<option .selected=${live(value === options[name])}>${text}</option>`,
      )}
    </select></label>`;
  };
  const headings = preview ? unpackNames(preview.columns) : Array<string>(UNKNOWN_COLUMNS).fill("");
  const columns = headings.map(
    (heading, at): Choice => [at, heading ? `${at}: ${heading.slice(0, 30)}` : `${at}`],
  );
  const lines = Array.from({ length: MOST_SKIPPED + 1 }, (_, skip): Choice => [skip, `${skip}`]);
  const isTable = (options.layout ?? preview?.layout) !== "matrix-market";
  return html`<div class="corrections">
    ${menu("layout", "Layout", LAYOUTS)}
    ${
      isTable
        ? [
            menu("delimiter", "Delimiter", DELIMITERS),
            menu("setColumn", "Set column", columns),
            options.layout === "lines" ? nothing : menu("itemColumn", "Item column", columns),
            menu("header", "Header", YES_NO),
            menu("skip", "Lines to skip", lines),
            menu("comments", "Comments (#)", YES_NO),
            menu("encoding", "Encoding", ENCODINGS),
          ]
        : nothing
    }
  </div>`;
}

function labelOf(choices: Choice[], wanted: unknown): string | undefined {
  return choices.find(([value]) => value === wanted)?.[1];
}
