import { analyse } from "chardet";

/** chardet takes a second for each megabyte. */
const SAMPLE_BYTES = 1024;

/** Text from bytes in UTF-8, UTF-16 or Windows-1252, or in the encoding given. */
export function decode(bytes: Uint8Array, encoding = detect(bytes)): { text: string; encoding: string } {
  const decoder = new TextDecoder(encoding);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no € or ’.
  return {
    text: decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" }),
    encoding: decoder.encoding,
  };
}

/** chardet ranks code pages by language, which a list of names does not have, so only its Unicode verdicts count. */
function detect(bytes: Uint8Array): string {
  let start = 0;
  while ((bytes[start] ?? 128) < 128) start++;
  start = start < bytes.length ? start & ~1 : 0;
  const matches = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  const match = matches.find(({ name, confidence }) => /^(UTF-8|UTF-16|ASCII)/.test(name) && confidence > 10);
  return match?.name.replace("ASCII", "UTF-8") ?? "windows-1252";
}
