/** Turns text and bytes into what the core reads: UTF-8 in normal form C. */
import type { Context } from "chardet/lib/encoding/index.js";
import { UTF_16BE, UTF_16LE } from "chardet/lib/encoding/unicode.js";
import utf8 from "chardet/lib/encoding/utf8.js";

/** The module is CommonJS, so its default export arrives wrapped. */
const Utf8 = (utf8 as unknown as { default: typeof utf8 }).default;
/** chardet's other recognisers rank code pages by language, which a list of names does not have. */
const UNICODE = [new UTF_16LE(), new UTF_16BE(), new Utf8()];

export function normalized(text: string): Uint8Array {
  return new TextEncoder().encode(text.normalize("NFC"));
}

/** Bytes are in UTF-8, UTF-16 or Windows-1252, unless another encoding is given. */
export function decode(bytes: Uint8Array, given?: string): { utf8: Uint8Array; encoding: string } {
  // One more than the length, or an accent in the last byte would pass for UTF-8 that was cut short.
  const input = { rawInput: bytes, rawLen: bytes.length + 1 } as Context;
  const decoder = new TextDecoder(
    given ?? UNICODE.find((kind) => kind.match(input))?.name() ?? "windows-1252",
  );
  const { encoding } = decoder;
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no € or ’.
  return { utf8: normalized(decoder.decode(bytes, { stream: encoding === "windows-1252" })), encoding };
}
