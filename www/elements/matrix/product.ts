/** P, Q and their product, with the columns that Theorem 13 treats as heavy. */
import { html, nothing, type TemplateResult } from "lit";
import { ALICE, BOB, INK } from "../../charts/colors.ts";
import { count, plural } from "../../charts/format.ts";
import type { HeldProduct } from "../../engine/matrices.ts";
import { workers } from "../../engine/workers.ts";
import { sizeSliders, toWorkload, WORKLOADS } from "../query/workload.ts";
import type { Controls } from "../shared/controls.ts";
import { HEAVY, type Panel, rasterOf } from "./dots.ts";
import type { schema } from "./settings.ts";
import { orAuto, Task } from "./task.ts";

export class ProductTask extends Task {
  readonly #product = this.job(
    () => [
      this.host.files.p,
      this.host.files.q,
      ...this.values("workload", "m", "n", "s", "k", "overlap", "draw", "transposed", "method", "seed"),
    ],
    async (signal) => {
      const { settings, files } = this.host;
      const first = files.p ?? files.q;
      const factors = first
        ? { p: first, q: files.p && files.q, transposed: settings.transposed }
        : toWorkload(settings);
      const run = (seed?: bigint): Promise<HeldProduct> =>
        workers.call("holdProduct", [factors, seed], signal);
      const held = await (settings.method === "auto" ? run() : orAuto(run(BigInt(settings.seed)), run));
      this.announce({ count: held.product.count, heavy: held.split?.heavy });
      return { ...held, refused: settings.method === "sketch" && !held.split };
    },
  );

  readonly #panels = this.job(
    () => this.#product.value && [this.#product.value, ...this.values("zoom", "row", "inner", "column")],
    async (signal): Promise<Panel[]> => {
      const { p, q, product, split } = this.#product.value as HeldProduct;
      const [view, heavy] = [this.host.settings, split?.heavy];
      return [
        {
          name: "P",
          color: ALICE,
          box: [0, 0.34, 0.28, 0.66],
          raster: await rasterOf(p, ["row", "inner"], view, signal),
        },
        {
          name: "Q",
          color: BOB,
          box: [0.34, 0, 0.66, 0.26],
          raster: await rasterOf(q, ["inner", "column"], view, signal),
          heavy,
        },
        {
          name: "P·Q",
          color: INK,
          box: [0.34, 0.34, 0.66, 0.66],
          raster: await rasterOf(product, ["row", "column"], view, signal),
          heavy,
        },
      ];
    },
  );

  controls(controls: Controls<typeof schema>): TemplateResult {
    const { settings, files } = this.host;
    const generated = html`${controls.select("workload", "Rows of P and columns of Q")}
      ${this.host.shows("workload") ? html`<p class="hint">${WORKLOADS[settings.workload]}</p>` : nothing}
      ${sizeSliders(controls, settings.workload)}${controls.reseed("draw", "Draw again")}`;
    return html`${controls.segmented("method", "Method")}${files.p || files.q ? nothing : generated}
      ${this.loaders(
        { p: "P", q: "Q, if it is not P again" },
        controls.toggle("transposed", "Transpose Q, to find the rows that share an item"),
      )}`;
  }

  view(): unknown {
    const [result, panels] = [this.#product.value, this.#panels.value];
    if (!result || !panels || this.#product.error) return [this.#product.status(), this.#panels.status()];
    const { p, q, product, labels, split, refused } = result;
    const keys = split ? [{ name: "heavy column (the others are light)", color: HEAVY }] : [];
    return html`${this.#product.status()}${this.#product.busy ? nothing : this.#panels.status()}
      <div class="stack" aria-live="polite">
        <p class="headline">The product has <var>k</var> = <b>${count(product.count)}</b> ${product.count === 1 ? "entry" : "entries"}.</p>
        <p class="muted"><span class="alice">P</span> is ${count(p.rows)} × ${count(p.cols)} with ${count(p.count)} of its cells set, and
          <span class="bob">Q</span> is ${count(q.rows)} × ${count(q.cols)} with ${count(q.count)}.
          ${
            split
              ? `Sketches put k near ${count(split.estimate)}, so a column is heavy above ${count(Math.floor(Math.sqrt(split.estimate)))} entries.
                Multiplied out: ${plural(split.heavy.length, "heavy column")}. Recovered from sketches: ${plural(split.recovered, "light column")}${split.redone ? `; ${count(split.redone)} more did not decode and had to be multiplied out` : ""}.`
              : refused
                ? "That is too large for sketches, so it was multiplied row by row."
                : "Method auto goes row by row, and has no heavy or light columns."
          }</p>
      </div>
      ${this.plots("P, Q and their product", panels, keys, this.downloads("the product", product, labels))}`;
  }
}
