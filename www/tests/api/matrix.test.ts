import { expect, test } from "vitest";
import { closure, comparability, multiply, workload } from "../../../dist/node.js";

function csr(lists, cols = lists.length) {
  const indptr = new Uint32Array(lists.length + 1);
  for (const [row, list] of lists.entries()) indptr[row + 1] = indptr[row] + list.length;
  return { rows: lists.length, cols, indptr, indices: Uint32Array.from(lists.flat()) };
}

const lists = ({ rows, indptr, indices }) =>
  Array.from({ length: rows }, (_, row) => [...indices.subarray(indptr[row], indptr[row + 1])]);
const cycle = (nodes) => csr(Array.from({ length: nodes }, (_, node) => [(node + 1) % nodes]));
const inWorker = () => ({ signal: new AbortController().signal });

test.each([
  [300, 2],
  [1500, 5],
  [9000, 3],
])("both methods give the naive product of %i × %i entries", async (m, s) => {
  const { alice: p, bob: q } = await workload({ shape: "zipf", m, n: m, s });
  const right = lists(q);
  const expected = lists(p).map((row) =>
    [...new Set(row.flatMap((item) => right[item]))].sort((a, b) => a - b),
  );
  for (const options of [{}, { method: "sketch" }, inWorker()]) {
    const product = await multiply(p, q, options);
    expect(JSON.stringify(lists(product.toCsr()))).toBe(JSON.stringify(expected));
    expect(product.count).toBe(expected.flat().length);
    for (const row of [0, 1, 2, m - 1]) {
      const held = Array.from({ length: m + 200 }, (_, col) => col).filter((col) => product.has(row, col));
      expect(held).toEqual(expected[row]);
    }
  }
});

test("a result outlives its inputs, and is empty outside its shape", async () => {
  const p = csr([[1, 0, 1], [0]]);
  const product = await multiply(p, p);
  p.indices.fill(9);
  await multiply(cycle(50_000), cycle(50_000));
  expect(product.toCsr()).toEqual(
    csr([
      [0, 1],
      [0, 1],
    ]),
  );
  for (const [row, col] of [
    [-1, 0],
    [2, 0],
    [0.5, 0],
    [0, 0.5],
    [0, -1],
    [0, 2 ** 32],
  ]) {
    expect(product.has(row, col)).toBe(false);
  }
  expect((await multiply(csr([], 0), csr([], 3))).toCsr()).toEqual(csr([], 3));
});

test("every closure method agrees, and squaring reports its steps", async () => {
  const path = csr([[1], [2], [3], []]);
  const labels = [];
  const onProgress = ({ label }) => labels.push(label);
  for (const options of [
    {},
    { method: "squaring", onProgress },
    { method: "squaring", product: "sketch", ...inWorker() },
  ]) {
    expect(lists((await closure(path, options)).toCsr())).toEqual([[1, 2, 3], [2, 3], [3], []]);
  }
  expect(labels).toEqual([...[1, 2, 4].map((length) => `paths of length up to ${length}`), "closure"]);
});

test("a closure too long to list is still counted and queried", async () => {
  const reached = await closure(cycle(100_000));
  expect([reached.count, reached.has(99_999, 99_999)]).toEqual([1e10, true]);
  expect(() => reached.toCsr()).toThrow(expect.objectContaining({ count: 1e10 }));
});

test("comparability gives an orientation or a chain", async () => {
  expect(await comparability(cycle(4))).toEqual({
    comparable: true,
    orientation: csr([[1, 3], [], [1, 3], []]),
  });
  const { comparable, forcingChain } = await comparability(cycle(5), inWorker());
  expect([comparable, forcingChain.length]).toEqual([false, 6]);
  expect(forcingChain.at(-1)).toEqual(forcingChain[0].toReversed());
});

test("bad input gets an error that names it", async () => {
  const good = cycle(3);
  await expect(multiply(good, cycle(4))).rejects.toThrow("P has 3 columns but Q has 4 rows");
  await expect(multiply(good, csr([[0], [7], []]))).rejects.toThrow("in Q, row 1 holds index 7");
  await expect(multiply({ ...good, indptr: Uint32Array.of(0, 2, 1, 3) }, good)).rejects.toThrow(
    "in P, indptr decreases",
  );
  await expect(multiply(good, { ...good, indices: [1, 2, 0] })).rejects.toThrow("q must be {");
  await expect(multiply(good, good, { method: "fast" })).rejects.toThrow('"auto" or "sketch"');
  await expect(multiply(good, good, { metod: "auto" })).rejects.toThrow('no option "metod"');
  await expect(closure({ ...good, rows: -3 })).rejects.toThrow("graph.rows");
  await expect(closure(csr([[2]], 3))).rejects.toThrow("needs a square matrix");
  await expect(comparability(undefined)).rejects.toThrow("graph must be {");
});
