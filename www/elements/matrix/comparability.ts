/** A drawn or loaded graph, with its transitive orientation or its forcing chain. */
import { html, nothing, type TemplateResult } from "lit";
import { BAD, GOOD, INK, MUTED } from "../../charts/colors.ts";
import { figure, table } from "../../charts/figure.ts";
import { count } from "../../charts/format.ts";
import { hold } from "../../engine/held.ts";
import type { Labels } from "../../engine/matrices.ts";
import { nameLookup } from "../../engine/names.ts";
import { rowsOf } from "../../engine/rows.ts";
import { workers } from "../../engine/workers.ts";
import type { Csr } from "../../generated/core.js";
import type { Controls } from "../shared/controls.ts";
import { Stepper } from "../shared/stepper.ts";
import { type Arrow, drawing, type Edge } from "./drawing.ts";
import { MOST_DRAWN, pairsIn, type schema } from "./settings.ts";
import { graphOf, Task } from "./task.ts";

const EXAMPLES: Record<string, [size: number, edges: string]> = {
  Pentagon: [5, "0-1 1-2 2-3 3-4 0-4"],
  Hexagon: [6, "0-1 1-2 2-3 3-4 4-5 0-5"],
  Net: [6, "0-2 2-4 0-4 0-1 2-3 4-5"],
  "Divisors of 12": [6, "0-1 0-2 0-3 0-4 0-5 1-3 1-4 1-5 2-4 2-5 3-5 4-5"],
  Blank: [6, ""],
};
const LISTED_STEPS = 400;

function edgesOf(graph: Csr): Edge[] {
  return rowsOf(graph).flatMap((row, from) => row.filter((to) => to !== from).map((to): Edge => [from, to]));
}

export class ComparabilityTask extends Task {
  #picked?: number;
  readonly #stepper = new Stepper(
    this.host,
    (step) => this.host.set({ step }),
    () => 1600,
  );

  readonly #verdict = this.job(
    () => [this.host.files.graph, ...this.values("size", "edges")],
    async (signal) => {
      const { settings, files } = this.host;
      const file = files.graph && (await workers.call("graphOfFile", [files.graph], signal));
      const pairs = pairsIn(settings.edges);
      const size = Math.max(settings.size, ...pairs.flat().map((node) => node + 1));
      const graph =
        file?.matrix ?? graphOf(size, (node) => pairs.flatMap(([from, to]) => (from === node ? [to] : [])));
      const proof = await workers.call("orientGraph", [graph], signal);
      const held = Array.isArray(proof)
        ? undefined
        : hold(await workers.call("storeMatrix", [proof], signal));
      this.announce({ comparable: held !== undefined });
      const labels: Labels | undefined = file && [file.names, file.names];
      return { graph, proof, held, labels, name: file ? nameLookup(file.names) : String };
    },
  );

  controls(controls: Controls<typeof schema>): TemplateResult {
    const example = ([name, [size, edges]]: [string, [number, string]]): TemplateResult =>
      html`<button ?disabled=${this.host.locks("edges")} @click=${() => this.host.set({ size, edges, step: 1 })}>${name}</button>`;
    const drawn = html`${this.host.shows("edges") ? html`<div class="row compact">${Object.entries(EXAMPLES).map(example)}</div>` : nothing}
      ${controls.slider("size", "Nodes")}${controls.input("edges", "Edges")}`;
    return html`${this.host.files.graph ? nothing : drawn}${this.loaders({ graph: "Edges" })}`;
  }

  view(): unknown {
    const result = this.#verdict.value;
    if (!result || this.#verdict.error) return this.#verdict.status();
    const { graph, proof, held, labels, name } = result;
    const chain = Array.isArray(proof) ? proof : [];
    const step = Math.min(this.host.settings.step, chain.length - 1);
    const editable = !labels && !this.host.locks("edges");
    const picture = (): TemplateResult => {
      const arrows: Arrow[] = Array.isArray(proof)
        ? chain.slice(0, step + 1).map((edge, at) => ({
            edge,
            note: `step ${at}`,
            color: step === chain.length - 1 && at % step === 0 ? BAD : at >= step - 1 ? INK : MUTED,
          }))
        : edgesOf(proof).map((edge) => ({ edge, color: GOOD, note: "orientation" }));
      const names = Array.from({ length: graph.rows }, (_, node) => name(node));
      return figure(
        drawing(
          names,
          edgesOf(graph),
          arrows,
          this.#picked,
          editable ? (node) => this.#pick(node) : undefined,
        ),
      );
    };
    const reason = (at: number): string => {
      const [[a = "", b = ""] = [], [c = "", d = ""] = []] = [chain[at - 1], chain[at]].map((edge) =>
        edge?.map((node) => name(node)),
      );
      if (at === 0) return `Suppose ${c} → ${d}. The other direction would go the same way.`;
      const apart = chain[at - 1]?.[0] === chain[at]?.[0] ? `${b} and ${d}` : `${a} and ${c}`;
      return `${a} → ${b} forces ${c} → ${d}, because ${apart} are not adjacent.${at === chain.length - 1 ? " That reverses the first edge." : ""}`;
    };
    return html`${this.#verdict.status()}
      <div class="stack" aria-live="polite">
        <p class="headline">${held ? html`<b class="good">Yes:</b> this is the graph of a partial order.` : html`<b class="bad">No:</b> an edge forces its own reverse in ${count(chain.length - 1)} steps.`}</p>
        <p class="muted reason">${held ? "With every edge directed as found, a → b and b → c always come with a → c." : reason(step)}</p>
      </div>
      ${held ? nothing : this.#stepper.view(step, chain.length - 1)}
      ${
        graph.rows <= MOST_DRAWN
          ? picture()
          : held
            ? nothing
            : table(
                "The forcing chain",
                ["step", "reason"],
                chain.slice(0, LISTED_STEPS).map((_, at) => [at, reason(at)]),
              )
      }
      ${editable ? html`<p class="hint">Choose two nodes to add or remove the edge between them.</p>` : nothing}
      ${held ? this.downloads("the orientation", held, labels) : nothing}`;
  }

  #pick(node: number): void {
    const other = this.#picked;
    this.#picked = other === undefined ? node : undefined;
    this.host.requestUpdate();
    if (other === undefined || other === node) return;
    const pairs = pairsIn(this.host.settings.edges);
    const rest = pairs.filter((pair) => !(pair.includes(node) && pair.includes(other)));
    const edges = rest.length < pairs.length ? rest : [...pairs, [other, node]];
    this.host.set({ edges: edges.map((pair) => pair.join("-")).join(" ") });
  }
}
