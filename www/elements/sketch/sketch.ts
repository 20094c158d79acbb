/** `<setjoin-sketch>`: edit a vector, and watch its sketches and what can be recovered from them. */
import { css, html, nothing, type TemplateResult } from "lit";
import { ALICE, BOB, INK } from "../../charts/colors.ts";
import { figure } from "../../charts/figure.ts";
import { count, plural, rounded } from "../../charts/format.ts";
import { workers } from "../../engine/workers.ts";
import type { Inspection } from "../../generated/core.js";
import { define } from "../shared/define.ts";
import { Job } from "../shared/job.ts";
import { choice, flag, seed, whole } from "../shared/settings.ts";
import { Stepper } from "../shared/stepper.ts";
import { Widget } from "../shared/widget.ts";
import { barsChart, descentChart, gridChart, levelsMargin, SKETCH, votesMargin } from "./charts.ts";
import { type Bars, LENGTH, signed, textOf, valuesOf, vector } from "./vector.ts";

const DEPTH = Math.log2(LENGTH);
const STARVED = { rows: 1, buckets: 3, width: 1 };

const schema = {
  view: choice("count", ["count", "sum", "dyadic", "l0"]),
  x: vector("5:6 18:3 27:8"),
  y: vector("11:4 18:2"),
  coordinate: whole(18, 0, LENGTH - 1),
  rows: whole(7, 1, 9),
  buckets: whole(16, 1, 24),
  width: whole(16, 1, 32),
  extra: whole(300, 0, 100_000),
  starve: flag(false),
  step: whole(DEPTH, 0, DEPTH),
  seed: seed(),
};

/** An inspection, with the sizes that it was made for. */
type Seen = Inspection & typeof STARVED & { extra: number };

