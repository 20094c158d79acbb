/** Turns text and bytes into what the core reads: UTF-8 in normal form C. */
import type { Context } from "chardet/lib/encoding/index.js";
import { UTF_16BE, UTF_16LE } from "chardet/lib/encoding/unicode.js";
import utf8 from "chardet/lib/encoding/utf8.js";

/** The module is CommonJS, so its default export arrives wrapped. */
const Utf8 = (utf8 as unknown as { default: typeof utf8 }).default;
/**
 * Each with the least confidence that is believed, since one stray NUL makes any text look a little like UTF-16.
 * chardet's other recognisers rank code pages by language, which a list of names does not have.
 */
const UNICODE = [
  [new UTF_16LE(), 50],
  [new UTF_16BE(), 50],
  [new Utf8(), 1],
] as const;

export function normalized(text: string): Uint8Array {
  return new TextEncoder().encode(text.normalize("NFC"));
}

/** Bytes are in UTF-8, UTF-16 or Windows-1252, unless another encoding is given. */
export function decode(bytes: Uint8Array, given?: string): { utf8: Uint8Array; encoding: string } {
  const decoder = new TextDecoder(given ?? encodingOf(bytes));
  const { encoding } = decoder;
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no € or ’.
  const text = decoder.decode(bytes, { stream: encoding === "windows-1252" });
  return { utf8: isAscii(text, bytes) ? bytes : normalized(text), encoding };
}

function encodingOf(bytes: Uint8Array): string {
  // One more than the length, or an accent in the last byte would pass for UTF-8 that was cut short.
  const input = { rawInput: bytes, rawLen: bytes.length + 1 } as Context;
  const found = UNICODE.find(([kind, least]) => (kind.match(input)?.confidence ?? 0) >= least)?.[0];
  return found?.name() ?? "windows-1252";
}

/** Then the bytes are already what the core reads. */
function isAscii(text: string, bytes: Uint8Array): boolean {
  return text.length === bytes.length && !/[\u0080-\uffff]/.test(text);
}
