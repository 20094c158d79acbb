import type { Sides, Workload } from "../generated/core.js";
import { type Control, engineFor } from "./common.ts";

/** Draws one of the seeded workloads. Item `l` is column `l` of both matrices. */
export async function workload({
  signal,
  ...recipe
}: Workload & Pick<Control, "signal"> = {}): Promise<Sides> {
  return engineFor({ signal }).call("generate", [recipe], signal);
}
