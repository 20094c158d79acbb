/** A widget's attributes: their kinds, defaults and ranges. */
import { count } from "../../charts/format.ts";

export interface Setting<T> {
  fallback: T;
  /** What a right value looks like, to finish "… must be". */
  expected: string;
  /** `undefined` when the text is wrong. */
  parse(text: string): T | undefined;
}

export interface NumberSetting extends Setting<number> {
  min: number;
  max: number;
  whole: boolean;
}

export interface ChoiceSetting<T> extends Setting<T> {
  values: readonly T[];
}

export type Schema = Record<string, Setting<unknown>>;
export type Values<S extends Schema> = { [K in keyof S]: S[K]["fallback"] };

export function whole(fallback: number, min: number, max: number): NumberSetting {
  const expected = `a whole number from ${count(min)} to ${count(max)}`;
  const parse = (text: string): number | undefined => {
    const value = real(fallback, min, max).parse(text.replace(/(?<=\d)[,_ ](?=\d{3}(\D|$))/g, ""));
    return Number.isInteger(value) ? value : undefined;
  };
  return { fallback, min, max, whole: true, expected, parse };
}

export function real(fallback: number, min: number, max: number): NumberSetting {
  const parse = (text: string): number | undefined =>
    text.trim() && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
  return { fallback, min, max, whole: false, expected: `a number from ${min} to ${max}`, parse };
}

export function choice<const T extends string>(fallback: NoInfer<T>, values: readonly T[]): ChoiceSetting<T> {
  const parse = (text: string): T | undefined =>
    values.find((value) => value.toLowerCase() === text.trim().toLowerCase());
  return { fallback, values, expected: `one of ${values.join(", ")}`, parse };
}

/** The bare attribute means true. */
export function flag(fallback: boolean): Setting<boolean> {
  const parse = (text: string): boolean | undefined =>
    /^(|true|on)$/i.test(text) ? true : /^(false|off)$/i.test(text) ? false : undefined;
  return { fallback, expected: "true or false", parse };
}

export function text(fallback = ""): Setting<string> {
  return { fallback, expected: "text", parse: (value) => value };
}

/** 64 bits, kept in decimal. */
export function seed(fallback = "1"): Setting<string> {
  const parse = (value: string): string | undefined =>
    /^\d{1,20}$/.test(value.trim()) && BigInt(value) < 2n ** 64n ? value.trim() : undefined;
  return { fallback, expected: "a whole number below 2⁶⁴", parse };
}
