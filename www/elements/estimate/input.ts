/** The two lists that the estimate, stream and many-party elements work on: a workload, or the user's files. */
import { html, nothing, type TemplateResult } from "lit";
import { bits } from "../../charts/format.ts";
import { workers } from "../../engine/workers.ts";
import type { Sides } from "../../generated/core.js";
import {
  sizeSliders,
  toWorkload,
  WORKLOADS,
  type WorkloadSettings,
  workloadSchema,
} from "../query/workload.ts";
import type { Controls } from "../shared/controls.ts";
import type { OwnFile } from "../shared/files.ts";
import { Job } from "../shared/job.ts";
import type { Widget } from "../shared/widget.ts";

export interface Lists extends Sides {
  /** The referee's count of intersecting pairs. */
  truth: number;
  /** What to tell the user about their files. */
  remarks: string[];
}

/** The workload's attributes, with an element's own defaults. */
export function inputSchema(defaults: Partial<WorkloadSettings>): typeof workloadSchema {
  const entries = Object.entries(workloadSchema).map(([name, setting]) => [
    name,
    { ...setting, fallback: defaults[name as keyof WorkloadSettings] ?? setting.fallback },
  ]);
  return Object.fromEntries(entries);
}

export class Input<S extends typeof workloadSchema> {
  readonly #widget: Widget<typeof workloadSchema>;
  readonly job: Job<Lists>;

  constructor(widget: Widget<S>) {
    this.#widget = widget as unknown as Widget<typeof workloadSchema>;
    this.job = new Job(
      widget,
      () => this.#files() ?? Object.values(toWorkload(this.#widget.settings)),
      (signal) => this.#load(signal),
    );
  }

  /** The inputs of a job that works on the lists, once they are ready. */
  with(...settings: unknown[]): unknown[] | undefined {
    const { value, busy, error, cancelled } = this.job;
    return value && !busy && !error && !cancelled ? [value, ...settings] : undefined;
  }

  get lists(): Lists {
    return this.job.value as Lists;
  }

  /** The workload's controls, and the boxes for files that replace it. */
  controls(controls: Controls<typeof workloadSchema>): TemplateResult {
    const widget = this.#widget;
    const { files, settings } = widget;
    const loader = (slot: string, label: string): TemplateResult =>
      html`<setjoin-loader label=${label} .file=${files[slot]} @setjoin-file=${(
        event: CustomEvent<OwnFile | null>,
      ) => widget.set({}, { ...widget.files, [slot]: event.detail ?? undefined })}></setjoin-loader>`;
    const generated = html`${controls.select("workload", "Workload")}
      ${widget.shows("workload") ? html`<p class="hint">${WORKLOADS[settings.workload]}</p>` : nothing}
      ${sizeSliders(controls, settings.workload)}`;
    const own = html`<details ?open=${Boolean(files.alice ?? files.bob)}><summary>Use your own sets</summary><div class="stack">
      ${loader("alice", "Alice’s sets")}${loader("bob", "Bob’s sets")}
      ${(this.#files() ? (this.job.value?.remarks ?? []) : ["Give both lists to replace the workload."]).map(
        (remark) => html`<p class="hint">${remark}</p>`,
      )}
    </div></details>`;
    return html`${this.#files() ? nothing : generated}${widget.shows("files") && !widget.locks("files") ? own : nothing}`;
  }

  #files(): [OwnFile, OwnFile] | undefined {
    const { alice, bob } = this.#widget.files;
    return alice && bob && [alice, bob];
  }

  async #load(signal: AbortSignal): Promise<Lists> {
    const files = this.#files();
    const own = files && (await workers.call("alignSides", files, signal));
    const { alice, bob } =
      own ?? (await workers.call("generate", [toWorkload(this.#widget.settings)], signal));
    const { count } = await workers.call("referee", [alice, bob, {}], signal);
    const remarks = own
      ? [...own.hints, `Agreeing on the items’ names takes ${bits(own.nameBits)}, which is off the meter.`]
      : [];
    return { alice, bob, truth: count, remarks };
  }
}
