/** The base of every public element. Its whole scenario lives in its attributes and `files`. */
import { type CSSResultGroup, html, LitElement, nothing, type TemplateResult } from "lit";
import { Controls } from "./controls.ts";
import { type OwnFiles, unpackFiles } from "./files.ts";
import type { JobHost } from "./job.ts";
import type { Saved } from "./save.ts";
import type { Schema, Values } from "./settings.ts";
import { styles } from "./styles.ts";
import { theme } from "./theme.ts";

export type { OwnFile, OwnFiles } from "./files.ts";

/** Slide decks page with these; every other key stays inside the widget. */
const HOST_KEYS = ["PageUp", "PageDown", "Escape"];
const COMMON_ATTRIBUTES = ["hide", "lock", "files"];
const SHOWN_EXPORT_BYTES = 1 << 20;

export abstract class Widget<S extends Schema = Schema> extends LitElement implements JobHost {
  static schema: Schema = {};
  static override styles: CSSResultGroup = [theme, styles];
  static override properties = { files: { attribute: false } };

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: each subclass has its own schema
    return [...super.observedAttributes, ...Object.keys(this.schema), ...COMMON_ATTRIBUTES];
  }

  /** The user's own data, by slot. The site keeps it across reloads, and out of links unless asked. */
  files: OwnFiles = {};
  protected readonly controls: Controls<S> = new Controls(this);
  #parsed?: { values: Values<S>; problem?: string };
  #forbidden?: string;
  #badFiles?: string;
  #export?: { name: string; text: string };

  constructor() {
    super();
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.addEventListener(type, (event) => HOST_KEYS.includes(event.key) || event.stopPropagation());
    }
    this.addEventListener("setjoin-save", (event) => this.#showExport((event as CustomEvent<Saved>).detail));
  }

  get schema(): S {
    return (this.constructor as typeof Widget).schema as S;
  }

  /** Every attribute's value, with defaults filled in. */
  get settings(): Values<S> {
    return this.#parse().values;
  }

  get obstacle(): string | undefined {
    return this.#forbidden ?? this.#badFiles ?? this.#parse().problem;
  }

  /** Changes settings as the user would, and announces it with `setjoin-change`. */
  set(changes: Partial<Values<S>>, files?: OwnFiles): void {
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === this.schema[name]?.fallback) this.removeAttribute(name);
      else this.setAttribute(name, String(value));
    }
    if (files) this.files = files;
    this.emit("change", { changed: Object.keys(changes), files: files !== undefined });
  }

  /** Whether the `hide` attribute leaves this control or panel in view. */
  shows(name: string): boolean {
    return !this.#lists("hide", name);
  }

  locks(name: string): boolean {
    return this.#lists("lock", name) || this.#lists("lock", "controls");
  }

  forbid(reason: string): void {
    this.#forbidden = reason;
    this.requestUpdate();
  }

  override attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name === "files") this.#readFiles(value);
    this.#parsed = undefined;
    this.requestUpdate();
  }

  protected abstract view(): unknown;

  /** Dispatches `setjoin-<type>`; every widget emits `result` when a run has finished. */
  protected emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(`setjoin-${type}`, { detail, bubbles: true, composed: true }));
  }

  override render(): TemplateResult {
    // The slot holds the author's static figure, which stands in when nothing can run.
    if (this.obstacle)
      return html`<slot></slot><div class="notice error" role="alert">${this.obstacle}</div>`;
    const unknown = this.getAttributeNames().find((name) => this.#isUnknown(name));
    return html`<div class="frame" part="frame">
      ${unknown ? html`<div class="notice error" role="alert">${this.localName} has no attribute “${unknown}”.</div>` : nothing}
      ${this.view()}
      ${
        this.#export
          ? html`<label class="field">If ${this.#export.name} did not download, copy it from here
              <textarea readonly rows="4" .value=${this.#export.text}></textarea></label>`
          : nothing
      }
    </div>`;
  }

  #parse(): { values: Values<S>; problem?: string } {
    if (this.#parsed) return this.#parsed;
    let problem: string | undefined;
    const entries = Object.entries(this.schema).map(([name, setting]) => {
      const given = this.getAttribute(name);
      const value = given === null ? setting.fallback : setting.parse(given);
      if (value === undefined)
        problem ??= `The attribute ${name}="${given?.slice(0, 40)}" must be ${setting.expected}.`;
      return [name, value ?? setting.fallback];
    });
    this.#parsed = { values: Object.fromEntries(entries), problem };
    return this.#parsed;
  }

  #readFiles(json: string | null): void {
    try {
      this.files = unpackFiles(JSON.parse(json ?? "{}"));
      this.#badFiles = undefined;
    } catch {
      this.#badFiles = "The attribute files is damaged. Copy it again from the Embed button.";
    }
  }

  #lists(attribute: string, name: string): boolean {
    return (this.getAttribute(attribute) ?? "")
      .toLowerCase()
      .split(/[\s,]+/)
      .includes(name);
  }

  /** Hosts add attributes of their own, so only a plain word that HTML does not know counts as a slip. */
  #isUnknown(name: string): boolean {
    const known = [
      ...Object.keys(this.schema),
      "hide",
      "lock",
      "class",
      "tabindex",
      "exportparts",
      "markdown",
    ];
    return /^[a-z]+$/.test(name) && !known.includes(name) && !(name in HTMLElement.prototype);
  }

  /** A sandboxed frame drops downloads without a word. */
  async #showExport({ name, blob }: Saved): Promise<void> {
    if (origin !== "null" || window === parent || blob.size > SHOWN_EXPORT_BYTES) return;
    this.#export = { name, text: await blob.text() };
    this.requestUpdate();
  }
}
