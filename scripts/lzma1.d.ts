/** lzma1 publishes its source in place of types, and that fails our stricter checks. */
export function compress(data: Uint8Array, level: number): Uint8Array;
export function decompress(data: Uint8Array): Uint8Array;
