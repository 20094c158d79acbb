import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { workload } from "../../../dist/node.js";
import { fromFile, fromFragment, toFragment, Unreadable } from "../../site/share/format.ts";

/** Stored with format 1. Every later release must open these. */
const LINK =
  "#element=run&input=own&split=halves&step=2&data=eJyrVipOLSlWsqpWykvMTVWyUkrUK6koUdJRSkosTjUzUbJSSnEPy3DOLchICrS1VdJRyi8oyczPA-vISazMLy1RslLKycxLLVaqra0FANkVGbo&v=1";
const FILE =
  '{"format":"setjoin-scenario","version":1,"element":"run","settings":{"input":"own","split":"halves","step":"2"},"files":{"sets":{"name":"a.txt","base64":"dGVhCmphbQ==","options":{"layout":"lines"}}}}';

test.each([
  ["link", () => fromFragment(LINK)],
  ["file", () => fromFile(FILE)],
])("a %s of format 1 opens whole", async (_, open) => {
  const { element, settings, files } = await open();
  expect({ element, settings }).toEqual({
    element: "run",
    settings: { input: "own", split: "halves", step: "2" },
  });
  expect(files.sets).toMatchObject({ name: "a.txt", options: { layout: "lines" } });
  expect(await files.sets.blob.text()).toBe("tea\njam");
});

test("any text survives a link", async () => {
  const scenario = { element: "run", id: "a b", settings: { alice: "é & #=+%\n<b>" } };
  expect(await fromFragment(toFragment(scenario))).toEqual(scenario);
});

test("a link cut anywhere is never opened", async () => {
  for (let length = "#element=".length; length < LINK.length; length++) {
    await expect(fromFragment(LINK.slice(0, length))).rejects.toThrow(Unreadable);
  }
});

test("mutated links and files open or are refused with a message", async () => {
  let state = 1;
  const below = (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  const mutated = (text) => {
    const at = below(text.length);
    return text.slice(0, at) + String.fromCharCode(below(128)) + text.slice(at + below(4));
  };
  let refused = 0;
  for (let trial = 0; trial < 2000; trial++) {
    try {
      await (trial % 2 ? fromFragment(mutated(LINK)) : fromFile(mutated(FILE)));
    } catch (error) {
      expect(error).toBeInstanceOf(Unreadable);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(500);
});

/** A link holds only a workload's seed, so the sets that it draws are part of the format. */
test.each([
  ["uniform", "670f9916e346"],
  ["zipf", "44b00c08ff37"],
  ["needles", "a4773fab7be3"],
  ["crossed", "acb40a70d497"],
  ["hard", "701bcc0c8300"],
  ["overlap", "7fe6adaaa203"],
])("%s draws the sets that it drew in format 1", async (shape, digest) => {
  const { alice, bob } = await workload({ shape, m: 100, k: 500, seed: 7 });
  expect(hash("sha1", String([alice.indptr, alice.indices, bob.indptr, bob.indices])).slice(0, 12)).toBe(
    digest,
  );
});
