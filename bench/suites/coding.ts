/** Both codings against brotli, in bits and in time, on one side's whole list. */
import { brotliCompressSync, constants } from "node:zlib";
import type { Coding, Csr, Output } from "../../www/api/index.ts";
import { loadCases, noSets } from "../cases.ts";
import { type Bench, geometricMean, printTable, printTarget } from "../suite.ts";

interface Measure {
  bits: number;
  encodeMs: number;
  decodeMs: number;
}

export default async function coding(bench: Bench): Promise<void> {
  const lists = (await loadCases(bench)).filter(({ expected }) => expected.peer_bits);
  const inputs = lists.map(({ name, alice }) => ({ name, sets: alice }));
  for (const shape of ["uniform", "zipf", "needles"] as const) {
    const { alice } = await bench.api.workload({ shape, m: bench.quick ? 2000 : 10_000 });
    inputs.push({ name: shape, sets: alice });
  }
  const [sizes, times, paces, gains] = [[], [], [], []] as [Row[], Row[], number[], number[]];
  for (const { name, sets } of inputs) {
    const best = (measure: () => Promise<Measure> | Measure) => bestOf(bench.quick ? 2 : 5, measure);
    const sent = (coding: Coding, output: Output) => best(() => ship(bench, sets, coding, output));
    const peer = await best(() => brotli(sets));
    const [plain, plainSorted] = [await sent("plain", "pairs"), await sent("plain", "count")];
    const [modelled, modelledSorted] = [await sent("modelled", "pairs"), await sent("modelled", "count")];
    const entries = sets.indices.length;
    const nanoseconds = (ms: number) => (ms * 1e6) / entries;
    const slowerMs = Math.max(modelled.encodeMs, modelledSorted.encodeMs);
    sizes.push({
      list: name,
      entries,
      brotli: peer.bits / entries,
      plain: plain.bits / entries,
      modelled: modelled.bits / entries,
      "plain, any order": plainSorted.bits / entries,
      "modelled, any order": modelledSorted.bits / entries,
    });
    times.push({
      list: name,
      "plain encode": nanoseconds(plain.encodeMs),
      "plain decode": nanoseconds(plain.decodeMs),
      "modelled encode": nanoseconds(slowerMs),
      "modelled decode": nanoseconds(Math.max(modelled.decodeMs, modelledSorted.decodeMs)),
      "brotli encode": nanoseconds(peer.encodeMs),
    });
    paces.push(peer.encodeMs / slowerMs);
    gains.push(peer.bits / modelled.bits);
  }
  printTable("Bits an entry", sizes);
  printTable("Nanoseconds an entry, with the call's own overhead", times);
  const slowest = Math.min(...paces);
  printTarget("modelled encodes at least 1× as fast as brotli 11, worst list", slowest, slowest >= 1);
  console.log(`Geometric means against brotli: ${geometricMean(paces).toFixed(2)}× as fast to encode,`);
  console.log(`${geometricMean(gains).toFixed(2)}× fewer bits with the order kept.`);
}

type Row = Record<string, string | number>;

async function bestOf(runs: number, measure: () => Promise<Measure> | Measure): Promise<Measure> {
  const best = await measure();
  for (let run = 1; run < runs; run++) {
    const { encodeMs, decodeMs } = await measure();
    best.encodeMs = Math.min(best.encodeMs, encodeMs);
    best.decodeMs = Math.min(best.decodeMs, decodeMs);
  }
  return best;
}

/** Alice ships to a Bob who has no sets. She has finished encoding when her message is reported. */
async function ship({ api }: Bench, sets: Csr, coding: Coding, output: Output): Promise<Measure> {
  const marks = [cpuMs()];
  const onProgress = () => marks.push(cpuMs());
  const options = { protocol: "ship", speaker: "alice", coding, output, onProgress } as const;
  const { messages } = await api.join(sets, noSets(sets.cols), options);
  const [start = 0, sent = 0] = marks;
  return { bits: messages[0]?.bits ?? 0, encodeMs: sent - start, decodeMs: cpuMs() - sent };
}

/** Each set as its size and its gaps, in varints, compressed at quality 11. Only compressing is timed. */
function brotli({ rows, indptr, indices }: Csr): Measure {
  const bytes: number[] = [];
  const write = (value: number): void => {
    bytes.push(value < 128 ? value : (value & 127) | 128);
    if (value >= 128) write(value >>> 7);
  };
  for (let row = 0; row < rows; row++) {
    const members = indices.subarray(indptr[row], indptr[row + 1]).toSorted();
    write(members.length);
    for (const [at, member] of members.entries()) write(member - (members[at - 1] ?? 0));
  }
  const [varints, start] = [Uint8Array.from(bytes), cpuMs()];
  const { length } = brotliCompressSync(varints, { params: { [constants.BROTLI_PARAM_QUALITY]: 11 } });
  return { bits: length * 8, encodeMs: cpuMs() - start, decodeMs: 0 };
}

/** Processor time, which other programs disturb less than the clock. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
