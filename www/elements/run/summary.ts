/** The answer, the referee's verdict, and the chart of bits. */
import { html, nothing, type TemplateResult } from "lit";
import { type Bar, bars } from "../../charts/bars.ts";
import type { Chart } from "../../charts/chart.ts";
import { ALICE, BOB, partyColor, protocolColor } from "../../charts/colors.ts";
import { bits, count, plural, rounded } from "../../charts/format.ts";
import type { Joined } from "../../engine/joining.ts";
import { PREDICATES } from "../query/query.ts";
import { sentence } from "../shared/job.ts";
import { type Attempt, agrees, type Comparison } from "./compare.ts";

export function headline(
  comparison: Comparison,
  { name, run, refusal }: Attempt,
  again: () => void,
): TemplateResult {
  const { settings, truth, input } = comparison;
  if (refusal)
    return html`<p class="notice error" role="alert">${name} could not run. ${sentence(refusal)}<button @click=${again}>Run again</button></p>`;
  const found = run?.count ?? truth?.count ?? 0;
  const noun = settings.predicate === "natural" ? "triple" : "pair";
  const sides = `Alice holds ${plural(input.alice.rows, "set")} and Bob ${count(input.bob.rows)}, over ${plural(input.alice.cols, "item")}.`;
  return html`<div class="answer" part="headline">
    <p class="headline" aria-live="polite">${run ? html`<b>${plural(found, noun)}</b> ${PREDICATES[settings.predicate].verb.replace(" T ", ` ${settings.threshold} `)}` : "Running…"}</p>
    ${run ? verdict(run, comparison) : nothing}
    <p class="muted">${sides} ${run ? html`<b>${name}</b> took <b>${bits(run.bits)}</b> in ${plural(run.rounds, "round")}${againstShipping(run, comparison)}.` : nothing}
      ${input.named ? `Agreeing on the items’ names, ${bits(input.named.nameBits)} of text, is set-up and is not metered.` : nothing}</p>
  </div>`;
}

export function bitsChart(
  comparison: Comparison,
  selected: Attempt,
  pick?: (protocol: string) => void,
): Chart {
  const bar = (attempt: Attempt): Bar => ({
    name: attempt.name,
    color: protocolColor(attempt.name),
    parts: (attempt.run?.messages ?? []).map(({ label, bits: value, from }) => ({
      name: label,
      value,
      color: partyColor(from),
    })),
    remark: remark(attempt, comparison),
    selected: pick && attempt === selected,
    onPick: pick && (() => pick(attempt.name)),
  });
  return bars({
    title: "Bits exchanged",
    columns: ["protocol", "message", "bits"],
    format: bits,
    legend: [
      { name: "sent by Alice", color: ALICE },
      { name: "sent by Bob", color: BOB },
    ],
    bars: comparison.attempts.map(bar),
  });
}

function verdict(run: Joined, { truth }: Comparison): TemplateResult {
  if (!truth) return html`<span class="verdict muted">Referee is checking…</span>`;
  if (agrees(run, truth)) return html`<span class="verdict good">✓ The referee agrees</span>`;
  const fault = run.count === truth.count ? "lists other pairs" : `counts ${count(truth.count)}`;
  return html`<span class="verdict bad">✗ Wrong: the referee ${fault}</span>`;
}

function againstShipping(run: Joined, { attempts }: Comparison): string {
  const shipped = attempts.find(({ name }) => name === "ship")?.run;
  if (!shipped || shipped === run) return "";
  const ratio = Math.max(shipped.bits / run.bits, run.bits / shipped.bits);
  if (ratio < 1.05) return ", about the same as shipping";
  return `, ${rounded(Number(ratio.toPrecision(2)))}× ${run.bits < shipped.bits ? "fewer" : "more"} bits than shipping`;
}

function remark({ name, run, refusal }: Attempt, { truth }: Comparison): string {
  if (!run) return refusal ? "could not run" : "…";
  if (truth && !agrees(run, truth)) return "wrong answer";
  if (run.report.protocol === name) return plural(run.rounds, "round");
  return `${name === "auto" ? "chose" : "fell back to"} ${run.report.protocol}`;
}
