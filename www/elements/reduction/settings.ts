/** The attributes of `<setjoin-reduction>`. Sizes have their own defaults and ranges in each theorem. */
import type { Lab, Theorem } from "../../generated/core.js";
import { choice, flag, real, text, type Values, whole } from "../shared/settings.ts";
import { LESSONS } from "./labs.ts";

const TOPICS = [
  "2",
  "3",
  "4",
  "5",
  "6",
  "7",
  "8",
  "9",
  "10",
  "11",
  "12",
  "padding",
  "ship",
  "ship-at-least",
] as const;
export type Topic = (typeof TOPICS)[number];

export function isReduction(topic: string): topic is Theorem {
  return Object.hasOwn(LESSONS, topic);
}

export function schemaFor(topic: string) {
  const [m, width, cap] = isReduction(topic) ? LESSONS[topic].sizes : [10_000, 1, 0];
  return {
    theorem: choice("2", TOPICS),
    m: whole(m, 1, isReduction(topic) ? 32 : 200_000),
    width: whole(width, 1, 200),
    threshold: whole(3, 1, 16),
    groups: whole(2, 1, 32),
    predicate: choice("disjoint", ["disjoint", "subset", "superset"]),
    tags: flag(true),
    alice: text(),
    bob: text(),
    index: whole(0, 0, 6400),
    twoway: flag(false),
    protocol: text("ship"),
    cap: whole(cap, 0, 10_000),
    trials: whole(400, 10, 10_000),
    overlap: real(0.5, 0, 1),
    rounds: whole(4, 2, 14),
    seed: whole(1, 0, 2 ** 32 - 1),
  };
}

export type Schema = ReturnType<typeof schemaFor>;
export type Settings = Values<Schema>;

export function toLab(
  { m, width, threshold, groups, predicate, tags, seed }: Settings,
  theorem: Theorem,
): Lab {
  return { theorem, m, width, threshold, groups, predicate, tags, seed };
}
