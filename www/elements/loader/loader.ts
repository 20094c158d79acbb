/**
 * `<setjoin-loader>`: takes pasted text or a file, shows how it was read, and lets the user correct that.
 * It emits `setjoin-file` with an `OwnFile` only once that has been read, or with null when the user removes it.
 */
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Preview, ReadOptions } from "../../engine/reading.ts";
import { workers } from "../../engine/workers.ts";
import { define } from "../shared/define.ts";
import { Job, type JobHost, sentence } from "../shared/job.ts";
import { styles } from "../shared/styles.ts";
import { theme } from "../shared/theme.ts";
import type { OwnFile } from "../shared/widget.ts";
import { corrections, summary } from "./preview.ts";

const PASTED = "Pasted text";
const TYPING_PAUSE_MS = 350;
/** A text box that holds more than this freezes the page, so a longer paste is kept as a file. */
const EDITABLE_LENGTH = 100_000;

export class Loader extends LitElement implements JobHost {
  static override properties = { file: { attribute: false }, label: {}, placeholder: {} };
  static override styles = [
    theme,
    styles,
    css`
      .loader { position: relative; border-radius: 8px; gap: 8px; }
      .over { outline: 2px dashed var(--bob); outline-offset: 4px; }
      .top { display: flex; gap: 6px; align-items: center; }
      .top > :first-child { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .top button { flex: none; font-size: 13px; }
      .file { padding: 3px 3px 3px 9px; background: var(--paper); border: 1px solid var(--line); border-radius: 7px; }
      textarea { white-space: pre; }
      .totals { font-size: 13px; font-weight: 600; }
      table { font-size: 12px; }
      th, td { padding: 3px 0; vertical-align: top; overflow-wrap: anywhere; }
      th { width: 1%; min-width: 4.5em; padding-right: 8px; color: var(--muted); font-weight: 400; }
      tr { border-top: 1px solid var(--line); }
      .item { display: inline-block; margin: 1px 0; padding: 0 4px; background: var(--paper); border: 1px solid var(--line); border-radius: 4px; }
      .notice { display: grid; gap: 6px; justify-items: start; font-size: 12.5px; background: var(--paper); }
      .doubt { background: var(--mark); }
      details[open] > summary { margin-bottom: 8px; }
      .corrections { display: grid; grid-template-columns: repeat(auto-fill, minmax(165px, 1fr)); gap: 8px; }
    `,
  ];

  /** The data in use. */
  file?: OwnFile;
  label = "Your sets";
  placeholder = "Paste sets, or drop a file\n\ntea, milk\nbread, jam, tea";
  obstacle: string | undefined;
  /** Data that is being read, or could not be. */
  #draft?: OwnFile;
  #typing?: ReturnType<typeof setTimeout>;
  #typed?: Blob;
  #dragging = false;

  readonly #reading: Job<{ file: OwnFile; preview: Preview }> = new Job(
    this,
    () => this.#shown && [this.#shown],
    async (signal) => {
      const file = this.#shown as OwnFile;
      const preview = await workers.call("previewFile", [{ blob: file.blob, options: file.options }], signal);
      if (file === this.#draft) this.#use(file);
      return { file, preview };
    },
  );

  /** Reads a file as if it had been dropped here. */
  open(file: File): void {
    this.#try({ name: file.name, blob: file });
  }

  forbid(reason: string): void {
    this.obstacle = reason;
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("file")) this.#draft = undefined;
  }

  /** Puts text that was saved earlier back in its box. */
  override async updated(): Promise<void> {
    const blob = this.#isEditable ? this.#shown?.blob : undefined;
    if (blob === this.#typed) return;
    this.#typed = blob;
    const text = (await blob?.text()) ?? "";
    if (blob === this.#typed) this.#find("textarea").value = text;
  }

  override render(): TemplateResult {
    const [shown, { value, error, busy }] = [this.#shown, this.#reading];
    const preview = !error && value?.file.name === shown?.name ? value?.preview : undefined;
    const correct = (options: ReadOptions): void => shown && this.#try({ ...shown, options: { ...options } });
    return html`<div class="loader stack ${this.#dragging ? "over" : ""}" role="group" aria-label=${this.label}
      @dragover=${this.#drag} @dragleave=${this.#drag} @drop=${this.#drag}>
      <div class="top">
        <span class="heading" part="label">${this.label}</span>
        <button @click=${() => this.#find("input").click()}>Choose a file</button>
        <input type="file" hidden @change=${this.#choose}>
      </div>
      <textarea rows="4" spellcheck="false" aria-label=${this.label} placeholder=${this.placeholder}
        ?hidden=${!this.#isEditable} @input=${this.#type} @paste=${this.#paste}></textarea>
      ${
        this.#isEditable
          ? nothing
          : html`<div class="top file"><span title=${shown?.name}>${shown?.name}</span>
              <button class="quiet" @click=${this.#remove}>Remove</button></div>`
      }
      ${
        error
          ? html`<div class="notice error" role="alert">${sentence(error)}
              ${this.#draft && this.file ? html`<button @click=${() => this.#try(undefined)}>Back to what is in use</button>` : nothing}
            </div>`
          : this.#reading.status()
      }
      ${preview ? html`<div class="stack ${busy ? "stale" : ""}">${summary(preview)}</div>` : nothing}
      ${shown ? html`<details><summary>Correct the reading</summary>${corrections(shown.options ?? {}, preview, correct)}</details>` : nothing}
    </div>`;
  }

  get #shown(): OwnFile | undefined {
    return this.#draft ?? this.file;
  }

  get #isEditable(): boolean {
    const shown = this.#shown;
    return (
      !shown || (shown.name === PASTED && (shown.blob === this.#typed || shown.blob.size <= EDITABLE_LENGTH))
    );
  }

  #try(file: OwnFile | undefined): void {
    clearTimeout(this.#typing);
    this.#draft = file;
    this.requestUpdate();
  }

  #use(file: OwnFile | undefined): void {
    this.#draft = undefined;
    this.file = file;
    this.requestUpdate();
    this.dispatchEvent(new CustomEvent("setjoin-file", { detail: file }));
  }

  #remove(): void {
    if (this.#draft && this.#draft.blob !== this.file?.blob) this.#try(undefined);
    else this.#use(undefined);
    this.#find("button").focus();
  }

  #type(): void {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => {
      const text = this.#find("textarea").value;
      this.#typed = text ? new Blob([text]) : undefined;
      if (this.#typed) this.#try({ name: PASTED, blob: this.#typed, options: this.#shown?.options });
      else this.#use(undefined);
    }, TYPING_PAUSE_MS);
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= EDITABLE_LENGTH) return;
    event.preventDefault();
    this.#try({ name: PASTED, blob: new Blob([text]) });
  }

  #choose(): void {
    const input = this.#find("input");
    if (input.files?.[0]) this.open(input.files[0]);
    // Choosing the same file again, once it has been mended, must count as a change.
    input.value = "";
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#dragging = event.type === "dragover";
    this.requestUpdate();
    if (event.type === "drop" && event.dataTransfer.files[0]) this.open(event.dataTransfer.files[0]);
  }

  #find<Tag extends "textarea" | "input" | "button">(tag: Tag): HTMLElementTagNameMap[Tag] {
    return this.renderRoot.querySelector(tag) as HTMLElementTagNameMap[Tag];
  }
}

define("setjoin-loader", Loader);
