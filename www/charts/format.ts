const wholeNumber = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** 1,831,112 */
export function count(value: number): string {
  return wholeNumber.format(value);
}

/** 0.02, 17.5, 1,830,000 */
export function rounded(value: number): string {
  return threeDigits.format(value);
}

/** 0.02, 950, 20k, 1.83M */
export function compact(value: number): string {
  return scaled(value).join("");
}

/** 912 bits, 1.3 Mbit */
export function bits(value: number): string {
  const [digits, prefix] = scaled(value);
  return prefix ? `${digits} ${prefix}bit` : `${digits} ${value === 1 ? "bit" : "bits"}`;
}

/** 1 set, 2,000 sets */
export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

function scaled(value: number): [digits: string, prefix: string] {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(Math.abs(Number(value.toPrecision(3)))) / 3)));
  return [rounded(value / 1000 ** power), ["", "k", "M", "G", "T"][power] ?? ""];
}
