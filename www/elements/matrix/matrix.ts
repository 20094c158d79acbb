/** `<setjoin-matrix>`: Boolean products, closure by squaring, comparability graphs and each method's work. */
import { css, html, nothing, type TemplateResult } from "lit";
import { define } from "../shared/define.ts";
import { type OwnFiles, Widget } from "../shared/widget.ts";
import { ClosureTask } from "./closure.ts";
import { ComparabilityTask } from "./comparability.ts";
import { ProductTask } from "./product.ts";
import { pairsIn, type Settings, schema } from "./settings.ts";
import type { Task } from "./task.ts";
import { WorkTask } from "./work.ts";

/** Changing one of these gives another matrix, which is shown whole. */
const NEW_PICTURE = ["task", "workload", "m", "n", "graph", "nodes", "transposed"];

class MatrixWidget extends Widget<typeof schema> {
  static override schema = schema;
  static override styles = [
    Widget.styles,
    css`
      .lens { cursor: zoom-in; }
      .compact { gap: 6px; font-size: 13px; }
      .reason { min-height: 2.9em; }
    `,
  ];

  readonly #announce = (result: object): void => this.emit("result", { task: this.settings.task, ...result });
  readonly #tasks: Record<Settings["task"], Task> = {
    product: new ProductTask(this, "product", this.#announce),
    closure: new ClosureTask(this, "closure", this.#announce),
    comparability: new ComparabilityTask(this, "comparability", this.#announce),
    work: new WorkTask(this, "work", this.#announce),
  };

  override set(changes: Partial<Settings>, files?: OwnFiles): void {
    const { size } = changes;
    const implied: Partial<Settings> = NEW_PICTURE.some((name) => name in changes) ? { zoom: 0 } : {};
    if (size) {
      const kept = pairsIn(this.settings.edges).filter((pair) => Math.max(...pair) < size);
      implied.edges = kept.map((pair) => pair.join("-")).join(" ");
    }
    super.set({ ...implied, ...changes }, files);
  }

  protected override view(): TemplateResult {
    const task = this.#tasks[this.settings.task];
    const side = html`<div class="side" part="controls">${this.controls.select("task", "Task", [
      ["product", "Multiply two matrices"],
      ["work", "Compare the methods’ work"],
      ["closure", "Close a graph under paths"],
      ["comparability", "Orient a graph transitively"],
    ])}${task.controls(this.controls)}</div>`;
    return html`<div class="layout">${this.shows("controls") ? side : nothing}<div class="main">${task.view()}</div></div>`;
  }
}

define("setjoin-matrix", MatrixWidget);
