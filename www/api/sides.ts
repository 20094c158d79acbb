/** The forms in which callers give sets, and their way into the core. */
import type { Engine } from "../engine/engine.ts";
import { packNames, packRows, unpackNames } from "../engine/names.ts";
import type { PackedRows } from "../engine/reading.ts";
import type { Csr, PackedSets, Sides } from "../generated/core.js";

/** Row `i` of `matrix` is the set `names[i]`, and column `j` the item `items[j]`. */
export interface NamedSets {
  names: string[];
  items: string[];
  matrix: Csr;
}

type Item = string | number;

/** Rows of item names, named sets, or a bare matrix whose items are its column numbers. */
export type Sets = readonly (readonly Item[])[] | NamedSets | Csr;

/** Both sides over one universe, and a way to list the items' names, which can take longer than a join. */
export async function sidesOf(
  engine: Engine,
  alice: Sets,
  bob: Sets,
  signal?: AbortSignal,
): Promise<Sides & { items(): string[] }> {
  if (isCsr(alice) && isCsr(bob) && alice.cols === bob.cols)
    return { alice, bob, items: await numbered(engine, alice) };
  const packed = [await pack(engine, alice, "alice"), await pack(engine, bob, "bob")] as const;
  const sides = await engine.call("alignSides", [...packed], signal);
  return { alice: sides.alice, bob: sides.bob, items: () => unpackNames(sides.items) };
}

async function pack(engine: Engine, sets: Sets, side: string): Promise<PackedSets | PackedRows> {
  if (Array.isArray(sets)) return packRows(sets, side);
  if (isCsr(sets)) {
    const items = packNames((await numbered(engine, sets))());
    return { names: "\0".repeat(sets.rows), items, matrix: sets };
  }
  const { names, items, matrix } = (sets ?? {}) as NamedSets;
  if (Array.isArray(names) && Array.isArray(items) && isCsr(matrix)) {
    return { names: packNames(names), items: packNames(items), matrix };
  }
  throw new TypeError(`${side} must be an array of arrays of items, or what readSets returns`);
}

/** The size is checked first, since a tiny matrix can declare billions of columns. */
async function numbered(engine: Engine, { rows, cols }: Csr): Promise<() => string[]> {
  await engine.call("checkSize", [rows, cols]);
  return () => Array.from({ length: cols }, (_, item) => String(item));
}

function isCsr(sets: unknown): sets is Csr {
  return typeof sets === "object" && sets !== null && "indptr" in sets;
}
