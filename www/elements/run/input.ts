/** From a widget's attributes, children and files to two sides over one universe. */
import { nameLookup, packRows } from "../../engine/names.ts";
import type { DoubtedSides, PackedRows, ReadOptions, SetsFile } from "../../engine/reading.ts";
import { workers } from "../../engine/workers.ts";
import type { Layout, Sides, Split } from "../../generated/core.js";
import { toWorkload } from "../query/workload.ts";
import type { OwnFiles } from "../shared/files.ts";
import type { InputSettings } from "./settings.ts";

export type Side = "alice" | "bob";
export type Naming = Record<Side | "item", (index: number) => string>;

export interface Input extends Sides {
  name: Naming;
  /** Absent for a workload, whose sets and items are only numbered. */
  named?: DoubtedSides & { split?: Split };
}

/** What an author says about a file, in attributes. */
interface Reading {
  layout?: string;
  header?: string;
}

/** A `<data>` child: a pair of files that the author offers in the menu. */
export interface Example {
  name: string;
  title: string;
  data: DOMStringMap;
}

export function examplesIn(widget: HTMLElement): Example[] {
  return [...widget.querySelectorAll("data")].map(({ value, textContent, dataset }) => ({
    name: value,
    title: textContent ?? value,
    data: dataset,
  }));
}

const AUTHORS_SETS = ["alice", "bob", "sets", "alice-src", "bob-src", "src"] as const;

export function hasAuthorsSets(settings: InputSettings): boolean {
  return AUTHORS_SETS.some((name) => settings[name]);
}

/** The `input` setting with its default resolved; "" stands for the author's sets. */
export function sourceOf(settings: InputSettings): string {
  return settings.input || (hasAuthorsSets(settings) ? "" : "workload");
}

/** The settings that choose the input, or `undefined` while the user's own data is incomplete. */
export function inputKey(settings: InputSettings, files: OwnFiles): unknown[] | undefined {
  const { split, draw } = settings;
  const source = sourceOf(settings);
  if (source === "workload") return Object.values(toWorkload(settings));
  if (source !== "own")
    return [
      source,
      split,
      draw,
      settings.layout,
      settings.header,
      ...AUTHORS_SETS.map((name) => settings[name]),
    ];
  const needed = split === "none" ? [files.alice, files.bob] : [files.sets];
  return needed.every(Boolean) ? [split, draw, ...needed] : undefined;
}

export async function loadInput(
  settings: InputSettings,
  files: OwnFiles,
  examples: Example[],
  signal: AbortSignal,
): Promise<Input> {
  const source = sourceOf(settings);
  if (source === "workload") {
    const sides = await workers.call("generate", [toWorkload(settings)], signal);
    return {
      ...sides,
      name: { alice: (i) => `A${i + 1}`, bob: (j) => `B${j + 1}`, item: (l) => `${l + 1}` },
    };
  }
  const given = async (inline: string, url?: string): Promise<SetsFile | PackedRows | undefined> =>
    inline ? fromInline(inline, settings) : url ? fromUrl(url, settings, signal) : undefined;

  let lists: (SetsFile | PackedRows | undefined)[];
  if (source === "own") {
    const slots = settings.split === "none" ? [files.alice, files.bob] : [files.sets];
    lists = slots.map((file) => file && { blob: file.blob, options: file.options });
  } else if (source) {
    const example = examples.find(({ name }) => name === source);
    if (!example) throw new Error(`there is no input “${source}” on this page`);
    const { aliceSrc, bobSrc } = example.data;
    lists = await Promise.all(
      [aliceSrc, bobSrc].map((url) => (url ? fromUrl(url, example.data, signal) : undefined)),
    );
  } else if (settings.sets || settings.src) {
    lists = [await given(settings.sets, settings.src)];
  } else {
    lists = await Promise.all([
      given(settings.alice, settings["alice-src"]),
      given(settings.bob, settings["bob-src"]),
    ]);
  }

  const [first, last] = [lists[0], lists.at(-1)];
  if (!first || !last) throw new Error("both sides need sets: give alice and bob, or one list to split");
  const how = settings.split === "auto" || settings.split === "none" ? undefined : settings.split;
  const named =
    lists.length === 2
      ? await workers.call("alignSides", [first, last], signal)
      : await workers.call("splitFile", [first, how, BigInt(settings.draw)], signal);
  const name = {
    alice: nameLookup(named.aliceNames),
    bob: nameLookup(named.bobNames),
    item: nameLookup(named.items),
  };
  return { alice: named.alice, bob: named.bob, name, named };
}

/** JSON rows, or else one set a line unless the attributes say otherwise. */
function fromInline(text: string, reading: Reading): SetsFile | PackedRows {
  if (text.trimStart().startsWith("[")) return packRows(JSON.parse(text), "the inline sets");
  const { layout = "lines", header = false } = readOptions(reading);
  return { blob: new Blob([text]), options: { layout, header } };
}

async function fromUrl(url: string, reading: Reading, signal: AbortSignal): Promise<SetsFile> {
  const failed = (cause: string): never => {
    throw new Error(`could not load ${url.slice(0, 80)}: ${cause}`);
  };
  const response = await fetch(url, { signal }).catch(() =>
    failed("it is unreachable, or its server does not allow CORS"),
  );
  if (!response.ok) failed(`status ${response.status}`);
  return { blob: await response.blob(), options: readOptions(reading) };
}

function readOptions({ layout = "auto", header = "auto" }: Reading): ReadOptions {
  return {
    layout: layout === "auto" ? undefined : (layout as Layout),
    header: header === "auto" ? undefined : header === "true",
  };
}
