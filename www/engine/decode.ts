/** Turns text and bytes into what the core reads: UTF-8 in normal form C. */
import { analyse } from "chardet";

/** chardet takes a second for each megabyte, so it is shown the bytes from the first that is not ASCII. */
const SAMPLE_BYTES = 128;

export function normalized(text: string): Uint8Array {
  return new TextEncoder().encode(text.normalize("NFC"));
}

/** Bytes are in UTF-8, UTF-16 or Windows-1252, unless another encoding is given. */
export function decode(bytes: Uint8Array, given?: string): { utf8: Uint8Array; encoding: string } {
  const ascii = asciiLength(bytes);
  const start = ascii < bytes.length ? ascii & ~1 : 0;
  const decoder = new TextDecoder(given ?? encodingOf(bytes.subarray(start, start + SAMPLE_BYTES)));
  const { encoding } = decoder;
  if (encoding === "utf-8" && ascii === bytes.length) return { utf8: bytes, encoding };
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no € or ’.
  return { utf8: normalized(decoder.decode(bytes, { stream: encoding === "windows-1252" })), encoding };
}

/** chardet ranks code pages by language, which a list of names does not have, so only its Unicode verdicts count. */
function encodingOf(sample: Uint8Array): string {
  const match = analyse(sample).find(
    ({ name, confidence }) => /^(UTF-8|UTF-16|ASCII)/.test(name) && confidence > 10,
  );
  return match?.name.replace("ASCII", "UTF-8") ?? "windows-1252";
}

function asciiLength(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { length } = bytes;
  let at = 0;
  while (at + 4 <= length && (view.getInt32(at, true) & 0x80808080) === 0) at += 4;
  while (at < length && view.getInt8(at) >= 0) at++;
  return at;
}
