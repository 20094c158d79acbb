import { count, rounded } from "../../charts/format.ts";
import type { WireMessage } from "../../generated/core.js";

/** 2.5% */
export function percent(fraction: number): string {
  return `${rounded(fraction * 100)}%`;
}

/** How an estimate compares with the truth, to finish "it is …". */
export function verdict(estimate: number, truth: number): string {
  if (Math.round(estimate) === truth) return "exactly right";
  const error = Number((Math.abs(estimate - truth) / truth).toPrecision(2));
  return `${percent(error)} ${estimate > truth ? "above" : "below"} the true ${count(truth)}`;
}

/** Why a message is sent, and what it teaches. */
export function explain({ why, learns }: WireMessage, from: string, to: string): string {
  const named = (sentence: string): string =>
    sentence
      .replaceAll("{from}", from)
      .replaceAll("{to}", to)
      .replace(/^./, (first) => first.toUpperCase());
  return `${named(why)} ${named(learns)}`;
}
