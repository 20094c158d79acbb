/** Stands in for unpack.ts in the compact edition. */
import { decompress } from "lzma1";
import { fromBase64 } from "./base64.ts";

export async function unpack(packed: string): Promise<Uint8Array> {
  return decompress(fromBase64(packed));
}
