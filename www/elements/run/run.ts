/** `<setjoin-run>`: one join, run by every protocol that suits it. */
import { html, nothing, type TemplateResult } from "lit";
import { figure } from "../../charts/figure.ts";
import { count } from "../../charts/format.ts";
import type { Joined } from "../../engine/joining.ts";
import { warmParties } from "../../engine/workers.ts";
import { optionControls, predicateControls, querySchema } from "../query/query.ts";
import { workloadSchema } from "../query/workload.ts";
import { define } from "../shared/define.ts";
import type { OwnFiles } from "../shared/files.ts";
import { Job } from "../shared/job.ts";
import { save } from "../shared/save.ts";
import { Stepper } from "../shared/stepper.ts";
import { Widget } from "../shared/widget.ts";
import { type Attempt, agrees, type Comparison, chosen, compare } from "./compare.ts";
import { conversation, report } from "./conversation.ts";
import { flipped, isSmall, withFlip } from "./flips.ts";
import { resultGrid, setsGrid } from "./grids.ts";
import { examplesIn, type Input, inputKey, loadInput, type Side, sourceOf } from "./input.ts";
import { resultsFile, resultsTable, transcriptFile } from "./results.ts";
import { type Settings, schema } from "./settings.ts";
import { Sources } from "./sources.ts";
import { styles } from "./styles.ts";
import { bitsChart, headline } from "./summary.ts";

const INPUT_SETTINGS = ["input", "split", ...Object.keys(workloadSchema)];
const RUN_SETTINGS = [
  ...Object.keys(querySchema),
  "flips",
  "protocols",
  "starve",
  "rounds",
] as (keyof Settings)[];

const SPLIT_NOTES = {
  halves: "Alice has the first half of the sets and Bob the rest.",
  random: "The sets are dealt to Alice and Bob at random.",
  "two-hop":
    "Read as a graph: Alice has each node’s out-neighbours and Bob its in-neighbours, so a pair is a path of two edges.",
};

