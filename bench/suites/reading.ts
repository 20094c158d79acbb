/** Checks `readSets` on real files, and times it against Papa Parse with a `Map` to number the names. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { ReadOptions } from "../../www/api/index.ts";
import { type Bench, bestTime, checkEqual, printTable, printTarget, unpacked } from "../suite.ts";

const Papa = createRequire(import.meta.url)("papaparse");

/** Sets, items and entries, counted with awk. */
const REAL: [file: string, totals: string, options?: ReadOptions][] = [
  ["wiki-Vote.txt", "6110 2381 103689"],
  ["p2p-Gnutella04.txt", "4935 10856 39994"],
  ["email-Eu-core.txt", "868 991 25571"],
  ["cora.cites", "1565 2222 5429"],
  ["ca-GrQc.txt", "5242 5242 28980"],
  ["debian-depends.tsv.gz", "56007 35490 283096"],
  ["openflights-routes.dat", "3409 3418 37595", { setColumn: 2, itemColumn: 4 }],
  ["mushroom.dat", "8124 119 186852"],
  ["retail.dat", "88162 16470 908576"],
  ["groceries.csv", "9835 169 43367"],
  ["cryg2500.mtx", "2500 2500 12349"],
  ["jagmesh7.mtx", "1138 1138 7450"],
  ["zenios.mtx", "2873 2873 1314"],
];

export default async function reading(bench: Bench): Promise<void> {
  const inputs = [...(await realFiles(bench)), ...madeUp(bench.quick ? [100_000] : [100_000, 1_000_000])];
  const rows = [];
  const speedUps = [];
  for (const [input, bytes, options] of inputs) {
    const { layout, delimiter, setColumn, itemColumn } = await bench.api.readSets(bytes, options);
    const ours = await bestTime(() => bench.api.readSets(bytes, options));
    const row = { input, layout, MB: bytes.length / 1e6, "readSets ms": ours, "Papa ms": "", "speed-up": "" };
    if (layout === "pairs") {
      const papa = await bestTime(() => withPapa(bytes, delimiter, setColumn ?? 0, itemColumn ?? 1));
      speedUps.push(papa / ours);
      Object.assign(row, { "Papa ms": papa, "speed-up": papa / ours });
    }
    rows.push(row);
  }
  printTable("Reading, from bytes", rows);
  const least = Math.min(...speedUps);
  printTarget("every pairs file at least 2× faster than Papa Parse and a Map", least, least >= 2);
  await checkMatrixMarket(bench);
  await checkRefusals(bench);
}

type Input = [name: string, bytes: Uint8Array, options?: ReadOptions];

async function realFiles({ api, data }: Bench): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const [file, totals, options] of data ? REAL : []) {
    const bytes = unpacked(join(data ?? "", file));
    const { matrix, doubts } = await api.readSets(bytes, options);
    checkEqual(file, `${matrix.rows} ${matrix.cols} ${matrix.indices.length}`, totals);
    checkEqual(`doubts on ${file}`, doubts.join(" "), "");
    inputs.push([file, bytes, options]);
  }
  return inputs;
}

/** Pairs in no order, which is the slow case: ten rows to a set, and skewed items. */
function madeUp(sizes: number[]): Input[] {
  const styles: [string, (set: number, item: number) => string][] = [
    ["numbers", (set, item) => `${set},${item}`],
    ["words", (set, item) => `user-${set.toString(36)},product ${item}`],
    ["quoted, accented", (set, item) => `"Zoë ${set}","café, n° ${item}"`],
  ];
  let state = 1;
  const uniform = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return sizes.flatMap((size) =>
    styles.map(([style, row]): Input => {
      const draw = (): string =>
        row(Math.floor((uniform() * size) / 10), Math.floor((uniform() ** 3 * size) / 10));
      const text = `user,item\n${Array.from({ length: size }, draw).join("\n")}\n`;
      return [`${size.toLocaleString("en-US")} shuffled pairs, ${style}`, new TextEncoder().encode(text)];
    }),
  );
}

/** The baseline is told the dialect, and neither sorts, trims nor drops repeats. */
function withPapa(bytes: Uint8Array, delimiter: string, setColumn: number, itemColumn: number): number[][] {
  const text = new TextDecoder().decode(bytes);
  const rows: string[][] = Papa.parse(text, { delimiter, comments: "#", skipEmptyLines: true }).data;
  return [setColumn, itemColumn].map((column) => {
    const numbers = new Map<string | undefined, number>();
    return rows.map((row) => {
      const known = numbers.get(row[column]);
      if (known === undefined) numbers.set(row[column], numbers.size);
      return known ?? numbers.size - 1;
    });
  });
}

/** A `formats` folder beside the data folder holds test matrices, with their shapes in expected.tsv. */
async function checkMatrixMarket({ api, data }: Bench): Promise<void> {
  const folder = join(data ?? "", "../formats");
  if (!data || !existsSync(folder)) return;
  const cases = readFileSync(join(folder, "expected.tsv"), "utf8").trim().split("\n").slice(1);
  for (const [file = "", ...expected] of cases.map((line) => line.split("\t"))) {
    const { matrix } = await api.readSets(readFileSync(join(folder, file)));
    checkEqual(
      file,
      `${matrix.rows} ${matrix.cols} ${matrix.indices.length}`,
      expected.slice(0, 3).join(" "),
    );
  }
  console.log(`Checked ${cases.length} Matrix Market files.`);
}

async function checkRefusals({ api }: Bench): Promise<void> {
  const banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const sources = {
    "a file of 256 MiB and a byte": new Uint8Array(2 ** 28 + 1),
    "a tiny file that declares 2⁶³ entries": `${banner}3 3 ${2n ** 63n}\n`,
    "2,000,001 sets": "a\n".repeat(2_000_001),
  };
  for (const [what, source] of Object.entries(sources)) {
    const start = performance.now();
    const error = await api.readSets(source).catch((error: Error) => error);
    const ms = performance.now() - start;
    checkEqual(`${what} is refused`, error instanceof Error && error.message.includes("limit"), true);
    printTarget(`${what} is refused within 1,000 ms`, ms, ms < 1000);
  }
}