class Sketch extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [Widget.styles, css`.surface { cursor: crosshair; touch-action: none; }`];

  #hovered?: number;
  readonly #stepper = new Stepper(this, (step) => this.set({ step }));
  readonly #job: Job<Seen> = new Job(
    this,
    () => [JSON.stringify({ ...this.settings, coordinate: 0, step: 0 })],
    async (signal) => {
      const { view, x, y, extra, starve, seed } = this.settings;
      const { rows, buckets, width } = starve ? STARVED : this.settings;
      const bytes = (text: string): Uint8Array => Uint8Array.from(valuesOf(text));
      const seen = await workers.call(
        "inspectSketches",
        [bytes(x), bytes(view === "sum" ? y : ""), rows, buckets, width, extra, BigInt(seed)],
        signal,
      );
      this.emit("result", seen);
      return { ...seen, rows, buckets, width, extra };
    },
  );

  get #chosen(): number {
    return this.#hovered ?? this.settings.coordinate;
  }

  protected override view(): TemplateResult {
    const seen = this.#job.value;
    const views = { count: this.#count, sum: this.#sum, dyadic: this.#dyadic, l0: this.#l0 };
    return html`<div class="layout">${this.shows("controls") ? this.#side() : nothing}
      <div class="main">${this.#job.status()}${seen && views[this.settings.view].call(this, seen)}</div></div>`;
  }

  #side(): TemplateResult {
    const { controls } = this;
    const { view, starve } = this.settings;
    const sizes =
      view === "l0"
        ? controls.slider("width", "Buckets a level")
        : [controls.slider("rows", "Rows"), controls.slider("buckets", "Buckets a row")];
    return html`<div class="side" part="controls">
      ${controls.segmented("view", "Show", [
        ["count", "Cells"],
        ["sum", "Sum"],
        ["dyadic", "Descent"],
        ["l0", "ℓ₀"],
      ])}
      ${controls.input("x", html`<span>Vector <var>x</var>, as coordinate:value</span>`)}
      ${view === "sum" ? controls.input("y", html`<span>Vector <var>y</var></span>`) : nothing}
      ${view === "l0" ? controls.slider("extra", "Further non-zeros", { min: 1, log: true }) : nothing}
      ${controls.toggle("starve", `Starve it: ${view === "l0" ? "one bucket a level" : "one row of three buckets"}`)}
      ${starve ? nothing : sizes}
      ${controls.reseed("seed", "New hash functions")}
      ${this.locks("x") ? nothing : html`<p class="hint">Drag the bars to edit the vector, or use the arrow keys. Point at a coordinate to follow it.</p>`}
    </div>`;
  }

  #count(seen: Seen): TemplateResult {
    const reached = seen.votes[this.#chosen] ?? [];
    const grid = { ...seen, color: SKETCH, reached, margin: votesMargin(reached) };
    return html`${verdict(seen.medians, seen.sum, seen.mediansExact)}
      <div class="stack">${figure(gridChart("The vector and its Count-Sketch", grid, this.#editable("x", INK)))}
        <p>Coordinate ${this.#chosen} goes into one bucket a row, with a sign. Undoing the signs gives the votes
          ${reached.map(({ value }) => signed(value)).join(", ")}, whose median is <b>${signed(seen.medians[this.#chosen] ?? 0)}</b>.</p></div>
      ${this.#recovered("Recovered from the cells alone", seen.medians, seen)}
      <p class="hint">At this toy size the sketch has ${plural(seen.cells.length, "cell")} for ${LENGTH} coordinates. For a million coordinates with as many
        non-zeros, ${count(seen.cellsAtScale)} cells are enough 99 times in 100.</p>`;
  }

  #sum(seen: Seen): TemplateResult {
    const grid = (title: string, cells: number[], color: string, bars?: Bars): TemplateResult =>
      figure(
        gridChart(
          title,
          { cells, buckets: seen.buckets, color, reached: seen.votes[this.#chosen] ?? [], rowHeight: 25 },
          bars,
        ),
      );
    return html`<p class="headline" role="status">The two sketches ${seen.linear ? "add" : "do not add"} up to the sketch of <var>x</var> + <var>y</var></p>
      <div class="columns">
        ${grid("Alice's x and its sketch", seen.xCells, ALICE, this.#editable("x", ALICE))}
        ${grid("Bob's y and its sketch", seen.yCells, BOB, this.#editable("y", BOB))}
      </div>
      <div class="columns">
        ${grid("The sketches, added cell by cell", seen.cells, SKETCH)}
        <div class="stack">${this.#recovered("x + y, recovered from that", seen.medians, seen)}
          ${verdict(seen.medians, seen.sum, seen.mediansExact, "")}</div>
      </div>`;
  }

  #dyadic(seen: Seen): TemplateResult {
    const { step } = this.settings;
    const probes = seen.descent.slice(0, step + 1).flat();
    const guesses = probes.filter((probe) => !probe.solved).length;
    return html`${verdict(seen.descended, seen.sum, seen.descentsExact)}
      <div class="stack">${figure(descentChart(seen, step, this.#editable("x", INK)))}
        ${this.shows("step") ? this.#stepper.view(step, DEPTH, "Level") : nothing}
        <p>Each level has a Count-Sketch of its intervals' sums. An interval that sums to 0 is never opened, so the descent has read
          <b>${probes.length}</b> of ${2 * LENGTH - 1} intervals${step < DEPTH ? " so far" : ""}.
          ${guesses ? html`<span class="bad">The dashed ${guesses === 1 ? "one" : guesses} had no bucket to ${guesses === 1 ? "itself" : "themselves"}, and had to be guessed.</span>` : nothing}</p></div>
      ${this.#recovered("Recovered by the descent", seen.descended, seen)}`;
  }

  #l0({ sum, extra, estimate, width, l0Cells, l0Places }: Seen): TemplateResult {
    const truth = sum.filter(Boolean).length + extra;
    const error = Math.round((100 * Math.abs(estimate - truth)) / (truth || 1));
    const reached = [{ cell: l0Places[this.#chosen] ?? 0 }];
    const grid = {
      cells: l0Cells,
      buckets: width,
      color: SKETCH,
      reached,
      margin: levelsMargin(l0Cells.length / width),
      rowHeight: 19,
    };
    return html`<div role="status"><p class="headline">About ${rounded(estimate)} non-zeros</p>
        <p class="muted">The truth is ${count(truth)}${extra ? `, with ${count(extra)} beyond the coordinates shown` : ""}, so this is ${error}% off.</p></div>
      <div class="stack">${figure(gridChart("The vector and its ℓ₀ sketch", grid, this.#editable("x", INK)))}
        <p>Each coordinate is added to one cell, and each level takes half as many as the one above. Twice the non-zeros fill about one more level,
          so the estimate needs only which cells are empty.</p></div>`;
  }

  #recovered(title: string, values: number[], { sum }: Seen): unknown {
    const bars = { name: title, values, color: SKETCH, chosen: this.#chosen, truth: sum };
    return this.shows("recovered") ? figure(barsChart(title, bars)) : nothing;
  }

  #editable(name: "x" | "y", color: string): Bars {
    const values = valuesOf(this.settings[name]);
    const hover = (coordinate?: number): void => {
      if (this.#hovered !== coordinate) this.requestUpdate();
      this.#hovered = coordinate;
    };
    const choose = (coordinate: number, value?: number): void => {
      hover();
      const edited =
        value === undefined || this.locks(name)
          ? {}
          : { [name]: textOf(valuesOf(this.settings[name]).with(coordinate, value)) };
      this.set({ coordinate, ...edited });
    };
    return {
      name,
      values,
      color,
      chosen: this.#chosen,
      editor: { current: this.settings.coordinate, choose, hover },
    };
  }
}

function verdict(found: number[], truth: number[], exact: number, style = "headline"): TemplateResult {
  const wrong = found.filter((value, at) => value !== truth[at]).length;
  return html`<div role="status">
    <p class="${style} ${wrong ? "bad" : "good"}">${wrong ? `Recovery fails at ${plural(wrong, "coordinate")}` : "Recovered exactly"}</p>
    <p class="muted">Recovery is exact with ${exact} of 100 other choices of hash functions.</p></div>`;
}

define("setjoin-sketch", Sketch);
