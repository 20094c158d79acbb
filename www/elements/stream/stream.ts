/** `<setjoin-stream>`: sets arrive one at a time, with the estimate beside the truth and the memory in use. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Chart } from "../../charts/chart.ts";
import { GOOD, MUTED, protocolColor } from "../../charts/colors.ts";
import { figure } from "../../charts/figure.ts";
import { compact, count, plural } from "../../charts/format.ts";
import { type Plot, type Point, plot } from "../../charts/plot.ts";
import { workers } from "../../engine/workers.ts";
import type { Moment } from "../../generated/core.js";
import { Input, inputWith } from "../estimate/input.ts";
import { verdict } from "../estimate/words.ts";
import { define } from "../shared/define.ts";
import { Job } from "../shared/job.ts";
import { choice, real, seed, whole } from "../shared/settings.ts";
import { Stepper } from "../shared/stepper.ts";
import { Widget } from "../shared/widget.ts";

const STEPS = 100;

const schema = {
  ...inputWith({ workload: "uniform", m: 10_000, n: 64, s: 4 }),
  order: choice("mixed", ["mixed", "alice-first", "bob-first"]),
  epsilon: real(0.1, 0.0001, 0.99),
  delta: real(0.05, 1e-12, 0.99),
  seed: seed(),
  step: whole(STEPS, 0, STEPS),
};

interface Replay {
  epsilon: number;
  moments: Moment[];
}

class StreamWidget extends Widget<typeof schema> {
  static override schema = schema;

  readonly #input = new Input(this, this.controls);
  readonly #stepper = new Stepper(
    this,
    (step) => this.set({ step }),
    () => 70,
  );

  readonly #replay: Job<Replay> = new Job(
    this,
    () => {
      const { order, epsilon, delta, seed } = this.settings;
      return this.#input.with(order, epsilon, delta, seed);
    },
    async (signal) => {
      const { order, epsilon, delta, seed } = this.settings;
      const { alice, bob } = this.#input.lists;
      const moments = await workers.call(
        "replayStream",
        [alice, bob, { epsilon, delta }, order, STEPS, BigInt(seed)],
        signal,
      );
      this.emit("result", { moments });
      return { epsilon, moments };
    },
  );

  protected override view(): TemplateResult {
    const { controls } = this;
    const input = this.#input;
    const replay = input.missing || this.#replay.error ? undefined : this.#replay.value;
    const orders: [string, string][] = [
      ["mixed", "mixed"],
      ["alice-first", "Alice first"],
      ["bob-first", "Bob first"],
    ];
    const side = html`<div class="side" part="controls">
      ${controls.segmented("order", "Order of arrival", orders)}
      ${controls.slider("epsilon", html`Error allowed, <var>ε</var>`, { min: 0.02, max: 0.5, log: true })}
      ${controls.reseed("seed", "Toss new coins")}
      ${this.#input.controls()}
    </div>`;
    return html`<div class="layout">
      ${this.shows("controls") ? side : nothing}
      <div class="main">${input.status()}${this.#replay.status()}${replay ? this.#player(replay) : nothing}</div>
    </div>`;
  }

  #player(replay: Replay): TemplateResult {
    const last = replay.moments.length - 1;
    const step = Math.min(this.settings.step, last);
    const now = replay.moments[step] as Moment;
    return html`<div class="stack">
        <p class="headline">About ${plural(Math.round(now.estimate), "pair")}, in ${bytes(now.bytes)}</p>
        <p class="muted">After <span class="alice">${count(now.alice)} of Alice’s</span> sets and
          <span class="bob">${count(now.bob)} of Bob’s</span>, the estimate is ${verdict(now.estimate, now.truth)}.</p>
        ${this.shows("stepper") ? this.#stepper.view(step, last, "Moment") : nothing}
      </div>
      ${this.shows("pairs") ? figure(pairsChart(replay, step)) : nothing}
      ${this.shows("memory") ? figure(memoryChart(replay, step)) : nothing}`;
  }
}

function pairsChart({ moments, epsilon }: Replay, step: number): Chart {
  const end = moments.at(-1) as Moment;
  const band = (point: Point): Point => ({
    ...point,
    low: point.y * (1 - epsilon),
    high: point.y * (1 + epsilon),
  });
  return plot({
    ...timeline(moments, step),
    title: "Pairs so far",
    y: { label: "pairs", include: [0, end.estimate, end.truth * (1 + epsilon)] },
    series: [
      { name: "truth, ±ε", color: GOOD, style: "line", points: trace(moments, step, "truth").map(band) },
      {
        name: "estimate",
        color: protocolColor("one-way"),
        style: "line",
        points: trace(moments, step, "estimate"),
      },
    ],
    height: 190,
  });
}

function memoryChart({ moments }: Replay, step: number): Chart {
  return plot({
    ...timeline(moments, step),
    title: "Memory in use",
    y: { label: "bytes", include: [0, moments.at(-1)?.setBytes ?? 0] },
    series: [
      {
        name: "the sets, as 32-bit indices",
        color: protocolColor("ship"),
        style: "line",
        points: trace(moments, step, "setBytes"),
      },
      {
        name: "the sketches",
        color: protocolColor("one-way"),
        style: "line",
        points: trace(moments, step, "bytes"),
      },
    ],
    height: 110,
  });
}

/** The whole stream's axis, with a rule at the present. */
function timeline(moments: Moment[], step: number): Pick<Plot, "x" | "behind"> {
  const now = arrived(moments[step] as Moment);
  return {
    x: { label: "sets arrived", include: moments.map(arrived) },
    behind: (x, y) =>
      svg`<path d="M${x(now)},${y(y.domain[0])}V${y(y.domain[1])}" stroke=${MUTED} stroke-dasharray="2 3"/>`,
  };
}

function trace(moments: Moment[], step: number, measure: keyof Moment): Point[] {
  return moments.slice(0, step + 1).map((moment) => ({ x: arrived(moment), y: moment[measure] }));
}

function arrived({ alice, bob }: Moment): number {
  return alice + bob;
}

/** 126 kB */
function bytes(value: number): string {
  return compact(value).replace(/[kMG]?$/, (prefix) => (prefix ? ` ${prefix}B` : " bytes"));
}

define("setjoin-stream", StreamWidget);
