/** The attributes and controls that choose a generated input. */
import { html, nothing, type TemplateResult } from "lit";
import type { Shape, Workload } from "../../generated/core.js";
import type { Controls } from "../shared/controls.ts";
import { choice, real, type Values, whole } from "../shared/settings.ts";

export const WORKLOADS: Record<Shape, string> = {
  needles: "Almost nothing is shared: 16 sets a side take a few of 32 common items.",
  crossed: "Each side’s popular items are rare on the other, so both use every item.",
  uniform: "Every set is a random choice of items.",
  zipf: "Random sets, in which a few items are far more popular than the rest.",
  hard: "The instance behind the paper’s lower bound, with about k intersecting pairs.",
  overlap: "Random sets, a share of which both sides hold. Try it with A = B.",
};

export const workloadSchema = {
  workload: choice("needles", Object.keys(WORKLOADS) as Shape[]),
  m: whole(10_000, 0, 2_000_000),
  n: whole(256, 1, 20_000_000),
  s: whole(16, 1, 20_000_000),
  k: whole(10_000, 0, 4e12),
  overlap: real(0.5, 0, 1),
  draw: whole(1, 0, 2 ** 32 - 1),
};

export type WorkloadSettings = Values<typeof workloadSchema>;
export type Size = "m" | "n" | "s" | "k";

/** Each size's meaning, and the range of its slider. */
export const SIZES: Record<Size, { label: string; min: number; max: number }> = {
  m: { label: "Sets a side", min: 2, max: 200_000 },
  n: { label: "Items", min: 4, max: 100_000 },
  s: { label: "Items a set", min: 1, max: 128 },
  k: { label: "Pairs that meet", min: 10, max: 1_000_000 },
};

export function toWorkload({ workload, m, n, s, k, overlap, draw }: WorkloadSettings): Workload {
  return { shape: workload, m, n, s, k, overlap, seed: draw };
}

/** Sliders for the sizes that this workload has, but for those in `varied`. */
export function sizeSliders(
  controls: Controls<typeof workloadSchema>,
  shape: Shape,
  varied: string[] = [],
): TemplateResult {
  const sizes = (["m", "n", "s", "k"] as const).filter(
    (size) => !varied.includes(size) && (size !== "k" || shape === "hard"),
  );
  return html`${sizes.map((size) => controls.slider(size, html`${SIZES[size].label}, <var>${size}</var>`, { ...SIZES[size], log: true }))}
    ${shape === "overlap" ? controls.slider("overlap", "Share of equal sets") : nothing}`;
}
