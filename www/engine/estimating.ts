/** One metered estimate between two parties, as the API and the elements both run it. */
import type { EstimateOutcome, EstimateQuery, Sides } from "../generated/core.js";
import type { Conversation, Engine, Watch } from "./engine.ts";

export interface Estimated extends Conversation<EstimateOutcome>, EstimateOutcome {
  estimate: number;
}

export async function runEstimate(
  engine: Engine,
  sides: Sides,
  options: EstimateQuery,
  seed: bigint,
  watch: Watch = {},
): Promise<Estimated> {
  const conversation = await engine.converse<EstimateOutcome>(
    [
      ["estimateParty", sides.alice, options, seed],
      ["estimateParty", sides.bob, options],
    ],
    watch,
  );
  const informed = conversation.outputs.find(({ estimate }) => estimate !== undefined);
  return { ...conversation, ...informed } as Estimated;
}
