import {
  html,
  nothing,
  type ReactiveController,
  type ReactiveControllerHost,
  type TemplateResult,
} from "lit";
import { Forbidden } from "../../engine/remote.ts";

export interface JobHost extends ReactiveControllerHost, HTMLElement {
  /** Why the widget cannot run at all. Jobs wait while there is a reason. */
  readonly obstacle: string | undefined;
  forbid(reason: string): void;
}

/**
 * Work that a widget redoes whenever its inputs change. A newer run cancels the older, whose results are
 * dropped; the last value stays on show meanwhile. Inputs of `undefined` mean that there is nothing to do yet.
 */
export class Job<T> implements ReactiveController {
  value?: T;
  error?: string;
  busy = false;
  cancelled = false;
  /** A few words and a fraction for `status`, which the work may set. */
  progress?: { label: string; fraction?: number };
  #inputs?: unknown[];
  #abort?: AbortController;

  constructor(
    private readonly host: JobHost,
    private readonly inputs: () => unknown[] | undefined,
    private readonly work: (signal: AbortSignal, publish: (partial: T) => void) => Promise<T>,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    const inputs = this.host.isConnected && !this.host.obstacle ? this.inputs() : undefined;
    const same =
      inputs?.length === this.#inputs?.length &&
      (inputs ?? []).every((input, at) => input === this.#inputs?.[at]);
    if (same) return;
    this.#inputs = inputs;
    if (inputs) void this.restart();
    else this.#stop();
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    if (this.busy) this.#inputs = undefined;
    this.#stop();
  }

  async restart(): Promise<void> {
    this.#stop();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    const change = (state: Partial<Job<T>>): void => {
      if (signal.aborted) return;
      Object.assign(this, state);
      this.host.requestUpdate();
    };
    change({ busy: true });
    try {
      change({ value: await this.work(signal, (value) => change({ value })), busy: false });
    } catch (error) {
      if (error instanceof Forbidden) this.host.forbid(error.message);
      change({ error: error instanceof Error ? error.message : String(error), busy: false });
    }
  }

  cancel(): void {
    this.#stop();
    this.cancelled = true;
    this.host.requestUpdate();
  }

  /** The error, or the progress of a run that is taking a while, with its Cancel button. */
  status(): TemplateResult | typeof nothing {
    const again = html`<button @click=${() => this.restart()}>Run again</button>`;
    if (this.error)
      return html`<div class="notice error" role="alert"><span>${sentence(this.error)}</span>${again}</div>`;
    if (this.cancelled) return html`<div class="notice" role="status"><span>Cancelled.</span>${again}</div>`;
    if (!this.busy) return nothing;
    return html`<div class="working" role="status">
      <progress aria-label="Progress" value=${this.progress?.fraction ?? nothing}></progress>
      <span>${this.progress?.label ?? "Working…"}</span>
      <button @click=${() => this.cancel()}>Cancel</button>
    </div>`;
  }

  #stop(): void {
    this.#abort?.abort();
    Object.assign(this, { busy: false, cancelled: false, error: undefined, progress: undefined });
  }
}

/** The core's messages are clauses; the page shows sentences. */
export function sentence(message: string): string {
  return message
    .replace(/^[a-z]{2}/, (start) => start[0]?.toUpperCase() + start.slice(1))
    .replace(/[^.)]$/, "$&.");
}
