/** `<setjoin-estimate>`: one estimate message by message, its spread over many seeds, and its cost against ε. */
import { css, html, nothing, type TemplateResult } from "lit";
import { figure } from "../../charts/figure.ts";
import { bits, count, plural } from "../../charts/format.ts";
import { type Estimated, runEstimate } from "../../engine/estimating.ts";
import { workers } from "../../engine/workers.ts";
import type { Estimator, WireMessage } from "../../generated/core.js";
import { querySchema } from "../query/query.ts";
import { define } from "../shared/define.ts";
import { Job, sentence } from "../shared/job.ts";
import { choice, real, seed, whole } from "../shared/settings.ts";
import { Widget } from "../shared/widget.ts";
import { type Costs, costChart, ESTIMATORS, measureCosts } from "./costs.ts";
import { histogram } from "./histogram.ts";
import { Input, inputWith } from "./input.ts";
import { explain, percent, verdict } from "./words.ts";

const schema = {
  ...inputWith({ workload: "uniform", m: 10_000, n: 64, s: 6 }),
  protocol: choice("two-round", ESTIMATORS),
  epsilon: real(0.1, 0.0001, 0.99),
  delta: real(0.05, 1e-12, 0.99),
  coding: querySchema.coding,
  seeds: whole(200, 1, 10_000),
  seed: seed(),
};

interface Trials {
  truth: number;
  epsilon: number;
  delta: number;
  protocol: Estimator;
  first: Estimated;
  /** The first seed's run with the fall-back on, if it made an exact count. */
  fallback?: Estimated;
  /** Each seed's error, as a fraction of the truth. */
  errors: number[];
}

const NAMES = ["Alice", "Bob"];

