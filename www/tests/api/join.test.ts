import { expect, test } from "vitest";
import { join, referee, workload } from "../../../dist/node.js";

const { alice, bob } = await workload({ shape: "zipf", m: 300, n: 500, s: 4 });

test("a run in workers has the same transcript as one on the calling thread", async () => {
  const here = await join(alice, bob, { output: "pairs" });
  const there = await join(alice, bob, {
    output: "pairs",
    seed: here.seed,
    signal: new AbortController().signal,
  });
  expect(there).toEqual(here);
  expect(here.pairs).toEqual((await referee(alice, bob, { output: "pairs" })).pairs);
});

test("the bits are the messages' encoded lengths", async () => {
  const { bits, messages } = await join(alice, bob);
  expect(bits).toBe(messages.reduce((sum, message) => sum + message.bits, 0));
  for (const message of messages) expect(message.bytes.length).toBe(Math.ceil(message.bits / 8));
});

test("a seed keeps all 64 bits, and omitted seeds differ", async () => {
  expect((await join(alice, bob, { seed: 2n ** 64n - 1n })).seed).toBe("18446744073709551615");
  expect((await join(alice, bob)).seed).not.toBe((await join(alice, bob)).seed);
});

test("a list of over 50 million results is refused with an error that carries the count", async () => {
  const side = (item: string) => Array.from({ length: 70_000 }, () => [item]);
  const options = { predicate: "disjoint", output: "pairs" } as const;
  for (const signal of [undefined, new AbortController().signal])
    await expect(join(side("a"), side("b"), { ...options, signal })).rejects.toMatchObject({
      count: 4_900_000_000,
      message: expect.stringMatching(/ask for the count/),
    });
});

test.each([
  [{ predicate: "at-least" }, /needs a whole threshold/],
  [{ predicate: "at-least", threshold: 1.5 }, /option threshold/],
  [{ threshold: 2 }, /only at-least/],
  [{ predicate: "meets" }, /option predicate.*intersects/],
  [{ protocol: "telepathy" }, /use one of .*ship/],
  [{ protcol: "ship" }, /no option "protcol"/],
  [{ delta: 1 }, /delta/],
  [{ seed: -1 }, /seed/],
])("%o is refused with its cause", async (options, message) => {
  await expect(join(alice, bob, options)).rejects.toThrow(message);
  await expect(join(alice, bob, { ...options, signal: new AbortController().signal })).rejects.toThrow(
    message,
  );
});

test("aborting one run rejects it and spares the next", async () => {
  const large = await workload({ shape: "uniform", m: 200_000, n: 256, s: 16 });
  const abort = new AbortController();
  const doomed = join(large.alice, large.bob, { signal: abort.signal, onProgress: () => abort.abort() });
  const next = join(alice, bob, { signal: new AbortController().signal });
  await expect(doomed).rejects.toMatchObject({ name: "AbortError" });
  expect((await next).count).toBe((await referee(alice, bob)).count);
});
