/** The attributes and controls that choose a join. */
import { html, nothing, type TemplateResult } from "lit";
import { workers } from "../../engine/workers.ts";
import type { Options, Predicate, ProtocolInfo } from "../../generated/core.js";
import type { Controls } from "../shared/controls.ts";
import { choice, flag, real, seed, type Values, whole } from "../shared/settings.ts";

/** Each predicate's menu entry, and how a count of its results reads. */
export const PREDICATES: Record<Predicate, { label: string; verb: string }> = {
  intersects: { label: "A and B intersect", verb: "with an item in common" },
  disjoint: { label: "A and B are disjoint", verb: "with nothing in common" },
  equal: { label: "A = B", verb: "with A = B" },
  subset: { label: "A ⊆ B", verb: "with A ⊆ B" },
  superset: { label: "A ⊇ B", verb: "with A ⊇ B" },
  "not-subset": { label: "A ⊈ B", verb: "with A ⊈ B" },
  "not-superset": { label: "A ⊉ B", verb: "with A ⊉ B" },
  "at-least": { label: "At least T items in common", verb: "with at least T items in common" },
  natural: { label: "Natural join: each shared item", verb: "in the natural join" },
};

export const querySchema = {
  predicate: choice("intersects", Object.keys(PREDICATES) as Predicate[]),
  threshold: whole(2, 0, 2 ** 32 - 1),
  output: choice("count", ["count", "pairs"]),
  deliver: choice("split", ["split", "alice", "bob"]),
  coding: choice("plain", ["plain", "modelled"]),
  delta: real(1e-9, 1e-30, 0.5),
  fallback: flag(true),
  seed: seed(),
};

export type QuerySettings = Values<typeof querySchema>;

export function toOptions(settings: QuerySettings, protocol: string): Options {
  const { predicate, output, deliver, coding, delta, fallback } = settings;
  const threshold = predicate === "at-least" ? settings.threshold : undefined;
  return { predicate, threshold, output, deliver, coding, delta, fallback, protocol };
}

let table: ProtocolInfo[] | undefined;

/** The protocols that suit a predicate; only those named in `wanted`, if it names any. */
export async function protocolsFor(
  predicate: Predicate,
  wanted: string,
  signal: AbortSignal,
): Promise<ProtocolInfo[]> {
  table ??= await workers.call("protocols", [], signal);
  const names: string[] = wanted.toLowerCase().match(/[^\s,]+/g) ?? [];
  const unknown = names.find((name) => !table?.some((protocol) => protocol.name === name));
  if (unknown)
    throw new Error(
      `there is no protocol “${unknown}”; the protocols are ${table.map(({ name }) => name).join(", ")}`,
    );
  const suitable = table.filter(({ predicates }) => predicates.includes(predicate));
  const chosen = suitable.filter(({ name }) => names.includes(name));
  return chosen.length > 0 ? chosen : suitable;
}

export function predicateControls(
  controls: Controls<typeof querySchema>,
  { predicate }: QuerySettings,
): TemplateResult {
  const options = Object.entries(PREDICATES).map(([value, { label }]): [string, string] => [value, label]);
  return html`${controls.select("predicate", "Join two sets when", options)}
    ${predicate === "at-least" ? controls.slider("threshold", html`Threshold, <var>T</var>`, { max: 16 }) : nothing}`;
}

export function optionControls(
  controls: Controls<typeof querySchema>,
  { output }: QuerySettings,
): TemplateResult {
  const recipients: [string, string][] = [
    ["split", "either"],
    ["alice", "Alice"],
    ["bob", "Bob"],
  ];
  return html`${controls.segmented("output", "They must learn the")}
    ${output === "pairs" ? controls.segmented("deliver", "Each pair must reach", recipients) : nothing}
    ${controls.segmented("coding", "Coding")}
    ${controls.toggle("fallback", "Let sketch fall back to shipping")}`;
}
