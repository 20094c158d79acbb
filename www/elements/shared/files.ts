/** A user's own data, and its form as JSON for the `files` attribute, links and scenario files. */
import { fromBase64 } from "../../engine/base64.ts";

/** Pasted or dropped, with the reading options that the user corrected. */
export interface OwnFile {
  name: string;
  blob: Blob;
  options?: Record<string, unknown>;
}

export type OwnFiles = Partial<Record<string, OwnFile>>;

/** Base64 keeps the bytes whatever their encoding. */
export type PackedFiles = Record<string, { name: string; base64: string; options?: Record<string, unknown> }>;

export async function packFiles(files: OwnFiles): Promise<PackedFiles> {
  const packed: PackedFiles = {};
  for (const [slot, file] of Object.entries(files)) {
    if (file) packed[slot] = { name: file.name, base64: await toBase64(file.blob), options: file.options };
  }
  return packed;
}

/** Throws on anything that `packFiles` could not have made. */
export function unpackFiles(packed: PackedFiles): OwnFiles {
  const unpack = ({ name, base64, options }: PackedFiles[string]): OwnFile => ({
    name: name.trim(),
    blob: new Blob([fromBase64(base64)]),
    options,
  });
  return Object.fromEntries(Object.entries(packed).map(([slot, file]) => [slot, unpack(file)]));
}

export function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob.slice());
  });
}
