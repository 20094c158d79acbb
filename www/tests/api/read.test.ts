import { expect, test } from "vitest";
import { join, readSets } from "../../../dist/node.js";

function members({ names, items, matrix: { indptr, indices } }) {
  return names.map((name, set) => [
    name,
    ...[...indices.subarray(indptr[set], indptr[set + 1])].map((at) => items[at]),
  ]);
}

const western = (text) => Buffer.from(text.replace("€", "\x80").replace("’", "\x92"), "latin1");
const encodings = {
  string: (text) => text,
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM, as a Blob": (text) => new Blob([`\ufeff${text}`]),
  "UTF-8, decomposed": (text) => Buffer.from(text.normalize("NFD")),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16LE without a BOM": (text) => Buffer.from(`${text}\n`.repeat(2).replace(/\nuser.*/, ""), "utf16le"),
  "Windows-1252": western,
};

test.each(Object.entries(encodings))("a lone accent survives %s, wherever it stands", async (_, encode) => {
  const prose = "bo,the end of the day and the night\n";
  for (const word of ["José", "crème", "niño", "€5", "O’Brien", "Søren", "à"]) {
    for (const rows of [0, 3, 3000]) {
      const reading = await readSets(encode(`user,item\n${prose.repeat(rows)}ann,${word}`));
      expect(members(reading)[0]).toEqual(["ann", word]);
    }
  }
});

test("another encoding can be named", async () => {
  const reading = await readSets(Uint8Array.of(0xf7, 0xe0, 0xe9), { encoding: "windows-1251" });
  expect(reading.items).toEqual(["чай"]);
});

test("a reading says how it went, in a worker as on this thread", async () => {
  const file = new Blob(["n;Item;User\n5;tea;bo\n7;__proto__;ann\n7;tea;ann\n"]);
  const options = { setColumn: "user", itemColumn: 1 };
  const reading = await readSets(file, options);
  expect(reading).toMatchObject({ layout: "pairs", header: true, delimiter: ";", setColumn: 2, doubts: [] });
  expect(members(reading)).toEqual([
    ["ann", "__proto__", "tea"],
    ["bo", "tea"],
  ]);
  expect(await readSets(file, { ...options, signal: new AbortController().signal })).toEqual(reading);
});

test.each([
  [Uint8Array.of(0x50, 0x4b, 3, 4, 0, 0), {}, /spreadsheet/],
  [Uint8Array.from({ length: 999 }, (_, at) => at * 7), {}, /binary/],
  [new Uint8Array(), {}, /no sets/],
  [new Uint8Array(2 ** 28 + 1), {}, /256 MiB/],
  ['a,b\n"c', {}, /line 2/],
  ["a", { layout: "rows" }, /layout must be/],
  ["a", { setColumn: -1 }, /setColumn must be/],
  ["a", { delimeter: "," }, /no option "delimeter"/],
  [undefined, {}, /needs a file's text/],
])("bad input %# is refused with its cause", async (source, options, cause) => {
  await expect(readSets(source, options)).rejects.toThrow(cause);
});

test("items are trimmed, composed text, however the sets are given", async () => {
  const alice = [[1, "e\u0301"], ["01"], [], [" b ", 10]];
  const bob = await readSets("1 x y\né\nb 9\n");
  const { pairs, items } = await join(alice, bob, { output: "pairs" });
  expect(items).toEqual(["1", "01", "9", "10", "b", "x", "y", "é"]);
  expect([...pairs]).toEqual([0, 0, 0, 1, 3, 2]);
  const bare = { rows: 1, cols: 11, indptr: Uint32Array.of(0, 1), indices: Uint32Array.of(10) };
  expect([...(await join(alice, bare, { output: "pairs" })).pairs]).toEqual([3, 0]);
  expect((await join([], [[]])).count).toBe(0);
});

test.each([
  [["ab"], /bob\[0\] must be an array/],
  [[[1], [null]], /bob\[1\] holds null/],
  [[["a\0"]], /NUL/],
  ["a b", /bob must be/],
  [{ rows: 0, cols: 4e9, indptr: Uint32Array.of(0), indices: new Uint32Array() }, /limit/],
])("bad sets %# are refused with their cause", async (bob, cause) => {
  await expect(join([[1]], bob)).rejects.toThrow(cause);
});

test("a stray NUL does not turn a file into UTF-16", async () => {
  for (const text of ["person,skill\nAda\0,sql\nLin,go\n", "Ada\0,sql\nAl\0,go\nLin,go\n"])
    await expect(readSets(Buffer.from(text))).rejects.toThrow(/binary|NUL/);
});
