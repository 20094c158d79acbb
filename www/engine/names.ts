/** Lists of names travel packed: as one string, with NUL after each name. */

export function packNames(names: readonly (string | number | bigint)[]): string {
  return names.length > 0 ? `${names.join("\0").normalize("NFC")}\0` : "";
}

export function unpackNames(packed: string): string[] {
  const names = packed.split("\0");
  names.pop();
  return names;
}

/** Looks names up by index, and reads no further into the list than it is asked to. */
export function nameLookup(packed: string): (index: number) => string {
  const starts = [0];
  return (index) => {
    for (let start = starts.at(-1) ?? 0; starts.length <= index + 1 && start < packed.length; ) {
      start = packed.indexOf("\0", start) + 1;
      starts.push(start);
    }
    return packed.slice(starts[index] ?? packed.length, (starts[index + 1] ?? 0) - 1);
  };
}
