/** A graph's closure, one squaring at a time. */
import { html, nothing, type TemplateResult } from "lit";
import { INK } from "../../charts/colors.ts";
import { count, plural } from "../../charts/format.ts";
import { type Held, hold } from "../../engine/held.ts";
import type { Labels } from "../../engine/matrices.ts";
import { squarings } from "../../engine/squaring.ts";
import { workers } from "../../engine/workers.ts";
import type { Csr } from "../../generated/core.js";
import type { Controls } from "../shared/controls.ts";
import { Stepper } from "../shared/stepper.ts";
import { NEW, type Panel, rasterOf } from "./dots.ts";
import type { Settings, schema } from "./settings.ts";
import { graphOf, orAuto, Task } from "./task.ts";

async function generated({ graph, nodes, draw }: Settings, signal: AbortSignal): Promise<Csr> {
  if (graph === "random") {
    return (
      await workers.call("generate", [{ shape: "uniform", m: nodes, n: nodes, s: 1, seed: draw }], signal)
    ).alice;
  }
  const side = Math.ceil(Math.sqrt(nodes));
  return graphOf(nodes, (node) => {
    if (graph === "tree") return [2 * node + 1, 2 * node + 2];
    if (graph === "path") return [node + 1];
    return (node + 1) % side ? [node + 1, node + side] : [node + side];
  });
}

export class ClosureTask extends Task {
  readonly #stepper = new Stepper(this.host, (step) => this.host.set({ step }));

  readonly #closure = this.job(
    () => [this.host.files.graph, ...this.values("graph", "nodes", "draw", "closure", "method", "seed")],
    async (signal) => {
      const { settings, files } = this.host;
      const file = files.graph && (await workers.call("graphOfFile", [files.graph], signal));
      const graph = file?.matrix ?? (await generated(settings, signal));
      const atOnce = async (): Promise<Held[]> => [hold(await workers.call("closeGraph", [graph], signal))];
      let squared = false;
      const inSteps = async (): Promise<Held[]> => {
        const steps = [];
        const seed = settings.method === "sketch" ? BigInt(settings.seed) : undefined;
        for await (const paths of squarings(workers, graph, seed, signal)) steps.push(hold(paths));
        squared = true;
        return steps;
      };
      const steps = await (settings.closure === "auto" ? atOnce() : orAuto(inSteps(), atOnce));
      this.announce({ count: steps.at(-1)?.count, squarings: squared ? steps.length - 1 : undefined });
      const labels: Labels | undefined = file && [file.names, file.names];
      return { steps, labels, squared, refused: !squared && settings.closure === "squaring" };
    },
  );

  readonly #panel = this.job(
    () => this.#closure.value && [this.#closure.value, ...this.values("step", "zoom", "row", "column")],
    async (signal): Promise<Panel> => {
      const [paths, earlier] = [0, 1].map((back) => this.#closure.value?.steps[this.#step() - back]);
      const raster = await rasterOf(paths as Held, ["row", "column"], this.host.settings, signal);
      const before = earlier && (await rasterOf(earlier, ["row", "column"], this.host.settings, signal));
      return { name: "T", color: INK, box: [0, 0, 1, 1], raster, before };
    },
  );

  controls(controls: Controls<typeof schema>): TemplateResult {
    const { settings, files } = this.host;
    const shape = html`${controls.segmented("graph", "Graph")}${controls.slider("nodes", "Nodes", { min: 4, max: 20_000, log: true })}
      ${settings.graph === "random" ? controls.reseed("draw", "Draw again") : nothing}`;
    return html`${controls.segmented("closure", "Method")}
      ${settings.closure === "squaring" ? controls.segmented("method", "Each product by") : nothing}
      ${files.graph ? nothing : shape}${this.loaders({ graph: "Edges" })}`;
  }

  view(): unknown {
    const [result, panel] = [this.#closure.value, this.#panel.value];
    if (!result || !panel || this.#closure.error) return [this.#closure.status(), this.#panel.status()];
    const { steps, labels, squared, refused } = result;
    const [step, last] = [this.#step(), steps.length - 1];
    const [whole, shown] = [steps[last] as Held, steps[step] as Held];
    const keys = [
      { name: "joined", color: INK },
      ...(squared ? [{ name: "new in this squaring", color: NEW }] : []),
    ];
    return html`${this.#closure.status()}${this.#closure.busy ? nothing : this.#panel.status()}
      <div class="stack" aria-live="polite">
        <p class="headline">Paths join <b>${count(whole.count)}</b> ${whole.count === 1 ? "pair" : "pairs"} of nodes.</p>
        <p class="muted">${
          squared
            ? `After ${plural(step, "squaring")}, T has the ${plural(shown.count, "pair")} that are at most ${plural(2 ** step, "edge")} apart.
              ${step === last ? "One more would add nothing, so this is the closure." : ""}`
            : `${refused ? "That is too many to square. " : ""}Strong components give the closure in one pass.`
        }</p>
      </div>
      ${squared ? this.#stepper.view(step, last, "Squaring") : nothing}
      ${this.plots("Which node reaches which", [panel], keys, this.downloads("the closure", whole, labels))}`;
  }

  #step(): number {
    return Math.min(this.host.settings.step, (this.#closure.value?.steps.length ?? 1) - 1);
  }
}
