/** Every feature at its usual size times `scale`, and how each interface reaches it. */
import type { Csr, JoinOptions, Shape } from "../www/api/index.ts";
import { rowsOf } from "../www/engine/rows.ts";
import { pairsFile, transposed } from "./csr.ts";
import type { Bench } from "./suite.ts";

export interface Sizes {
  shape: Shape;
  m: number;
  n: number;
  s: number;
}

export interface Feature {
  name: string;
  sizes?: Sizes;
  /** Arguments of the crate's example `time_feature`: the feature, and what follows the sizes. */
  crate?: [string, ...string[]];
  /** Prepares the input, and returns the call to time. */
  api?(api: Bench["api"], alice: Csr, bob: Csr): () => unknown;
  /** An element and its attributes, besides the sizes. */
  element?: [string, Record<string, string | number | boolean>];
}

export function features(scale: number): Feature[] {
  const sets = (shape: Shape, m: number, n: number, s: number): Sizes => ({ shape, m: m * scale, n, s });
  /** More sets over as many more items, so that the join grows with the input and not as its square. */
  const sparse = (m: number, n: number, s: number): Sizes => sets("uniform", m, n * scale, s);
  const [needles, overlap] = [sets("needles", 12_000, 300, 12), sets("overlap", 12_000, 300, 12)];
  return [
    {
      name: "read pairs",
      sizes: sparse(12_000, 30_000, 10),
      crate: ["read"],
      api: (api, alice) => {
        const bytes = new TextEncoder().encode(pairsFile(alice));
        return () => api.readSets(bytes);
      },
    },
    ...["auto", "ship", "semijoin", "cover"].map((protocol) =>
      join(sparse(12_000, 30_000, 10), { protocol }),
    ),
    join(sets("crossed", 12_000, 300, 12), { protocol: "auto" }),
    join(sparse(12_000, 30_000, 10), { protocol: "auto", output: "pairs" }),
    join(sparse(2000, 5000, 10), { protocol: "auto", coding: "modelled" }),
    join(sparse(12_000, 30_000, 10), { protocol: "auto", predicate: "subset" }),
    join(sparse(12_000, 30_000, 10), { protocol: "per-item", predicate: "natural" }),
    join(needles, { protocol: "sketch" }),
    ...["auto", "fingerprint", "rounds"].map((protocol) => join(overlap, { protocol, predicate: "equal" })),
    ...(["one-way", "two-round"] as const).map(
      (protocol): Feature => ({
        name: `estimate, ${protocol}`,
        sizes: sets("zipf", 12_000, 200, 5),
        crate: ["estimate", protocol],
        api: (api, alice, bob) => () => api.estimate(alice, bob, { protocol, fallback: false, seed: 1 }),
        element: ["estimate", { protocol, seeds: 1, hide: "cost" }],
      }),
    ),
    {
      name: "stream",
      sizes: sets("zipf", 3000, 100, 5),
      crate: ["stream"],
      api: (api, alice, bob) => {
        const sides = [["bob", rowsOf(bob)] as const, ["alice", rowsOf(alice)] as const];
        return async () => {
          const stream = await api.openStream({ items: alice.cols, seed: 1 });
          for (const [side, rows] of sides) for (const row of rows) stream.add(side, row);
          stream.close();
        };
      },
      element: ["stream", { order: "bob-first" }],
    },
    {
      name: "four parties",
      sizes: needles,
      crate: ["many"],
      api: (api, alice, bob) => () => api.joinMany(alice, bob, { parties: 4, seed: 1 }),
      element: ["many", { parties: 4 }],
    },
    product("product", "auto", sparse(12_000, 30_000, 10)),
    product("sketched", "sketch", sparse(2000, 5000, 4)),
    {
      name: "closure",
      sizes: sparse(3000, 3000, 1),
      crate: ["closure"],
      api: (api, graph) => () => api.closure(graph),
    },
    {
      name: "closure by squaring",
      sizes: sparse(1000, 1000, 1),
      crate: ["squaring"],
      api: (api, graph) => () => api.closure(graph, { method: "squaring" }),
    },
    {
      name: "comparability",
      sizes: sparse(12_000, 12_000, 5),
      crate: ["comparability"],
      api: (api, graph) => () => api.comparability(graph),
    },
    {
      name: "closure of a tree",
      element: ["matrix", { task: "closure", graph: "tree", nodes: 5000 * scale }],
    },
    { name: "sweep", element: ["sweep", { workload: "crossed", to: 3000 * scale, seeds: 1 }] },
    { name: "sketch inspector", element: ["sketch", { view: "l0", extra: 5000 * scale }] },
    { name: "reduction", element: ["reduction", { theorem: 4, trials: 400 * scale }] },
    {
      name: "adversary",
      element: ["automaton", { view: "adversary", automaton: "sweep", n: 25, runs: 5000 * scale }],
    },
  ];
}

function join(sizes: Sizes, options: JoinOptions & { protocol: string }): Feature {
  const { protocol, predicate = "intersects", output = "count", coding = "plain" } = options;
  const query = { protocol, predicate, output, coding, fallback: false };
  return {
    name: `${Object.values(options).join(", ")}, on ${sizes.shape}`,
    sizes,
    crate: ["join", protocol, predicate, output, coding],
    api: (api, alice, bob) => () => api.join(alice, bob, { ...query, seed: 1 }),
    element: ["run", { ...query, protocols: protocol }],
  };
}

function product(crate: string, method: "auto" | "sketch", sizes: Sizes): Feature {
  return {
    name: `product, ${method}`,
    sizes,
    crate: [crate],
    api: (api, alice, bob) => {
      const columns = transposed(bob);
      return () => api.multiply(alice, columns, { method, seed: 1 });
    },
    element: ["matrix", { method }],
  };
}
