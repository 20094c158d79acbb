/** Each method's counted steps, as the same number of entries is crowded onto fewer items and k grows. */
import { html, nothing, type TemplateResult } from "lit";
import { BOB, INK, MUTED, protocolColor } from "../../charts/colors.ts";
import { figure } from "../../charts/figure.ts";
import { count } from "../../charts/format.ts";
import { plot, type Series } from "../../charts/plot.ts";
import { workers } from "../../engine/workers.ts";
import type { Work } from "../../generated/core.js";
import { sizeSliders, toWorkload } from "../query/workload.ts";
import type { Controls } from "../shared/controls.ts";
import type { schema } from "./settings.ts";
import { orAuto, Task } from "./task.ts";

type Sample = Work & { entries: number };

const MOST_ITEMS = 2 ** 20;

export class WorkTask extends Task {
  readonly #samples = this.job<Sample[]>(
    () => this.values("m", "s", "draw", "seed"),
    async (signal, publish) => {
      const { settings } = this.host;
      const entries = settings.m * settings.s;
      const samples: Sample[] = [];
      // With n items about entries² / n pairs meet, so this starts near k = 8.
      for (let n = Math.min(MOST_ITEMS, Math.max(settings.s, entries ** 2 / 8)); n >= settings.s; n /= 2) {
        const workload = toWorkload({ ...settings, workload: "uniform", n: Math.round(n) });
        const { p, q } = await workers.call("loadFactors", [workload], signal);
        const counted = workers.call("productWork", [p, q, BigInt(settings.seed)], signal);
        const work = await orAuto<Work | undefined>(counted, async () => undefined);
        if (!work) break;
        if (work.count > 0) samples.push({ ...work, entries });
        publish([...samples]);
        if (work.count === settings.m ** 2) break;
      }
      this.announce({ samples });
      return samples;
    },
  );

  controls(controls: Controls<typeof schema>): TemplateResult {
    return html`${sizeSliders(controls, "uniform", ["n"])}${controls.reseed("draw", "Draw again")}
      <p class="hint">P and Q are random and keep their <var>m</var>·<var>s</var> entries. Each point halves the number
        of items, so more pairs meet.</p>`;
  }

  view(): unknown {
    const samples = this.#samples.value ?? [];
    const last = samples.at(-1);
    if (!last)
      return this.#samples.busy || this.#samples.error
        ? this.#samples.status()
        : html`<p>No product of these sizes can be charted.</p>`;
    const series = (
      name: string,
      color: string,
      steps: (sample: Sample) => number,
      style?: Series["style"],
    ): Series => ({
      name,
      color,
      style,
      points: samples.map((sample) => ({ x: sample.count, y: steps(sample) })).sort((a, b) => a.x - b.x),
    });
    const ratios = samples.map(({ sketch, auto }) => sketch / auto);
    const chart = plot({
      title: "Work as the product grows",
      x: { label: "entries of the product, k", log: true },
      y: { label: "steps", log: true },
      height: 360,
      series: [
        series("sketch", protocolColor("sketch"), ({ sketch }) => sketch),
        series("row by row, lists only", BOB, ({ lists }) => lists),
        series("auto", INK, ({ auto }) => auto),
        series("√(k · nnz P · nnz Q)", MUTED, ({ count, entries }) => Math.sqrt(count) * entries, "shape"),
      ],
    });
    return html`${this.#samples.status()}
      ${this.#samples.busy ? nothing : html`<p class="headline">Up to <var>k</var> = ${count(last.count)}, sketch takes <b>${count(Math.min(...ratios))} to ${count(Math.max(...ratios))}</b> times the steps of auto.</p>`}
      ${figure(chart)}
      <p class="hint">Steps are counted in real runs: one for each index read from a list, each 128 bits of a row, each
        sketch cell added to and each interval probed. Until rows grow long, auto uses lists too. The dashed line bounds the lists on every input, with no hidden constant.</p>`;
  }
}
