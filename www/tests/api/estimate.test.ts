import { expect, test } from "vitest";
import { estimate, join, joinMany, openStream, referee, workload } from "../../../dist/node.js";

const { alice, bob } = await workload({ shape: "zipf", m: 3000, n: 100, s: 4 });
const { count } = await referee(alice, bob);

const A = [[1, 2], [2], [2, 3], [4]];
const B = [["1"], [2, 3], [3, 4], []];

test.each([
  ["one-way", 1],
  ["two-round", 2],
])("%s is close, and repeats in workers", async (protocol, rounds) => {
  const options = { protocol, epsilon: 0.1, delta: 1e-4, fallback: false, seed: 5 };
  const here = await estimate(alice, bob, options);
  expect(here).toMatchObject({ protocol, rounds, exact: false, seed: "5" });
  expect(Math.abs(here.estimate / count - 1)).toBeLessThan(0.1);
  expect(here.bits).toBe(here.messages.reduce((sum, message) => sum + message.bits, 0));
  expect(await estimate(alice, bob, { ...options, signal: new AbortController().signal })).toEqual(here);
});

test("by default a large join is sampled, and a small one is counted exactly", async () => {
  const large = await estimate(alice, bob, { epsilon: 0.1 });
  expect(large).toMatchObject({ protocol: "two-round", exact: false });
  expect(large.bits).toBeLessThan((await join(alice, bob)).bits / 4);
  const small = await estimate(A, B, { epsilon: 0.1 });
  expect(small).toMatchObject({ estimate: 6, exact: true });
  expect(small.protocol).not.toBe("two-round");
});

test.each(["one-way", "two-round"])("%s gives exactly 0 for an empty join", async (protocol) => {
  for (const other of [[["b"], []], []]) {
    expect((await estimate([["a"]], other, { protocol, epsilon: 0.3 })).estimate).toBe(0);
  }
});

test.each([
  [{ epsilon: 0 }, /epsilon must lie strictly between 0 and 1/],
  [{ epsilon: 1 }, /epsilon must/],
  [{ epsilon: Number.NaN }, /epsilon must/],
  [{ epsilon: "0.1" }, /option epsilon/],
  [{ epsilon: 0.1, delta: 1 }, /delta must/],
  [{ epsilon: 1e-5, protocol: "one-way" }, /more memory than the limit/],
  [{ epsilon: 0.1, protocol: "cover" }, /one-way.*two-round/],
])("%o is refused", async (options, reason) => {
  await expect(estimate(A, B, options)).rejects.toThrow(reason);
});

test("a stream counts named sets in any order, and a refused set changes nothing", async () => {
  const stream = await openStream({ items: 4, epsilon: 0.05, seed: 1 });
  for (const at of [3, 0, 2, 1]) {
    stream.add("bob", B[at]);
    stream.add("alice", A[at]);
  }
  expect(stream.estimate).toBeCloseTo(6, 1);
  expect(() => stream.add("bob", [2, "fifth"])).toThrow(/past its 4 items/);
  expect(() => stream.add("carol", [2])).toThrow(/side must be/);
  expect(() => stream.add("bob", [null])).toThrow(/string or a finite number/);
  expect(stream.add("alice", [" 4 "])).toBeCloseTo(7, 1);
  stream.close();
  expect(() => stream.add("bob", [2])).toThrow(/closed/);
});

test.each([
  [{}, /items must be/],
  [{ items: 5, epsilon: 2 }, /epsilon must/],
  [{ items: 1e6, epsilon: 0.01 }, /MiB of memory/],
])("a stream with %o is refused", async (options, reason) => {
  await expect(openStream(options)).rejects.toThrow(reason);
});

test("many parties find the referee's pairs, in workers too", async () => {
  const sides = await workload({ shape: "uniform", m: 200, n: 400, s: 3 });
  const { pairs } = await referee(sides.alice, sides.bob, { output: "pairs" });
  const uneven = [
    { alice: 0, bob: 150 },
    { alice: 199, bob: 0 },
    { alice: 1, bob: 50 },
  ];
  for (const parties of [2, 8, uneven]) {
    for (const protocol of ["sketch", "ship"]) {
      const run = await joinMany(sides.alice, sides.bob, { parties, protocol, output: "pairs" });
      expect(run).toMatchObject({ pairs, count: pairs.length / 2 });
    }
  }
  const options = { parties: 3, seed: 9 };
  const inWorkers = await joinMany(A, B, { ...options, signal: new AbortController().signal });
  expect(inWorkers).toEqual(await joinMany(A, B, options));
  expect(inWorkers.count).toBe(6);
});

test.each([
  [1, /2 to 8 parties/],
  [9, /2 to 8 parties/],
  [undefined, /2 to 8 parties/],
  [Array(2).fill({ alice: 2, bob: 1 }), /shares of bob .* 4 sets/],
])("parties = %o is refused", async (parties, reason) => {
  await expect(joinMany(A, B, { parties })).rejects.toThrow(reason);
});

test("a stream counts an item once however it is spelled, also the second time", async () => {
  const stream = await openStream({ items: 2, seed: 1 });
  stream.add("bob", [1, "é"]);
  const estimates = [["1"], [" 1 "], [1], ["e\u0301"], ["1"]].map((set) =>
    Math.round(stream.add("alice", set)),
  );
  expect(estimates).toEqual([1, 2, 3, 4, 5]);
  expect(() => stream.add("alice", [1, "third"])).toThrow("past its 2 items");
});