class EstimateWidget extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [
    Widget.styles,
    css`
      .message { display: grid; gap: 2px; padding-left: 10px; border-left: 3px solid var(--alice); align-content: start; }
      .message.from-1 { border-color: var(--bob); }
    `,
  ];

  readonly #input = new Input(this, this.controls);

  readonly #costs: Job<Costs> = new Job(
    this,
    () => {
      const { delta, coding, seed } = this.settings;
      return this.shows("cost") ? this.#input.with(delta, coding, seed) : undefined;
    },
    (signal) => {
      const { delta, coding, seed } = this.settings;
      return measureCosts(this.#input.lists, { delta, coding }, BigInt(seed), signal);
    },
  );

  readonly #trials: Job<Trials> = new Job(
    this,
    () => {
      const { protocol, epsilon, delta, coding, seeds, seed } = this.settings;
      return this.#input.with(protocol, epsilon, delta, coding, seeds, seed, this.shows("histogram"));
    },
    (signal, publish) => this.#runTrials(signal, publish),
  );

  async #runTrials(signal: AbortSignal, publish: (trials: Trials) => void): Promise<Trials> {
    const { protocol, epsilon, delta, coding, seed } = this.settings;
    const seeds = this.shows("histogram") ? this.settings.seeds : 1;
    const { lists } = this.#input;
    const run = (offset: number, fallback = false): Promise<Estimated> => {
      const coins = BigInt.asUintN(64, BigInt(seed) + BigInt(offset));
      return runEstimate(workers, lists, { protocol, epsilon, delta, coding, fallback }, coins, { signal });
    };
    const { truth } = lists;
    const trials: Trials = { truth, epsilon, delta, protocol, first: await run(0), errors: [] };
    const free = protocol === "two-round" ? await run(0, true) : undefined;
    if (free && free.report.protocol !== protocol) trials.fallback = free;
    for (let offset = 0; offset < seeds; offset++) {
      const { estimate } = offset === 0 ? trials.first : await run(offset);
      trials.errors.push((estimate - truth) / Math.max(truth, 1));
      this.#trials.progress = {
        label: `Seed ${count(offset + 1)} of ${count(seeds)}`,
        fraction: offset / seeds,
      };
      if (offset % 4 === 0) publish(trials);
    }
    const { estimate, bits } = trials.first;
    this.emit("result", { estimate, bits, count: truth, errors: trials.errors });
    return trials;
  }

  protected override view(): TemplateResult {
    const input = this.#input;
    const shown = [this.#trials, this.#costs].find((job) => job.busy || job.error || job.cancelled);
    const trials = input.missing || this.#trials.error ? undefined : this.#trials.value;
    const costs = input.missing || !this.shows("cost") ? undefined : this.#costs.value;
    return html`<div class="layout">
      ${this.shows("controls") ? this.#controls() : nothing}
      <div class="main">
        ${input.status()}${shown?.status()}
        ${trials ? this.#firstRun(trials) : nothing}
        ${trials && this.shows("histogram") ? this.#spread(trials) : nothing}
        ${costs ? this.#cost(costs) : nothing}
      </div>
    </div>`;
  }

  #controls(): TemplateResult {
    const { controls } = this;
    return html`<div class="side" part="controls">
      ${controls.segmented("protocol", "Protocol")}
      ${controls.slider("epsilon", html`Error allowed, <var>ε</var>`, { min: 0.01, max: 0.5, log: true })}
      ${controls.slider("delta", html`Chance of more, <var>δ</var>`, { min: 0.001, max: 0.5, log: true })}
      ${controls.slider("seeds", "Seeds to try", { max: 1000, log: true })}
      ${controls.reseed("seed", "Toss new coins")}
      ${this.#input.controls()}
    </div>`;
  }

  #firstRun({ first, fallback, truth }: Trials): TemplateResult {
    const informed = NAMES[first.outputs.findIndex(({ estimate }) => estimate !== undefined)];
    const facts = first.report.facts
      .filter(({ value }) => value > 0)
      .map(({ name, value }) => `${name}: ${count(value)}`);
    return html`<div class="stack">
      <p class="headline">${first.exact ? "" : "About "}${plural(Math.round(first.estimate), "pair")}, for ${bits(first.bits)}</p>
      <p class="muted">${informed}’s estimate is ${verdict(first.estimate, truth)}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}.</p>
      ${this.shows("messages") ? html`<div class="columns">${first.messages.map(messageView)}</div>` : nothing}
      ${
        fallback
          ? html`<p class="notice">Here an exact count looks cheaper, so by default the parties make that instead:
              ${fallback.report.protocol} takes ${bits(fallback.bits)}. The charts run with that fall-back off.</p>`
          : nothing
      }
    </div>`;
  }

  #spread({ errors, epsilon, delta, protocol }: Trials): TemplateResult {
    const within = errors.filter((error) => Math.abs(error) <= epsilon).length;
    return html`<div class="stack">${figure(histogram(errors, epsilon, protocol))}
      <p class="hint"><b>${count(within)} of ${count(errors.length)}</b> estimates are within ±${percent(epsilon)}.
        On the hardest input, ${percent(delta)} may miss; most inputs are easier. Each seed is a real run.</p></div>`;
  }

  #cost(costs: Costs): TemplateResult {
    const free = this.shows("controls") && !this.locks("protocol") && !this.locks("epsilon");
    const pick = (protocol: Estimator, epsilon: number): void => this.set({ protocol, epsilon });
    return html`<div class="stack ${this.#costs.busy ? "stale" : ""}">${figure(costChart(costs, free ? pick : undefined))}
      <p class="hint">Dashed lines are the shapes of the lower bounds: their constants are unknown, so only the slopes mean anything.
        A curve flattens once its sketch has a cell for nearly every set that holds an item.
        ${costs.refusal ? `Some points are missing. ${sentence(costs.refusal)}` : ""}</p></div>`;
  }
}

function messageView(message: WireMessage): TemplateResult {
  const [from = "", to = ""] = [NAMES[message.from], NAMES[message.to]];
  const fields = message.fields.map((field) => `${field.name} ${count(field.bits)}`);
  return html`<div class="message from-${message.from}">
    <p><b class=${from.toLowerCase()}>${from} → ${to}</b> · ${message.label} · <b>${bits(message.bits)}</b></p>
    <p class="hint">${explain(message, from, to)} Bits: ${fields.join(", ")}.</p>
  </div>`;
}

define("setjoin-estimate", EstimateWidget);
