/** One run's messages in order, with the chosen one opened up. */
import { html, nothing, type TemplateResult } from "lit";
import { bits, count, plural } from "../../charts/format.ts";
import type { Joined } from "../../engine/joining.ts";
import type { WireMessage } from "../../generated/core.js";

const NAMES = ["Alice", "Bob"];
const BITS_SHOWN = 40;

/** `step` messages have been sent. Until the user steps, all have, and the largest is open. */
export function conversation(
  { messages }: Joined,
  step: number | undefined,
  go: (step: number) => void,
): TemplateResult {
  const largest = messages.reduce((a, b) => (b.bits > a.bits ? b : a));
  const open = step === undefined ? largest : messages[step - 1];
  const row = (message: WireMessage, index: number): TemplateResult =>
    html`<li class="${side(message.from)} ${index >= (step ?? messages.length) ? "unsent" : ""}">
      <button aria-expanded=${message === open} @click=${() => go(index + 1)}>
        <span class="unseen">${NAMES[message.from]} sends</span>
        <span class="label">${message.label}</span><span class="size">${bits(message.bits)}</span>
        <span class="arrow" .style=${`--weight:${1.5 + 7 * Math.sqrt(message.bits / Math.max(1, largest.bits))}px`}></span>
      </button>
      ${message === open ? contents(message) : nothing}
    </li>`;
  return html`<div class="parties"><b class="alice">Alice</b><b class="bob">Bob</b></div>
    <ol class="messages" part="messages">${messages.map(row)}</ol>
    ${step === undefined ? nothing : html`<div class="knows" aria-live="polite">${[0, 1].map((party) => knowledge(party, messages.slice(0, step)))}</div>`}`;
}

/** The branch taken and the counts that the parties noted. */
export function report({ report: { branch, facts } }: Joined): string {
  const noted = facts.map(({ name, value }) => `${name}: ${count(value)}`);
  return [...(branch ? [`branch: ${branch}`] : []), ...noted].join(" · ");
}

function contents(message: WireMessage): TemplateResult {
  const shown = Math.min(message.bits, BITS_SHOWN);
  const digits = Array.from({ length: shown }, (_, at) => ((message.bytes[at >> 3] ?? 0) >> (at & 7)) & 1);
  const fields = Map.groupBy(message.fields, ({ name }) => name);
  return html`<div class="contents">
    <p>${spoken(message.why, message)}</p>
    <dl>${[...fields].map(
      ([name, parts]) =>
        html`<dt>${name}</dt><dd>${plural(
          parts.reduce((sum, part) => sum + part.bits, 0),
          "bit",
        )}</dd>`,
    )}</dl>
    <code title="The first bits on the wire">${digits.join("")}${shown < message.bits ? "…" : ""}</code>
  </div>`;
}

function knowledge(party: number, sent: WireMessage[]): TemplateResult {
  const learned = new Set(
    sent.filter(({ to }) => to === party).map((message) => spoken(message.learns, message)),
  );
  const start = `${NAMES[party]} knows only ${party === 0 ? "her" : "his"} own sets.`;
  return html`<p class=${side(party)}><span>${learned.size > 0 ? [...learned].slice(-2).join(" ") : start}</span></p>`;
}

function spoken(text: string, { from, to }: WireMessage): string {
  return text.replaceAll("{from}", NAMES[from] ?? "").replaceAll("{to}", NAMES[to] ?? "");
}

function side(party: number): string {
  return party === 0 ? "alice" : "bob";
}
