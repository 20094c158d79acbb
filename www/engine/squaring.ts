import type { Csr, StoredMatrix } from "../generated/core.js";
import type { Engine } from "./engine.ts";

/** The graph, and then each squaring that adds a pair. The products are by sketches if there is a seed. */
export async function* squarings(
  engine: Engine,
  graph: Csr,
  seed: bigint | undefined,
  signal?: AbortSignal,
): AsyncGenerator<StoredMatrix> {
  let paths = await engine.call("startSquaring", [graph], signal);
  for (
    let before = -1;
    paths.count > before;
    paths = await engine.call("squarePaths", [paths, seed], signal)
  ) {
    before = paths.count;
    yield paths;
  }
}
