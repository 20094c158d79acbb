/** `<setjoin-automaton>`: a stream automaton's run, the adversary that fools it, and the map of known bounds. */
import { css, html, nothing, type TemplateResult } from "lit";
import { figure } from "../../charts/figure.ts";
import { count, plural } from "../../charts/format.ts";
import type { Attack, Splice, Trace } from "../../generated/core.js";
import { define } from "../shared/define.ts";
import { Job, sentence } from "../shared/job.ts";
import { Stepper } from "../shared/stepper.ts";
import { type OwnFiles, Widget } from "../shared/widget.ts";
import { board, comparedBy, matches } from "./board.ts";
import { CATALOGUE } from "./catalogue.ts";
import { type Mapped, mapChart, mapNote, readOut } from "./map.ts";
import { narrate, spliceChart } from "./splice.ts";
import { frameAt, type Stream } from "./tape.ts";
import { compute, type Outcome, type Settings, schema, theoremFor } from "./work.ts";

const styles = css`
  :host { --compared: light-dark(#a8cfc3, #2f6557); }
  .moving { transition: transform 0.18s, opacity 0.18s; }
  .caption { min-height: 2.9em; }
  @container (max-width: 480px) { .caption { min-height: 4.4em; } }
  .stepper { position: sticky; top: 0; z-index: 1; padding: 6px 0; background: var(--paper); }
  .main { gap: 16px; }
  .field > .mono { font-size: 13px; }
  code { padding: 2px 7px; border-radius: 5px; background: var(--wash); border: 1px solid var(--line); box-decoration-break: clone; }
`;

