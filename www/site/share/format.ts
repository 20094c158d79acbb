/** The two stored forms of a scenario: a link's fragment, and a file. docs/sharing.md specifies both. */
import {
  type OwnFiles,
  type PackedFiles,
  packFiles,
  toBase64,
  unpackFiles,
} from "../../elements/shared/files.ts";
import { fromBase64 } from "../../engine/base64.ts";

const VERSION = 1;
/** Longer links get cut by mail and chat programs. */
const MAX_LINK_LENGTH = 32_000;
/** Deflate can expand a thousandfold, so a link's data is cut off here. */
const MAX_LINK_DATA = 8 << 20;

export interface Scenario {
  /** The element, without `setjoin-`. */
  element: string;
  /** Which one, on a page that has several. */
  id?: string;
  settings: Record<string, string>;
  files?: OwnFiles;
}

/** A link or file that cannot be opened. Its message is for the user. */
export class Unreadable extends Error {}

/** The version comes last, so that a link that was cut short is known to be. */
export function toFragment({ element, id, settings }: Scenario, data?: string): string {
  const fields = { element, ...(id && { id }), ...settings, ...(data && { data }), v: String(VERSION) };
  return `#${new URLSearchParams(fields)}`;
}

/** `undefined` when the data does not fit in a link. */
export async function toFragmentWithData(scenario: Scenario): Promise<string | undefined> {
  if (Object.values(scenario.files ?? {}).some((file) => (file?.blob.size ?? 0) > MAX_LINK_DATA / 8))
    return undefined;
  const json = new Blob([JSON.stringify(await packFiles(scenario.files ?? {}))]);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const data = (await toBase64(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return data.length <= MAX_LINK_LENGTH ? toFragment(scenario, data) : undefined;
}

/** `undefined` for a fragment that only names a place on the page. */
export async function fromFragment(fragment: string): Promise<Scenario | undefined> {
  if (!fragment.includes("=")) return undefined;
  const { element, id, data, v, ...settings } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  checkVersion("link", Number(v));
  if (!element) throw damaged("link");
  try {
    return {
      element,
      id,
      settings,
      files: data === undefined ? undefined : unpackFiles(await inflate(data)),
    };
  } catch {
    throw damaged("link");
  }
}

export async function toFile({ files, ...scenario }: Scenario): Promise<string> {
  return JSON.stringify(
    { format: "setjoin-scenario", version: VERSION, ...scenario, files: files && (await packFiles(files)) },
    null,
    1,
  );
}

export function fromFile(text: string): Scenario {
  try {
    const { format, version, element, id, settings, files } = JSON.parse(text);
    if (format !== "setjoin-scenario") throw new Unreadable("This is not a setjoin scenario file.");
    checkVersion("file", version);
    const values = Object.entries(settings).map(([name, value]) => [name, String(value)]);
    return {
      element: element.trim(),
      id: id?.trim(),
      settings: Object.fromEntries(values),
      files: files && unpackFiles(files),
    };
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged("file");
  }
}

async function inflate(data: string): Promise<PackedFiles> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MAX_LINK_DATA) throw damaged("link");
      controller.enqueue(chunk);
    },
  });
  const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

function checkVersion(kind: string, version: number): void {
  if (version > VERSION)
    throw new Unreadable(`This ${kind} was made by a newer setjoin (format ${version}). Open it there.`);
  if (version !== VERSION) throw damaged(kind);
}

function damaged(kind: string): Unreadable {
  return new Unreadable(`This ${kind} is damaged or was cut short, so it was not opened.`);
}
