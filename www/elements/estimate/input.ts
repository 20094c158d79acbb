/** The two lists that the estimate, stream and many-party elements work on, chosen as in `<setjoin-run>`. */
import { html, type TemplateResult } from "lit";
import { bits } from "../../charts/format.ts";
import { workers } from "../../engine/workers.ts";
import type { Sides } from "../../generated/core.js";
import { examplesIn, inputKey, loadInput } from "../run/input.ts";
import { type InputSettings, inputSchema, type schema } from "../run/settings.ts";
import { Sources } from "../run/sources.ts";
import type { Controls } from "../shared/controls.ts";
import { Job } from "../shared/job.ts";
import type { Widget } from "../shared/widget.ts";

export interface Lists extends Sides {
  /** The referee's count of intersecting pairs. */
  truth: number;
  /** What to tell the user about their files. */
  remarks: string[];
}

/** The input's attributes, with an element's own defaults. */
export function inputWith(defaults: Partial<InputSettings>): typeof inputSchema {
  const entries = Object.entries(inputSchema).map(([name, setting]) => [
    name,
    { ...setting, fallback: defaults[name as keyof InputSettings] ?? setting.fallback },
  ]);
  return Object.fromEntries(entries);
}

export class Input<S extends typeof inputSchema> {
  readonly job: Job<Lists>;
  readonly #sources: Sources;

  constructor(
    private readonly widget: Widget<S>,
    controls: Controls<S>,
  ) {
    this.#sources = new Sources(
      widget as unknown as Widget<typeof schema>,
      controls as unknown as Controls<typeof schema>,
    );
    this.job = new Job(
      widget,
      () => this.#key(),
      (signal) => this.#load(signal),
    );
  }

  /** Whether there is no input, so that the last results would mislead. */
  get missing(): boolean {
    return this.job.error !== undefined || !this.#key();
  }

  get lists(): Lists {
    return this.job.value as Lists;
  }

  /** The inputs of a job that works on the lists, once they are ready. */
  with(...settings: unknown[]): unknown[] | undefined {
    const { value, busy, cancelled } = this.job;
    return value && !busy && !cancelled && !this.missing ? [value, ...settings] : undefined;
  }

  controls(): TemplateResult {
    return this.#sources.view();
  }

  /** Progress, errors, and what there is to say about the user's files. */
  status(): TemplateResult {
    const remarks = this.#key()
      ? (this.with() && this.lists.remarks) || []
      : ["Paste or drop some sets to begin."];
    return html`${this.job.status()}${remarks.map((remark) => html`<p class="hint">${remark}</p>`)}`;
  }

  #key(): unknown[] | undefined {
    return inputKey(this.widget.settings, this.widget.files);
  }

  async #load(signal: AbortSignal): Promise<Lists> {
    const { widget } = this;
    const { alice, bob, named } = await loadInput(widget.settings, widget.files, examplesIn(widget), signal);
    const { count } = await workers.call("referee", [alice, bob, {}], signal);
    const remarks = named
      ? [
          ...named.doubts,
          ...named.hints,
          `Agreeing on the items’ names takes ${bits(named.nameBits)}, off the meter.`,
        ]
      : [];
    return { alice, bob, truth: count, remarks };
  }
}
