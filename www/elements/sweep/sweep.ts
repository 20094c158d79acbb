/** `<setjoin-sweep>`: every protocol's cost as a parameter varies. */
import { css, html, nothing, type TemplateResult } from "lit";
import { figure } from "../../charts/figure.ts";
import { count, rounded } from "../../charts/format.ts";
import "../run/run.ts";
import { optionControls, predicateControls, querySchema } from "../query/query.ts";
import { sizeSliders, WORKLOADS, workloadSchema } from "../query/workload.ts";
import { define } from "../shared/define.ts";
import { Job, sentence } from "../shared/job.ts";
import { Widget } from "../shared/widget.ts";
import { costFor } from "./cost.ts";
import { crossovers, curves } from "./curves.ts";
import { isMap, measure, type Sweep, settingsAt, variesK } from "./measure.ts";
import { type Settings, schema } from "./settings.ts";
import { winners } from "./winners.ts";

/** These change how the measurements are shown, and need no new ones. */
const DISPLAY_ONLY = ["measure", "bandwidth", "latency", "open"];

class SweepWidget extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [
    Widget.styles,
    css`.opened { padding: 12px; border-top: 1px solid var(--line); }`,
  ];

  readonly #sweep: Job<Sweep> = new Job(
    this,
    () =>
      Object.entries(this.settings).flatMap(([name, value]) => (DISPLAY_ONLY.includes(name) ? [] : value)),
    async (signal, publish) => {
      const sweep = await measure(this.settings, signal, (partial, fraction) => {
        this.#sweep.progress = { label: "Measuring…", fraction };
        publish(partial);
      });
      this.emit("result", { samples: sweep.samples });
      return sweep;
    },
  );

  #opened?: HTMLElement;

  override set(changes: Partial<Settings>): void {
    const newAxis = "vary" in changes ? { from: 0, to: 0 } : {};
    const stale = Object.keys(changes).some((name) => !DISPLAY_ONLY.includes(name)) ? { open: "" } : {};
    super.set({ ...newAxis, ...stale, ...changes });
  }

  protected override view(): TemplateResult {
    const sweep = this.#sweep.value;
    return html`<div class="layout">
        ${this.shows("controls") ? this.#controls() : nothing}
        <div class="main">${this.#sweep.status()}${sweep ? this.#chart(sweep) : nothing}</div>
      </div>
      ${this.#openedRun()}`;
  }

  #controls(): TemplateResult {
    const { controls, settings } = this;
    const estimates = settings.vary === "epsilon";
    const shape = variesK(settings) ? "hard" : settings.workload;
    const others = schema.against.values.filter((size) => size !== settings.vary);
    return html`<div class="side" part="controls">
      ${controls.segmented("vary", "Vary", ["m", "n", "s", "k", ["epsilon", "ε"]])}
      ${estimates ? nothing : controls.segmented("against", "And, for a map of winners", others)}
      ${variesK(settings) ? nothing : controls.select("workload", "Workload")}
      ${this.shows("workload") ? html`<p class="hint">${WORKLOADS[shape]}</p>` : nothing}
      ${sizeSliders(controls, shape, [settings.vary, isMap(settings) ? settings.against : ""])}
      ${estimates ? nothing : predicateControls(controls, settings)}
      ${controls.segmented("measure", "Measure", ["bits", ["time", "transfer time"]])}
      ${
        settings.measure === "time"
          ? html`${controls.slider("bandwidth", "Bandwidth, Mbit/s", { min: 0.01, max: 1000, log: true })}
              ${controls.slider("latency", "Latency, ms", { min: 0.1, max: 1000, log: true })}`
          : nothing
      }
      ${
        this.shows("options")
          ? html`<details><summary>More options</summary><div class="stack">
              ${estimates ? nothing : optionControls(controls, settings)}
              ${controls.slider("seeds", "Seeds a point")}
              ${controls.input("from", "Start at (0 picks for you)")}${controls.input("to", "End at")}
            </div></details>`
          : nothing
      }
    </div>`;
  }

  #chart(sweep: Sweep): TemplateResult {
    const cost = costFor(this.settings);
    const { vary, seeds, fallback } = sweep.settings;
    const open = (protocol: string, x: number, y = 0): void => {
      this.set({ open: `${protocol} ${x} ${y}` });
      void this.updateComplete.then(() => this.#opened?.scrollIntoView({ block: "nearest" }));
    };
    const map = isMap(sweep.settings);
    const turns = map ? [] : crossovers(sweep, cost);
    return html`${figure(map ? winners(sweep, cost, open) : curves(sweep, cost, open))}
      <div class="stack">
        ${turns.map(({ x, cheaper, dearer }) => html`<p>From about ${vary === "epsilon" ? "ε" : vary} = ${rounded(x)}, <b>${cheaper}</b> costs less than <b>${dearer}</b>.</p>`)}
        <p class="hint">Choose any ${map ? "cell" : "point"} to open its run.
          ${map ? "Pale cells are near ties." : `Points are medians of ${count(seeds)} real runs, and bands their range.`}
          ${
            this.settings.measure === "time"
              ? "Time is bits ÷ bandwidth + rounds × latency."
              : map
                ? ""
                : "Dashed lines are shapes: their constants are unknown, so each is pinned to a last point."
          }
          ${fallback || !sweep.protocols.includes("sketch") ? "" : "Here sketch’s fall-back to shipping is off."}
          ${sweep.refusal ? `Some points are missing. ${sentence(sweep.refusal)}` : ""}</p>
      </div>`;
  }

  #openedRun(): TemplateResult | typeof nothing {
    const [protocol = "", x, y] = this.settings.open.split(" ");
    if (!protocol) return nothing;
    const point: Record<string, unknown> = { ...settingsAt(this.settings, Number(x), Number(y)), protocol };
    const estimates = this.settings.vary === "epsilon";
    const tag = estimates ? "setjoin-estimate" : "setjoin-run";
    if (this.#opened?.localName !== tag) this.#opened = document.createElement(tag);
    const run = this.#opened;
    const shared = estimates ? ["epsilon"] : [...Object.keys(querySchema), "protocols"];
    run.setAttribute("hide", "controls");
    for (const name of [...Object.keys(workloadSchema), ...shared, "protocol"])
      run.setAttribute(name, String(point[name]));
    // Its results are not the sweep's.
    const contain = (event: Event): void => event.stopPropagation();
    const sizes = ["m", "n", "s"].map((size) => `${size} = ${count(Number(point[size]))}`).join(", ");
    return html`<div class="opened stack" @setjoin-result=${contain} @setjoin-change=${contain}>
      <div class="figure-head"><span class="heading">The run on ${point.workload} at ${sizes}</span>
        <button class="tools" @click=${() => this.set({ open: "" })}>Close</button></div>
      ${customElements.get(tag) ? run : html`<p class="hint">Showing an estimate’s run needs setjoin-full.js.</p>`}</div>`;
  }
}

define("setjoin-sweep", SweepWidget);
