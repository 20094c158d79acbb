import { fromBase64 } from "./base64.ts";

export async function unpack(packed: string): Promise<Uint8Array> {
  const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
