/** The controls that choose the input: a workload, an example, or the user's own data. */
import "../loader/loader.ts";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Predicate, Shape } from "../../generated/core.js";
import type { Loader } from "../loader/loader.ts";
import { sizeSliders, WORKLOADS } from "../query/workload.ts";
import type { Controls } from "../shared/controls.ts";
import type { OwnFile } from "../shared/files.ts";
import type { Widget } from "../shared/widget.ts";
import { examplesIn, hasAuthorsSets, sourceOf } from "./input.ts";
import type { Settings, schema } from "./settings.ts";

const SPLITS: [Settings["split"], string][] = [
  ["none", "A list for each side"],
  ["auto", "One list, split as suits it"],
  ["halves", "One list, in halves"],
  ["random", "One list, split at random"],
  ["two-hop", "One graph: out- and in-neighbours"],
];

export class Sources {
  /** The split for dropped files that are still being read. The input changes only once they have been. */
  #dropping?: Settings["split"];

  constructor(
    private readonly widget: Widget<typeof schema>,
    private readonly controls: Controls<typeof schema>,
  ) {}

  get offered(): boolean {
    return this.widget.shows("controls") && this.widget.shows("input") && !this.widget.locks("input");
  }

  /** One file is split, and two go to Alice and Bob. */
  async drop(files: File[]): Promise<void> {
    const { split } = this.widget.settings;
    this.#dropping = files.length > 1 ? "none" : split === "none" ? "auto" : split;
    this.widget.requestUpdate();
    await this.widget.updateComplete;
    for (const [at, loader] of this.widget.renderRoot.querySelectorAll<Loader>("setjoin-loader").entries()) {
      if (files[at]) loader.open(files[at]);
    }
  }

  view(): TemplateResult {
    const { settings } = this.widget;
    const source = this.#dropping ? "own" : sourceOf(settings);
    const note =
      source === "workload"
        ? WORKLOADS[settings.workload]
        : examplesIn(this.widget).find(({ name }) => name === source)?.data.note;
    return html`${this.widget.shows("input") && this.widget.shows("workload") ? html`${this.#menu(source)}${note ? html`<p class="hint">${note}</p>` : nothing}` : nothing}
      ${source === "workload" ? sizeSliders(this.controls, settings.workload) : nothing}
      ${source === "own" && this.offered ? this.#own() : nothing}`;
  }

  #menu(source: string): TemplateResult {
    const { settings } = this.widget;
    const current = source === "workload" ? `workload ${settings.workload}` : source;
    const option = (value: string, text: string): TemplateResult =>
      html`<option value=${value} .selected=${live(value === current)}>${text}</option>`;
    const examples = examplesIn(this.widget);
    return html`<label class="field">Input<select name="input" ?disabled=${!this.offered || this.widget.locks("workload")}
      @change=${(event: Event) => this.#pick((event.target as HTMLSelectElement).value)}>
      ${hasAuthorsSets(settings) ? option("", "The given sets") : nothing}
      <optgroup label="Generated">${Object.keys(WORKLOADS).map((shape) => option(`workload ${shape}`, shape))}</optgroup>
      ${examples.length > 0 ? html`<optgroup label="Examples">${examples.map(({ name, title }) => option(name, title))}</optgroup>` : nothing}
      ${option("own", "Your own sets: paste or drop…")}
    </select></label>`;
  }

  #pick(value: string): void {
    this.#dropping = undefined;
    const { files, settings } = this.widget;
    if (value.startsWith("workload ")) {
      this.widget.set({
        input: hasAuthorsSets(settings) ? "workload" : "",
        workload: value.slice(9) as Shape,
      });
    } else if (value === "own") {
      this.widget.set({ input: value, split: files.sets ? settings.split : "none" });
    } else {
      const predicate = examplesIn(this.widget).find(({ name }) => name === value)?.data.predicate as
        | Predicate
        | undefined;
      this.widget.set({ input: value, ...(predicate && { predicate }) });
    }
  }

  #own(): TemplateResult {
    const split = this.#dropping ?? this.widget.settings.split;
    const loader = (slot: string, label: string): TemplateResult => {
      const use = ({ detail }: CustomEvent<OwnFile | null>): void => {
        this.#dropping = undefined;
        this.widget.set({ input: "own", split }, { ...this.widget.files, [slot]: detail ?? undefined });
      };
      return html`<setjoin-loader label=${label} .file=${this.widget.files[slot]} @setjoin-file=${use}></setjoin-loader>`;
    };
    const resplit = (event: Event): void => {
      this.#dropping = undefined;
      this.widget.set({
        input: "own",
        split: (event.target as HTMLSelectElement).value as Settings["split"],
      });
    };
    return html`<label class="field">The data is<select name="split" @change=${resplit}>
        ${SPLITS.map(([value, text]) => html`<option value=${value} .selected=${live(value === split)}>${text}</option>`)}
      </select></label>
      ${split === "none" ? html`${loader("alice", "Alice’s sets")}${loader("bob", "Bob’s sets")}` : loader("sets", "Your sets")}`;
  }
}