class Automaton extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [Widget.styles, styles];

  readonly #job: Job<Outcome> = new Job(
    this,
    () => Object.values({ ...this.settings, step: 0, probe: 0 }),
    async (signal) => {
      this.#stepper.pause();
      const outcome = await compute(this.settings, signal);
      if (!signal.aborted) this.emit("result", resultOf(outcome));
      return outcome;
    },
  );

  readonly #stepper: Stepper = new Stepper(
    this,
    (step) => this.set({ step }),
    () => Math.max(40, Math.min(500, 20_000 / (this.#job.value?.run?.frames.length ?? 1))),
  );

  /** A new scenario starts from its first step, and asking for random streams drops the typed ones. */
  override set(changes: Partial<Settings>, files?: OwnFiles): void {
    const redrawn = ["n", "seed", "input"].some((name) => name in changes);
    super.set({ step: 0, ...(redrawn && { s: "", t: "" }), ...changes }, files);
  }

  protected override view(): TemplateResult {
    const { run, attack, honest, map } = (!this.#job.error && this.#job.value) || {};
    const splice = attack?.counterexample?.splice;
    return html`<div class="layout">
      ${this.#panel("controls", () => html`<div class="side" part="controls">${this.#side()}</div>`)}
      <div class="main">
        ${this.#job.status()}
        ${this.settings.view === "run" ? this.#streamBoxes(run) : nothing}
        <div class="stack ${this.#job.busy || this.#job.cancelled ? "stale" : ""}">
          ${attack ? this.#panel("summary", () => attackSummary(attack, run)) : nothing}
          ${run && splice && honest ? this.#splice(run, splice, honest, attack) : run ? this.#run(run) : nothing}
          ${map ? this.#map(map) : nothing}
        </div>
      </div>
    </div>`;
  }

  #side(): unknown[] {
    const { controls, settings } = this;
    const views = controls.segmented("view", "Show", [
      ["run", "A run"],
      ["adversary", "Adversary"],
      ["map", "Map"],
    ]);
    if (settings.view === "map") {
      return [
        views,
        controls.slider("size", html`Length, <var>n</var>`, { min: 10, max: 1e12, log: true }),
        controls.slider("backward", "Backward heads", { max: 8 }),
        controls.slider("probe", "Forward heads", {
          max: 4 * Math.ceil(Math.sqrt(settings.size)),
          log: true,
        }),
      ];
    }
    const entry = CATALOGUE[settings.automaton];
    const menu = Object.entries(CATALOGUE).map(([name, { title }]): [string, string] => [name, title]);
    const typed = settings.view === "run" && (settings.s || settings.t);
    return [
      views,
      controls.select("automaton", "Automaton", menu),
      html`<p class="hint">${entry?.summary}</p>`,
      entry?.dial ? controls.slider(entry.dial[0], entry.dial[1], { max: entry.dial[2] }) : nothing,
      typed ? nothing : controls.slider("n", html`Length, <var>n</var>`, { max: 36 }),
      settings.view === "adversary"
        ? controls.slider("runs", "Most inputs to try", { log: true })
        : typed
          ? nothing
          : controls.segmented("input", "Random streams", [
              ["disjoint", "Disjoint"],
              ["match", "One match"],
            ]),
      controls.reseed("seed", settings.view === "run" ? "Draw random streams" : "Search again"),
    ];
  }

  /** The boxes show the random streams too, so editing one keeps the other as it stands. */
  #streamBoxes(run?: Trace): unknown {
    const { s, t } = this.settings;
    const shown = s || t ? { s, t } : { s: run?.streams.s.join(" "), t: run?.streams.t.join(" ") };
    const box = (name: Stream): unknown =>
      this.#panel(
        name,
        () => html`<label class="field">Stream ${name.toUpperCase()}<input type="text" class="mono" spellcheck="false"
          autocomplete="off" autocapitalize="off" .value=${shown[name] ?? ""} name=${name} ?disabled=${this.locks(name)}
          @change=${(event: Event) => this.set({ ...shown, [name]: (event.target as HTMLInputElement).value })}></label>`,
      );
    return this.shows("s") || this.shows("t")
      ? this.#panel("controls", () => html`<div class="columns">${box("s")}${box("t")}</div>`)
      : nothing;
  }

  #run(run: Trace): TemplateResult {
    const step = this.#step(run);
    const { state, statesUsed } = frameAt(run, step);
    const progress = html`${plural(statesUsed, "state")} used · ${count(comparedBy(run, step).length)} of
      ${plural(run.streams.s.length ** 2, "pair")} compared`;
    return html`${this.#steps(run)}
      <div class="row"><span>State <code>${state}</code></span><span class="muted">${progress}</span></div>
      ${this.#panel("board", () => figure(board(run, step)))}
      ${this.#panel("summary", () => html`<p class="caption" role="status">${step === run.frames.length - 1 ? verdictOf(run) : html`<span class="muted">${truthOf(run)} Will the automaton say so?</span>`}</p>`)}`;
  }

  #splice(run: Trace, splice: Splice, honest: Trace[], attack?: Attack): TemplateResult {
    const step = this.#step(run);
    const proof = { blocks: attack?.layout?.blocks ?? [], unchecked: splice.block };
    return html`${this.#steps(run)}
      ${this.#panel("stepper", () => html`<p class="caption muted" role="status">${narrate(splice, run, step)}</p>`)}
      <div class="columns">
        ${this.#panel("board", () => figure(board(run, step, proof)))}
        ${this.#panel("splice", () => figure(spliceChart(splice, [...honest, run], step)))}
      </div>`;
  }

  #map(map: Mapped): TemplateResult {
    const { probe } = this.settings;
    return html`${this.#panel("summary", () => html`<p class="headline" role="status">${readOut(map, probe)}</p>`)}
      ${figure(mapChart(map, probe))}<p class="hint">${mapNote(map)}</p>`;
  }

  #step(run: Trace): number {
    return Math.min(this.settings.step, run.frames.length - 1);
  }

  #steps(run: Trace): unknown {
    return this.#panel("stepper", () => this.#stepper.view(this.#step(run), run.frames.length - 1));
  }

  #panel(name: string, content: () => unknown): unknown {
    return this.shows(name) ? content() : nothing;
  }
}

function truthOf(run: Trace): string {
  const [first] = matches(run);
  return first ? `Both streams hold ${run.streams.s[first[0]]}.` : "The streams are disjoint.";
}

function verdictOf(run: Trace): TemplateResult {
  const right = run.verdict === (run.disjoint ? "accept" : "reject");
  const verb = { accept: "accepts", reject: "rejects", endless: "never stops" }[run.verdict];
  return html`${truthOf(run)} <b class=${right ? "good" : "bad"}>It ${verb}, which is ${right ? "right" : "wrong"}.</b>`;
}

function attackSummary({ runs, layout, obstacle, counterexample }: Attack, run?: Trace): TemplateResult {
  const aside = obstacle
    ? html`<p class="muted">${sentence(obstacle)} Only random inputs were tried.</p>`
    : nothing;
  if (!counterexample || !run) {
    return html`<p class="headline">Nothing found in ${plural(runs, "run")}.</p>
      <p>That is all it means: the automaton may be right, or wrong on an input that was not tried.</p>${aside}`;
  }
  const { method, splice } = counterexample;
  const { s = 0, size = 0 } = splice?.block ?? {};
  const how = {
    splice: `${theoremFor(run.heads.backward)} cuts the indices into ${layout?.blocks.length} blocks. The block of
      ${size > 1 ? `indices ${s + 1} to ${s + size}` : `index ${s + 1}`} is never read on both streams at once, and two disjoint inputs
      that differ only there look alike once a head has left it. Take S from one and T from the other: they share a symbol, and are accepted.`,
    direct: "It failed on one of the proof’s disjoint inputs, so there was nothing to splice.",
    random: "No splice turned up, but this random input gets the wrong answer.",
  }[method];
  return html`<p class="headline">Fooled in ${plural(runs, "run")}.</p><p>${how}</p>${aside}`;
}

function resultOf({ run, attack, map }: Outcome): unknown {
  if (attack) return { runs: attack.runs, counterexample: attack.counterexample };
  if (!run) return map?.bounds;
  const steps = run.frames.length - 1;
  return { verdict: run.verdict, disjoint: run.disjoint, steps, states: frameAt(run, steps).statesUsed };
}

define("setjoin-automaton", Automaton);
