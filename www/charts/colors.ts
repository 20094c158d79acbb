/** The fixed colours, defined in elements/shared/theme.ts. Use them as SVG attributes or in CSS. */
export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const LINE = "var(--line)";
export const PAPER = "var(--paper)";
export const ALICE = "var(--alice)";
export const BOB = "var(--bob)";
export const GOOD = "var(--good)";
export const BAD = "var(--bad)";

export function partyColor(party: number): string {
  return [ALICE, BOB][party] ?? MUTED;
}

export function protocolColor(protocol: string): string {
  return `var(--${protocol}, var(--ink))`;
}