export class RunWidget extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [Widget.styles, styles];

  readonly #sources = new Sources(this, this.controls);
  readonly #stepper = new Stepper(
    this,
    (step) => this.set({ step }),
    () => 1600,
  );
  #dragging = false;

  readonly #input: Job<Input> = new Job(
    this,
    () => inputKey(this.settings, this.files),
    (signal) => {
      warmParties();
      return loadInput(this.settings, this.files, examplesIn(this), signal);
    },
  );

  readonly #runs: Job<Comparison> = new Job(
    this,
    () =>
      this.#hasInput ? [this.#input.value, ...RUN_SETTINGS.map((name) => this.settings[name])] : undefined,
    async (signal, publish) => {
      const progress = (label: string, fraction: number): void => {
        this.#runs.progress = { label, fraction };
        this.requestUpdate();
      };
      const input = flipped(this.#input.value as Input, this.settings.flips);
      const comparison = await compare(input, this.settings, { signal, publish, progress });
      this.#announce(comparison);
      return comparison;
    },
  );

  readonly #export: Job<void> = new Job(
    this,
    () => undefined,
    async (signal) => {
      const comparison = this.#runs.value as Comparison;
      const { name } = chosen(comparison, this.settings.protocol);
      save(this, "results.csv", await resultsFile(comparison, name, signal), "text/csv");
    },
  );

  /** Takes files as if they had been dropped on the widget. */
  openFiles(files: File[]): void {
    if (files.length > 0 && this.#sources.offered) void this.#sources.drop(files);
  }

  /** Edits belong to one input, a step to one run, and a protocol to the predicates that it suits. */
  override set(changes: Partial<Settings>, files?: OwnFiles): void {
    const changed = Object.keys(changes);
    const newInput = changed.some((name) => INPUT_SETTINGS.includes(name));
    const shown = this.#runs.value && chosen(this.#runs.value, this.settings.protocol);
    const unsuited = changes.predicate && !shown?.predicates.includes(changes.predicate);
    const newRun = changed.some((name) => name !== "step");
    if (newRun) this.#stepper.pause();
    super.set(
      {
        ...(newInput && { flips: "" }),
        ...(newRun && { step: -1 }),
        ...(unsuited && { protocol: "auto" }),
        ...changes,
      },
      files,
    );
  }

  protected override view(): TemplateResult {
    const comparison = this.#runs.value;
    const waiting = !inputKey(this.settings, this.files);
    return html`<div class="layout ${this.#dragging ? "over" : ""}" @dragover=${this.#drag} @dragleave=${this.#drag} @drop=${this.#drag}>
      ${this.shows("controls") ? this.#controls() : nothing}
      <div class="main">
        ${this.#input.status()}${this.#runs.status()}${this.#export.status()}
        ${waiting ? html`<p class="headline muted">Paste or drop ${this.settings.split === "none" ? "both sides’ sets" : "your sets"} to begin. They stay in this browser.</p>` : nothing}
        ${comparison && !waiting ? html`<div class="results-area ${this.#isShown(comparison) ? "" : "stale"}">${this.#comparison(comparison)}</div>` : nothing}
      </div>
    </div>`;
  }

  get #hasInput(): boolean {
    const { value, busy, error, cancelled } = this.#input;
    return Boolean(value && !busy && !error && !cancelled && inputKey(this.settings, this.files));
  }

  /** Whether a comparison answers the present settings. */
  #isShown({ input, settings }: Comparison): boolean {
    return (
      this.#hasInput &&
      input.name === this.#input.value?.name &&
      RUN_SETTINGS.every((name) => settings[name] === this.settings[name])
    );
  }

  #controls(): TemplateResult {
    const { controls, settings } = this;
    const drawn = sourceOf(settings) === "workload" || settings.split === "random";
    return html`<div class="side" part="controls">
      ${this.#sources.view()}
      ${predicateControls(controls, settings)}
      ${
        this.shows("options")
          ? html`<details><summary>More options</summary><div class="stack">
              ${optionControls(controls, settings)}
              ${controls.toggle("starve", "Starve the sketches, to watch them fail")}
              ${settings.predicate === "equal" ? controls.slider("rounds", "Most rounds (0: any)", { max: 16 }) : nothing}
              ${controls.input("delta", html`<span>Sketch’s chance of error, <var>δ</var></span>`)}
              ${controls.input("seed", "Alice’s seed")}
              ${drawn ? controls.reseed("draw", "Draw new sets") : nothing}
            </div></details>`
          : nothing
      }
    </div>`;
  }

  #comparison(comparison: Comparison): TemplateResult {
    const { protocol, step: stepSetting } = this.settings;
    const attempt = chosen(comparison, protocol);
    const { run } = attempt;
    const { named } = comparison.input;
    const step = run && stepSetting >= 0 ? Math.min(stepSetting, run.messages.length) : undefined;
    const small = isSmall(comparison.input) && this.shows("grid");
    const choosable = !this.locks("protocol") && this.shows("messages") && comparison.attempts.length > 1;
    const pick = choosable ? (name: string): void => this.set({ protocol: name }) : undefined;
    const misnamed =
      attempt.name !== protocol.toLowerCase() && protocol !== "auto" && this.#isShown(comparison);
    const names = comparison.attempts.map(({ name }) => name).join(", ");
    return html`${misnamed ? html`<p class="notice error" role="alert">The protocol “${protocol}” cannot compute this join. Use one of ${names}.</p>` : nothing}
      ${this.shows("headline") ? headline(comparison, attempt, () => this.#runs.restart()) : nothing}
      ${[...(named?.hints ?? []), ...(sourceOf(this.settings) === "own" ? [] : (named?.doubts ?? []))].map((hint) => html`<p class="notice doubt">${hint}</p>`)}
      ${small ? this.#grids(comparison, run, step) : nothing}
      <div class="panels">
        ${
          this.shows("chart")
            ? html`<div class="stack">${figure(bitsChart(comparison, attempt, pick))}
                ${pick ? html`<p class="hint">Choose a protocol to follow its messages.</p>` : nothing}
                ${named?.split ? html`<p class="hint">${SPLIT_NOTES[named.split]}</p>` : nothing}</div>`
            : nothing
        }
        ${run && this.shows("messages") ? this.#messages(comparison, attempt, run, step) : nothing}
        ${run && run.list.length > 0 && this.shows("results") ? this.#results(comparison, run) : nothing}
      </div>`;
  }

  #grids(comparison: Comparison, run: Joined | undefined, step: number | undefined): TemplateResult {
    const flip = (side: Side, set: number, item: number): void =>
      this.set({ flips: withFlip(this.settings.flips, side, set, item) });
    // The boxes follow a click at once, ahead of the run.
    const source = this.#input.value;
    const input =
      source?.name === comparison.input.name ? flipped(source, this.settings.flips) : comparison.input;
    return html`<div class="grids" part="grid">${setsGrid(input, this.locks("grid") ? undefined : flip)}
      ${run ? resultGrid(comparison, run, step ?? run.messages.length) : nothing}</div>`;
  }

  #messages(
    comparison: Comparison,
    { name, idea }: Attempt,
    run: Joined,
    step: number | undefined,
  ): TemplateResult {
    const download = async (): Promise<void> =>
      save(this, `transcript-${name}.json`, await transcriptFile(comparison, name, run), "application/json");
    return html`<div class="stack conversation">
      <div><div class="figure-head"><span class="heading">The messages of ${name}</span>
        <button class="quiet tools" aria-label="Download the transcript as JSON" @click=${download}>JSON</button></div>
        <p class="hint">${idea}</p></div>
      ${this.#stepper.view(step ?? run.messages.length, run.messages.length, "Messages sent")}
      ${conversation(run, step, (next) => this.set({ step: next }))}
      ${report(run) ? html`<p class="hint">${report(run)}</p>` : nothing}
    </div>`;
  }

  #results(comparison: Comparison, run: Joined): TemplateResult {
    const listed = run.list.length / (comparison.settings.predicate === "natural" ? 3 : 2);
    return html`<div class="stack" part="results">
      <div class="figure-head"><span class="heading">${listed < run.count ? `The first ${count(listed)} results` : "The results"}</span>
        <button class="quiet tools" aria-label="Download all results as CSV" @click=${() => this.#export.restart()}>CSV</button></div>
      ${resultsTable(comparison, run)}
      ${comparison.settings.deliver === "split" ? html`<p class="hint">Each is known to one party. Gathering them here is off the meter.</p>` : nothing}
    </div>`;
  }

  #announce(comparison: Comparison): void {
    const { attempts, truth } = comparison;
    const { name, run } = chosen(comparison, this.settings.protocol);
    this.emit("result", {
      protocol: name,
      count: run?.count,
      bits: run?.bits,
      rounds: run?.rounds,
      correct: Boolean(run && truth && agrees(run, truth)),
      bitsByProtocol: Object.fromEntries(attempts.map((attempt) => [attempt.name, attempt.run?.bits])),
    });
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files") || !this.#sources.offered) return;
    event.preventDefault();
    this.#dragging = event.type === "dragover";
    this.requestUpdate();
    if (event.type === "drop") this.openFiles([...event.dataTransfer.files]);
  }
}

define("setjoin-run", RunWidget);
