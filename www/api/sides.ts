import type { Engine } from "../engine/engine.ts";
import type { Csr, Sides } from "../generated/core.js";

export type Sets = Csr;

/** Both sides over one universe, and the items' names. */
export async function sidesOf(_engine: Engine, alice: Sets, bob: Sets): Promise<Sides & { items: string[] }> {
  return { alice, bob, items: Array.from({ length: alice.cols }, (_, item) => String(item)) };
}
