/** What the widget's four tasks share. */
import "../loader/loader.ts";
import { html, nothing, type TemplateResult } from "lit";
import type { LegendEntry } from "../../charts/chart.ts";
import { figure } from "../../charts/figure.ts";
import type { Held } from "../../engine/held.ts";
import type { Labels } from "../../engine/matrices.ts";
import { workers } from "../../engine/workers.ts";
import type { Csr } from "../../generated/core.js";
import type { Controls } from "../shared/controls.ts";
import { Job } from "../shared/job.ts";
import { save } from "../shared/save.ts";
import type { OwnFile, Widget } from "../shared/widget.ts";
import { deepestZoom, dotPlots, type Panel, type View } from "./dots.ts";
import type { Settings, schema } from "./settings.ts";

export type Host = Widget<typeof schema>;

export abstract class Task {
  #download?: [Held, "mtx" | "csv", Labels | undefined];
  readonly #writing: Job<void>;

  constructor(
    protected readonly host: Host,
    private readonly name: Settings["task"],
    protected readonly announce: (result: object) => void,
  ) {
    this.#writing = this.job(
      () => this.#download,
      async (signal) => {
        const request = this.#download as [Held, "mtx" | "csv", Labels | undefined];
        const blob = await workers.call("writeMatrix", request, signal);
        save(host, `${name}.${request[1]}`, blob, request[1] === "csv" ? "text/csv" : "text/plain");
        this.#download = undefined;
      },
    );
  }

  abstract controls(controls: Controls<typeof schema>): unknown;
  abstract view(): unknown;

  /** A job that runs only while this task is the chosen one. */
  protected job<T>(
    inputs: () => unknown[] | undefined,
    work: (signal: AbortSignal, publish: (partial: T) => void) => Promise<T>,
  ): Job<T> {
    return new Job(this.host, () => (this.host.settings.task === this.name ? inputs() : undefined), work);
  }

  protected values(...names: (keyof Settings)[]): unknown[] {
    return names.map((name) => this.host.settings[name]);
  }

  /** A fold-out with a loader for each slot, open while any holds a file. */
  protected loaders(slots: Record<string, string>, more: unknown = nothing): unknown {
    const { host } = this;
    const loader = ([slot, label]: [string, string]): TemplateResult =>
      html`<setjoin-loader label=${label} .file=${host.files[slot]}
        @setjoin-file=${({ detail }: CustomEvent<OwnFile | null>) => host.set({ zoom: 0 }, { ...host.files, [slot]: detail ?? undefined })}></setjoin-loader>`;
    if (!host.shows("files") || host.locks("files")) return nothing;
    return html`<details ?open=${Object.keys(slots).some((slot) => host.files[slot])}><summary>Your own data</summary>
      <div class="stack">${Object.entries(slots).map(loader)}${more}</div></details>`;
  }

  protected plots(title: string, panels: Panel[], keys: LegendEntry[], downloads: unknown): TemplateResult {
    const { settings } = this.host;
    const look = (view: Partial<View>): void => this.host.set(view);
    const deepest = deepestZoom(panels.map(({ raster }) => raster));
    const zoom = (label: string, to: number): TemplateResult =>
      html`<button aria-disabled=${to < 0 || to > deepest} @click=${() => look({ zoom: Math.max(0, Math.min(deepest, to)) })}>${label}</button>`;
    const chart = dotPlots(title, panels, keys, settings, look);
    return html`<div class="stack">${figure(chart)}
      <div class="row compact">${zoom("Zoom in", settings.zoom + 1)}${zoom("Zoom out", settings.zoom - 1)}
        <span class="hint">Click a plot to zoom there, and drag to pan.</span></div>${downloads}</div>`;
  }

  protected downloads(what: string, held: Held, labels?: Labels): unknown {
    const button = (label: string, format: "mtx" | "csv"): TemplateResult =>
      html`<button @click=${() => {
        this.#download = [held, format, labels];
        this.host.requestUpdate();
      }}>${label}</button>`;
    if (!this.host.shows("download")) return nothing;
    return html`<div class="row compact"><span>Download ${what}</span>${button("Matrix Market", "mtx")}${button("CSV", "csv")}</div>
      ${this.#writing.status()}`;
  }
}

/** The graph whose node `from` points to those of `targets(from)` that exist. */
export function graphOf(nodes: number, targets: (from: number) => number[]): Csr {
  const indptr = new Uint32Array(nodes + 1);
  const indices: number[] = [];
  for (let from = 0; from < nodes; from++)
    indptr[from + 1] = indices.push(...targets(from).filter((to) => to < nodes));
  return { rows: nodes, cols: nodes, indptr, indices: Uint32Array.from(indices) };
}

/** The paper's methods list every entry. When they refuse a result for its length, `auto` can still store it. */
export async function orAuto<T>(attempt: Promise<T>, auto: () => Promise<T>): Promise<T> {
  try {
    return await attempt;
  } catch (error) {
    if (String(error).endsWith("use method auto")) return auto();
    throw error;
  }
}
