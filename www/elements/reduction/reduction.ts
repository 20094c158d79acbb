/** `<setjoin-reduction>`: the paper's table of bounds, and each lower bound as a secret that a join gives away. */
import { css, html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { figure } from "../../charts/figure.ts";
import { count, plural } from "../../charts/format.ts";
import { workers } from "../../engine/workers.ts";
import type { CapScore, Theorem } from "../../generated/core.js";
import { define } from "../shared/define.ts";
import type { OwnFiles } from "../shared/files.ts";
import { Job } from "../shared/job.ts";
import { Widget } from "../shared/widget.ts";
import { bitGrid, bitStyles } from "./bits.ts";
import { capChart, costChart } from "./charts.ts";
import { LESSONS } from "./labs.ts";
import { decides, picture } from "./picture.ts";
import { type Played, play, scoreCaps } from "./play.ts";
import { measureRounds, messagesChart, roundsChart, type Tradeoff } from "./rounds.ts";
import { isReduction, type Schema, type Settings, schemaFor, type Topic, toLab } from "./settings.ts";
import { boundsTable, tableStyles, typeset } from "./table.ts";

const NO_SECRET = { alice: undefined, bob: undefined, index: undefined };
const NO_SIZES = { m: undefined, width: undefined, cap: undefined, tags: undefined, threshold: undefined };

/** The upper bounds that other widgets run. */
const PROTOCOLS: Partial<Record<Topic, [name: string, claim: string, widget: TemplateResult]>> = {
  3: [
    "Theorem 3",
    "Sketches find the intersecting pairs in Õ(√(skn) + n) bits",
    html`<setjoin-run protocol="sketch"></setjoin-run>`,
  ],
  5: [
    "Theorem 5",
    "One sketch estimates their number in Õ(n/ε²) bits",
    html`<setjoin-estimate protocol="one-way"></setjoin-estimate>`,
  ],
  ship: [
    "The plain protocol",
    "Sending everything takes O(mn) bits",
    html`<setjoin-run protocol="ship" predicate="disjoint" workload="uniform" m="1000"></setjoin-run>`,
  ],
  "ship-at-least": [
    "The plain protocol",
    "Sending everything takes O(mn) bits",
    html`<setjoin-run protocol="ship" predicate="at-least" workload="uniform" m="1000"></setjoin-run>`,
  ],
};

const labStyles = css`
  .lead { display: grid; gap: 6px; }
  .argument { display: flex; flex-wrap: wrap; gap: 8px 24px; align-items: start; }
  .argument .hint { flex: 1 180px; padding-top: 3px; }
  .prose { flex: 9 560px; max-width: 720px; font: 16.5px/1.55 Charter, "Iowan Old Style", Georgia, serif; }
  .step { display: grid; gap: 12px; padding-top: 18px; border-top: 1px solid var(--line); }
  .step > p { max-width: 720px; }
  .step b.count { display: inline-block; width: 22px; margin-right: 8px; border-radius: 50%; background: var(--ink); color: var(--paper); font-size: 12px; line-height: 22px; text-align: center; }
  .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr)); gap: 16px 28px; }
  .bounds + .layout .side { border-top-left-radius: 0; border-top-right-radius: 0; }
  .side > .stack { position: sticky; top: 20px; gap: 14px; }
  .step .slider { max-width: 340px; }
`;

class Reduction extends Widget<Schema> {
  static override schema = schemaFor("2");
  static override styles = [Widget.styles, labStyles, tableStyles, bitStyles];

  readonly #played: Job<Played> = new Job(
    this,
    () => this.#labInputs("alice", "bob", "index", "twoway", "protocol"),
    async (signal) => {
      const played = await play(this.settings, this.#theorem, signal);
      this.emit("result", {
        counts: played.counts,
        answer: played.reading.answer,
        truth: played.planted.truth,
      });
      return played;
    },
  );

  readonly #scores: Job<{ scores: CapScore[]; trials: number }> = new Job(
    this,
    () => (this.shows("trials") ? this.#labInputs("trials") : undefined),
    async (signal) => {
      const { trials } = this.settings;
      return { scores: await scoreCaps(toLab(this.settings, this.#theorem), trials, signal), trials };
    },
  );

  readonly #capped: Job<CapScore> = new Job(
    this,
    () => (this.shows("trials") ? this.#labInputs("trials", "cap") : undefined),
    (signal) =>
      workers.call(
        "scoreCap",
        [toLab(this.settings, this.#theorem), this.settings.cap, this.settings.trials],
        signal,
      ),
  );

  readonly #tradeoff: Job<Tradeoff> = new Job(
    this,
    () => {
      const { theorem, m, overlap, seed } = this.settings;
      return theorem === "8" || theorem === "9" ? [m, overlap, seed] : undefined;
    },
    async (signal) => {
      const tradeoff = await measureRounds(this.settings, signal);
      this.emit("result", { count: tradeoff.runs.get(undefined)?.count });
      return tradeoff;
    },
  );

  override get schema(): Schema {
    return schemaFor(this.getAttribute("theorem")?.trim().toLowerCase() ?? "2");
  }

  /** A secret fits one size only, so a new size or seed draws a new one. */
  override set(changes: Partial<Settings>, files?: OwnFiles): void {
    const stale = ["theorem", "m", "width", "seed"].some((name) => name in changes);
    super.set(stale ? { ...changes, ...NO_SECRET, ...changes } : changes, files);
  }

  protected override view(): TemplateResult {
    const { theorem } = this.settings;
    const open = (topic: Topic): Promise<void> => this.#open(topic);
    const protocol = PROTOCOLS[theorem];
    return html`${this.shows("table") ? boundsTable(this.settings, this.locks("theorem"), open) : nothing}
      ${
        protocol
          ? html`<div class="main">${lead(protocol[0], protocol[1])}${protocol[2]}</div>`
          : isReduction(theorem)
            ? this.#layout(this.#labControls(theorem), this.#lab(theorem))
            : this.#layout(this.#roundsControls(), this.#rounds())
      }`;
  }

  /** On a narrow screen the table fills the view, so what it opens is brought into sight. */
  async #open(theorem: Topic): Promise<void> {
    this.set({ theorem, ...NO_SIZES });
    await this.updateComplete;
    this.renderRoot.querySelector(".lead")?.scrollIntoView({ block: "nearest" });
  }

  get #theorem(): Theorem {
    return this.settings.theorem as Theorem;
  }

  #labInputs(...others: (keyof Settings)[]): unknown[] | undefined {
    const { settings } = this;
    if (!isReduction(settings.theorem)) return undefined;
    return [...Object.values(toLab(settings, settings.theorem)), ...others.map((name) => settings[name])];
  }

  #layout(controls: TemplateResult, main: TemplateResult): TemplateResult {
    return html`<div class="layout">${this.shows("controls") ? html`<div class="side" part="controls"><div class="stack">${controls}</div></div>` : nothing}
      <div class="main">${main}</div></div>`;
  }

  #labControls(theorem: Theorem): TemplateResult {
    const { controls } = this;
    const { oneWay } = LESSONS[theorem];
    const predicates: [string, string][] = [
      ["disjoint", "disjoint"],
      ["subset", "A ⊆ B"],
      ["superset", "A ⊇ B"],
    ];
    return html`${controls.slider("m", "Rows of the secret", { max: 16 })}
      ${controls.slider("width", "Bits a row", { max: this.settings.tags ? 32 : 200 })}
      ${theorem === "4" ? controls.slider("groups", "Groups", { max: 8 }) : nothing}
      ${["11", "12", "padding"].includes(theorem) ? controls.slider("threshold", html`Threshold, <var>T</var>`, { max: 8 }) : nothing}
      ${theorem === "10" ? controls.segmented("predicate", "Join", predicates) : nothing}
      ${oneWay || theorem === "12" ? nothing : controls.toggle("tags", "Use tags. The paper leaves it to luck, which takes long rows.")}
      ${controls.reseed("seed", "Draw a new secret")}`;
  }

  #lab(theorem: Theorem): TemplateResult {
    const { name, claim, argument, caption, note } = LESSONS[theorem];
    const played =
      this.#played.value?.theorem === theorem && !this.#played.error ? this.#played.value : undefined;
    const steps: [panel: string, title: string, body: (played: Played) => unknown][] = [
      ["secret", "Choose a secret", (played) => this.#secret(played)],
      [
        "instance",
        "Hide it in a join",
        (played) => html`${guard([played], () => figure(picture(played)))}<p class="muted">${caption}</p>`,
      ],
      ["reading", "Run a protocol, and read the secret from its count", (played) => this.#reading(played)],
      ["trials", "Allow too few bits", (played) => this.#trials(played)],
    ];
    return html`${this.shows("argument") ? lead(name, claim, argument, note) : nothing}${this.#played.status()}
      ${
        played &&
        steps
          .filter(([panel]) => this.shows(panel))
          .map(
            ([, title, body], at) =>
              html`<div class="step"><div class="heading"><b class="count">${at + 1}</b>${title}</div>${body(played)}</div>`,
          )
      }`;
  }

  #secret(played: Played): TemplateResult {
    const { width, planted } = played;
    const { secret, bob, index } = planted;
    const marks = (at: number) => (decides(played, at) ? "marked" : undefined);
    const unlessLocked = (name: string, pick: (at: number) => void) => (this.locks(name) ? undefined : pick);
    // The attribute is ahead of the picture while a run is under way.
    const flipper = (name: "alice" | "bob", shown: string) =>
      unlessLocked(name, (at) => {
        const bits = this.settings[name].replace(/\s/g, "") || shown;
        this.set({ [name]: bits.slice(0, at) + (bits[at] === "1" ? "0" : "1") + bits.slice(at + 1) });
      });
    const question =
      index === undefined
        ? { label: "Bob’s bits", bits: bob, onPick: flipper("bob", bob), marks }
        : {
            label: "Bob’s index",
            bits: "1".padStart(index + 1, "0").padEnd(secret.length, "0"),
            pointer: true,
            onPick: unlessLocked("index", (at) => this.set({ index: at + 1 })),
          };
    const task =
      index !== undefined
        ? "What is Alice’s bit at Bob’s index? If he may not speak, she must send a fixed share of all her bits."
        : `Do ${played.theorem === "7" ? "most rows" : "the strings"} have a 1 in the same place? However they talk, finding out is known to cost a fixed share of the strings’ length.`;
    return html`<p>${task} <span class="muted">Click the cells to change them.</span></p><div class="pair">
      ${bitGrid({ label: "Alice’s bits", party: "alice", bits: secret, width, marks, onPick: flipper("alice", secret) })}
      ${bitGrid({ party: "bob", width, ...question })}</div>`;
  }

  #reading(played: Played): TemplateResult {
    const { theorem, planted, counts, reading, everything, width } = played;
    const { oneWay, read } = LESSONS[theorem];
    const answers = oneWay
      ? ["The bit is 0", "The bit is 1"]
      : theorem === "7"
        ? ["Most rows do not meet", "Most rows meet"]
        : ["The strings do not meet", "The strings meet"];
    const right = reading.answer === planted.truth;
    const pick = this.locks("protocol") ? undefined : (protocol: string) => this.set({ protocol });
    const chart = figure(costChart(played, pick));
    const verdict = html`<p role="status">${read(counts, reading)} <b>${answers[Number(reading.answer)]}</b>:
      <span class=${right ? "good" : "bad"}>${right ? "right." : "wrong, as this random construction sometimes is."}</span></p>`;
    if (!oneWay)
      return html`${verdict}${chart}<p class="muted">Every protocol gives the same count, so every one gives the secret away.</p>`;

    const speak = this.controls.toggle("twoway", "Let Bob speak");
    if (!everything)
      return html`${verdict}${speak}${chart}<p class="muted">Bob can now send his query, and the bound is gone: the cost no longer follows the secret’s length.</p>`;
    const isWrong = (at: number): boolean => everything[at] !== planted.secret[at];
    const recovered = [...everything].filter((_, at) => !isWrong(at)).length;
    const label = `Bob replays her one message against every index: ${count(recovered)} of ${plural(everything.length, "bit")} right`;
    return html`${verdict}${speak}<div class="pair">${chart}
      ${bitGrid({ label, party: "bob", bits: everything, width, marks: (at) => (isWrong(at) ? "wrong" : undefined) })}</div>`;
  }

  #trials({ planted }: Played): TemplateResult {
    const [curve, capped] = [this.#scores.value, this.#capped.value];
    const outcome =
      capped &&
      `With ${plural(capped.bits, "bit")}, Bob is right in ${count(capped.right)} of ${count(this.settings.trials)} trials.`;
    return html`<p>Alice sends as many of her ${count(planted.secretItems.length)} secret cells as fit, and Bob guesses the rest. Secrets are drawn so that a blind guess scores 50%.</p>
      <div class="pair">${this.controls.slider("cap", "Cap, in bits", { max: planted.secretItems.length })}<p role="status">${outcome}</p></div>
      ${this.#scores.status()}
      ${curve && html`<div class=${this.#scores.busy ? "stale" : ""}>${figure(capChart(curve.scores, capped, curve.trials))}</div>`}
      <p class="muted">This illustrates the theorem for one strategy. It does not prove it: the theorem is about every strategy.</p>`;
  }

  #roundsControls(): TemplateResult {
    const { controls } = this;
    return html`${controls.slider("m", html`Sets a side, <var>m</var>`, { min: 100, max: 100_000, log: true })}
      ${controls.slider("overlap", "Share of equal sets")}${controls.slider("rounds", "Most rounds")}`;
  }

  #rounds(): TemplateResult {
    const tradeoff = this.#tradeoff.value;
    const pick = this.locks("rounds") ? undefined : (rounds: number) => this.set({ rounds });
    const argument =
      "With one message, each set needs a hash long enough to differ from all of the other side’s. With more, short hashes weed out the sets that have no partner, and one long check vouches for a whole group. The cited bounds say that each extra round can take a logarithm off the cost of a set, and not much more.";
    return html`${this.shows("argument") ? lead("Theorems 8 and 9, and Corollary 2", "For equality, rounds buy bits", argument) : nothing}
      ${this.#tradeoff.status()}
      ${
        tradeoff &&
        html`<div class=${this.#tradeoff.busy ? "stale" : ""}>${figure(roundsChart(tradeoff, pick))}</div>
          <p class="muted">The paper cites these bounds and does not prove them, so there is no reduction to run. Theorem 9, for exact counts, and Corollary 2, for
            estimates, share the shape ilogʳ m: log m taken r times, for r messages before the count. Their constants are unknown and drawn as 1. They allow an error of 1/3; these runs allow 2⁻⁴⁰.</p>
          ${this.shows("messages") ? figure(messagesChart(tradeoff, this.settings.rounds)) : nothing}`
      }`;
  }
}

function lead(name: string, claim: string, argument?: string, note?: string): TemplateResult {
  return html`<div class="lead"><span class="muted">${name}</span><p class="headline">${typeset(claim)}</p>
    ${argument && html`<div class="argument"><p class="prose">${typeset(argument)}</p><p class="hint">${typeset(note ?? "")}</p></div>`}</div>`;
}

define("setjoin-reduction", Reduction);
