/** `<setjoin-run>`: one join, run by every protocol that suits it. */
import { html, nothing, type TemplateResult } from "lit";
import { bars } from "../../charts/bars.ts";
import { partyColor, protocolColor } from "../../charts/colors.ts";
import { figure } from "../../charts/figure.ts";
import { bits, plural } from "../../charts/format.ts";
import { type Joined, runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import { define } from "../shared/define.ts";
import { Job } from "../shared/job.ts";
import { choice, whole } from "../shared/settings.ts";
import { Widget } from "../shared/widget.ts";

const schema = {
  workload: choice("needles", ["uniform", "zipf", "needles", "crossed", "hard", "overlap"]),
  m: whole(2000, 1, 2_000_000),
};

class Run extends Widget<typeof schema> {
  static override schema = schema;

  readonly #runs: Job<Map<string, Joined>> = new Job(
    this,
    () => [this.settings.workload, this.settings.m],
    async (signal, publish) => {
      const sides = await workers.call(
        "generate",
        [{ shape: this.settings.workload, m: this.settings.m }],
        signal,
      );
      const runs = new Map<string, Joined>();
      for (const { name, predicates } of await workers.call("protocols", [], signal)) {
        if (!predicates.includes("intersects")) continue;
        publish(runs.set(name, await runJoin(workers, sides, { protocol: name }, 1n, { signal })));
      }
      this.emit("result", { count: [...runs.values()][0]?.count });
      return runs;
    },
  );

  protected override view(): TemplateResult {
    const runs = [...(this.#runs.value ?? [])];
    const chart = bars({
      title: "Bits exchanged",
      columns: ["protocol", "message", "bits"],
      format: bits,
      bars: runs.map(([name, { messages }]) => ({
        name,
        color: protocolColor(name),
        parts: messages.map((message) => ({
          name: message.label,
          value: message.bits,
          color: partyColor(message.from),
        })),
      })),
    });
    return html`<div class="layout">
      ${
        this.shows("controls")
          ? html`<div class="side" part="controls">
              ${this.controls.select("workload", "Workload")}
              ${this.controls.slider("m", html`Sets a side, <var>m</var>`, { max: 200_000, log: true })}
            </div>`
          : nothing
      }
      <div class="main">
        ${this.#runs.status()}
        ${runs[0] ? html`<p class="headline">${plural(runs[0][1].count, "pair")}</p>${figure(chart)}` : nothing}
      </div>
    </div>`;
  }
}

define("setjoin-run", Run);
