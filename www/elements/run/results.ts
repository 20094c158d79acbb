/** The results by name, and the files that a run can be saved as. */
import type { TemplateResult } from "lit";
import { table } from "../../charts/figure.ts";
import { type Joined, runJoin } from "../../engine/joining.ts";
import { workers } from "../../engine/workers.ts";
import { toBase64 } from "../shared/files.ts";
import { type Comparison, optionsFor } from "./compare.ts";

export function resultsTable({ input, settings }: Comparison, { list, outputs }: Joined): TemplateResult {
  const natural = settings.predicate === "natural";
  const rowsOf = (flat: Uint32Array): number[][] => {
    const width = natural ? 3 : 2;
    return Array.from({ length: flat.length / width }, (_, at) => [
      ...flat.subarray(at * width, (at + 1) * width),
    ]);
  };
  const alices = new Set(rowsOf(outputs[0]?.found ?? new Uint32Array()).map(String));
  const rows = rowsOf(list).map((row) => [
    input.name.alice(row[0] ?? 0),
    ...(natural ? [input.name.item(row[1] ?? 0)] : []),
    input.name.bob(row.at(-1) ?? 0),
    alices.has(String(row)) ? "Alice" : "Bob",
  ]);
  return table(
    "Results",
    ["Alice’s set", ...(natural ? ["Shared item"] : []), "Bob’s set", "Found by"],
    rows,
  );
}

/** Runs the protocol again without the preview's cut, so that the file holds what the parties found. */
export async function resultsFile(
  { input, settings }: Comparison,
  protocol: string,
  signal: AbortSignal,
): Promise<Blob> {
  const { list } = await runJoin(workers, input, optionsFor(settings, protocol), BigInt(settings.seed), {
    signal,
  });
  const { aliceNames, items, bobNames } = input.named ?? {};
  const columns = [
    { heading: "alice", names: aliceNames, prefix: "A" },
    ...(settings.predicate === "natural" ? [{ heading: "item", names: items, prefix: "" }] : []),
    { heading: "bob", names: bobNames, prefix: "B" },
  ];
  return workers.call("namedCsv", [list, columns], signal);
}

export async function transcriptFile(
  { settings }: Comparison,
  protocol: string,
  run: Joined,
): Promise<string> {
  const names = ["alice", "bob"];
  const messages = run.messages.map(async ({ from, to, round, label, bits, fields, bytes }) => {
    const base64 = await toBase64(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    return { from: names[from], to: names[to], round, label, bits, fields, base64 };
  });
  const { count, bits, rounds, report } = run;
  const summary = {
    options: optionsFor(settings, protocol),
    seed: settings.seed,
    count,
    bits,
    rounds,
    report,
  };
  return JSON.stringify({ ...summary, messages: await Promise.all(messages) }, null, 1);
}
