/** One metered join between two parties, as the API and the elements both run it. */
import type { Options, Outcome, Report, Sides } from "../generated/core.js";
import type { Conversation, Engine, Watch } from "./engine.ts";

export interface Joined extends Conversation<Outcome> {
  count: number;
  /** Both parties' reports together. */
  report: Report;
  /** Both parties' results, gathered off the meter. */
  list: Uint32Array;
}

export async function runJoin(
  engine: Engine,
  sides: Sides,
  options: Options,
  seed: bigint,
  watch: Watch = {},
): Promise<Joined> {
  const conversation = await engine.converse<Outcome>(
    [
      ["joinParty", sides.alice, options, seed],
      ["joinParty", sides.bob, options],
    ],
    watch,
  );
  const [alice, bob] = conversation.outputs as [Outcome, Outcome];
  const facts = [
    ...new Map([...alice.report.facts, ...bob.report.facts].map((fact) => [fact.name, fact])).values(),
  ];
  const report = { protocol: alice.report.protocol, branch: alice.report.branch ?? bob.report.branch, facts };

  let list = alice.found.length > 0 ? alice.found : bob.found;
  if (alice.found.length > 0 && bob.found.length > 0) {
    list = await engine.call("gather", [alice.found, bob.found, options], watch.signal);
  }
  return { ...conversation, count: alice.count, report, list };
}
