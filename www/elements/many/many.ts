/** `<setjoin-many>`: two to eight workers join their shares by summing sketches, with the bits on each link. */
import { html, nothing, type TemplateResult } from "lit";
import { type Bar, bars } from "../../charts/bars.ts";
import { protocolColor } from "../../charts/colors.ts";
import { figure } from "../../charts/figure.ts";
import { bits, count, plural, rounded } from "../../charts/format.ts";
import type { Conversation } from "../../engine/engine.ts";
import { runJoin } from "../../engine/joining.ts";
import { evenShares, runMany } from "../../engine/many.ts";
import { workers } from "../../engine/workers.ts";
import type { ManyOutcome, WireMessage } from "../../generated/core.js";
import { Input, inputWith } from "../estimate/input.ts";
import { explain } from "../estimate/words.ts";
import { querySchema } from "../query/query.ts";
import { define } from "../shared/define.ts";
import { Job } from "../shared/job.ts";
import { seed, whole } from "../shared/settings.ts";
import { Stepper } from "../shared/stepper.ts";
import { Widget } from "../shared/widget.ts";
import { links, network } from "./network.ts";

const schema = {
  ...inputWith({ workload: "needles", m: 60_000, n: 112, s: 32 }),
  parties: whole(4, 2, 8),
  coding: querySchema.coding,
  seed: seed(),
  step: whole(0, 0, 11),
};

interface Runs {
  truth: number;
  sketch: Conversation<ManyOutcome>;
  ship: Conversation<ManyOutcome>;
  /** The same sketches between Alice, with all of A, and Bob, with all of B. */
  twoParty: Conversation<unknown>;
}

class ManyWidget extends Widget<typeof schema> {
  static override schema = schema;

  readonly #input = new Input(this, this.controls);
  readonly #stepper = new Stepper(
    this,
    (step) => this.set({ step }),
    () => 3500,
  );

  readonly #runs: Job<Runs> = new Job(
    this,
    () => this.#input.with(this.settings.parties, this.settings.coding, this.settings.seed),
    async (signal) => {
      const { parties, coding } = this.settings;
      const { lists } = this.#input;
      const [shares, seed] = [evenShares(lists, parties), BigInt(this.settings.seed)];
      const sketch = await runMany(workers, lists, shares, { protocol: "sketch", coding }, seed, { signal });
      const ship = await runMany(workers, lists, shares, { protocol: "ship", coding }, seed, { signal });
      const twoParty = await runJoin(workers, lists, { protocol: "sketch", coding, fallback: false }, seed, {
        signal,
      });
      this.emit("result", { count: sketch.outputs[0]?.count, bits: sketch.bits, shipBits: ship.bits });
      return { truth: lists.truth, sketch, ship, twoParty };
    },
  );

  protected override view(): TemplateResult {
    const { controls } = this;
    const input = this.#input;
    const runs = input.missing || this.#runs.error ? undefined : this.#runs.value;
    const side = html`<div class="side" part="controls">
      ${controls.slider("parties", html`Parties, <var>t</var>`)}
      ${controls.reseed("seed", "Toss new coins")}
      ${this.#input.controls()}
    </div>`;
    return html`<div class="layout">
      ${this.shows("controls") ? side : nothing}
      <div class="main">${input.status()}${this.#runs.status()}
        ${runs ? summary(runs) : nothing}
        ${runs && this.shows("links") ? this.#links(runs) : nothing}
        ${runs && this.shows("totals") ? totals(runs) : nothing}
      </div>
    </div>`;
  }

  #links({ sketch, ship }: Runs): TemplateResult {
    const parties = sketch.outputs.length;
    const steps = byLabel(sketch.messages);
    const step = Math.min(this.settings.step, steps.length);
    const shown = steps[step - 1];
    const fullest = Math.max(
      ...[sketch, ship].flatMap(({ messages }) => links(messages).map((link) => link.forward + link.back)),
    );
    const picture = (
      title: string,
      protocol: string,
      messages: WireMessage[],
      arrows = false,
    ): TemplateResult =>
      figure(network({ title, parties, messages, color: protocolColor(protocol), fullest, arrows }));
    return html`<div class="stack">
      <div class="columns">
        ${picture("Summing sketches", "sketch", shown ?? sketch.messages, shown !== undefined)}
        ${picture("Everything to party 1", "ship", ship.messages)}
      </div>
      ${this.shows("stepper") ? this.#stepper.view(step, steps.length) : nothing}
      <p class="hint" aria-live="polite">${
        shown
          ? describe(shown)
          : "Each link shows its bits, both ways, over the whole run. Step forward to follow the sketches message by message."
      }</p>
    </div>`;
  }
}

function summary({ sketch, ship, truth }: Runs): TemplateResult {
  const found = sketch.outputs[0]?.count ?? 0;
  const all = (key: "decoded" | "handedOver"): number =>
    sketch.outputs.reduce((sum, outcome) => sum + outcome[key], 0);
  const ratio = Math.max(sketch.bits / ship.bits, ship.bits / sketch.bits).toPrecision(2);
  return html`<div class="stack">
    <p class="headline">${sketch.outputs.length} parties find ${plural(found, "pair")}, for ${bits(sketch.bits)}</p>
    <p class="muted">${found === truth ? "The referee agrees." : html`<b class="bad">The referee counts ${count(truth)}.</b>`}
      They recovered ${plural(all("decoded"), "set")} of B from sketches and handed over ${count(all("handedOver"))}.
      Sending everything to one party costs ${Number(ratio)}× ${ship.bits > sketch.bits ? "more" : "less"}.</p>
  </div>`;
}

function totals({ sketch, ship, twoParty }: Runs): TemplateResult {
  const bar = (
    name: string,
    protocol: string,
    { messages }: Conversation<unknown>,
    remark?: string,
  ): Bar => ({
    name,
    remark,
    parts: byLabel(messages).map((step) => ({
      name: step[0].label,
      value: sum(step),
      color: protocolColor(protocol),
    })),
  });
  const multiple = `${rounded(Number((sketch.bits / twoParty.bits).toPrecision(2)))}× two parties’`;
  return figure(
    bars({
      title: "Bits on all links",
      columns: ["protocol", "message", "bits"],
      format: bits,
      bars: [
        bar("Summing sketches", "sketch", sketch, multiple),
        bar("Everything to party 1", "ship", ship),
        bar("Sketches, Alice and Bob alone", "sketch", twoParty),
      ],
    }),
  );
}

type Step = [WireMessage, ...WireMessage[]];

/** The protocol's steps in order, each with every copy of its message. */
function byLabel(messages: WireMessage[]): Step[] {
  const labels = new Set(messages.map(({ label }) => label));
  return [...labels].map((label) => messages.filter((message) => message.label === label) as Step);
}

function sum(messages: WireMessage[]): number {
  return messages.reduce((total, message) => total + message.bits, 0);
}

function describe(step: Step): TemplateResult {
  const name = (end: "from" | "to"): string =>
    step.every((message) => message[end] === step[0][end])
      ? `party ${step[0][end] + 1}`
      : end === "from"
        ? "each party"
        : "each receiver";
  return html`<b>${step[0].label}: ${plural(step.length, "message")}, ${bits(sum(step))}.</b> ${explain(step[0], name("from"), name("to"))}`;
}

define("setjoin-many", ManyWidget);
