/** Shows a chart at the width that it has, with its table and its downloads. */
import { html, LitElement, nothing, type TemplateResult } from "lit";
import { define } from "../elements/shared/define.ts";
import { save } from "../elements/shared/save.ts";
import { type Cell, csvLine } from "../engine/csv.ts";
import type { Chart } from "./chart.ts";
import { standaloneSvg } from "./export.ts";
import { count, rounded } from "./format.ts";

const TABLE_ROWS = 400;

export function figure(chart: Chart): TemplateResult {
  return html`<setjoin-figure part="chart" .chart=${chart}></setjoin-figure>`;
}

export function table(caption: string, columns: string[], rows: Cell[][]): TemplateResult {
  const cell = (value: Cell): TemplateResult =>
    typeof value === "string"
      ? html`<td>${value}</td>`
      : html`<td class="number">${Number.isInteger(value) ? count(value) : rounded(value)}</td>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${caption}><table>
    <thead><tr>${columns.map((name, at) => html`<th scope="col" class=${typeof rows[0]?.[at] === "number" ? "number" : ""}>${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

class Figure extends LitElement {
  static override properties = {
    chart: { attribute: false },
    width: { state: true },
    tabled: { state: true },
  };
  declare chart: Chart;
  width = 600;
  tabled = false;

  // A hidden slide has no width, and keeps the last one for printing.
  readonly #resize = new ResizeObserver(([entry]) => {
    this.width = Math.round(entry?.contentRect.width ?? 0) || this.width;
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resize.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resize.disconnect();
  }

  /** No shadow root of its own, so that the widget's styles reach the picture. */
  override createRenderRoot(): HTMLElement {
    return this;
  }

  override render(): TemplateResult {
    const { title, columns, interactive } = this.chart;
    const { height, content } = this.chart.draw(this.width);
    const name = title.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    const saveSvg = (): void =>
      save(this, `${name}.svg`, standaloneSvg(this.querySelector("svg") as SVGSVGElement), "image/svg+xml");
    const saveCsv = (): void =>
      save(this, `${name}.csv`, [columns, ...this.chart.rows].map(csvLine).join(""), "text/csv");
    const toggle = (): void => {
      this.tabled = !this.tabled;
    };
    return html`<div class="figure-head"><span class="heading">${title}</span><span class="tools">
        <button class="quiet" aria-expanded=${this.tabled} @click=${toggle}>Table</button>
        <button class="quiet" aria-label="Download the chart as SVG" @click=${saveSvg}>SVG</button>
        <button class="quiet" aria-label="Download the chart's data as CSV" @click=${saveCsv}>CSV</button>
      </span></div>
      <svg viewBox="0 0 ${this.width} ${height}" role=${interactive ? "group" : "img"} aria-label=${title}>${content}</svg>
      ${this.tabled ? table(`${title}, as a table`, columns, this.chart.rows.slice(0, TABLE_ROWS)) : nothing}`;
  }
}

define("setjoin-figure", Figure);
