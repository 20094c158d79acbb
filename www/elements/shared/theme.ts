import { css, unsafeCSS } from "lit";

/** Light and dark. The parties' and protocols' hues follow Okabe and Ito's colour-blind-safe set. */
const PALETTE: Record<string, [light: string, dark: string]> = {
  paper: ["#fff", "#1b1e24"],
  wash: ["#f6f5f1", "#23272f"],
  line: ["#e3e1da", "#363b46"],
  ink: ["#1d2129", "#e9eaee"],
  muted: ["#5f6470", "#a3a9b6"],
  alice: ["#bf4b00", "#ff9a57"],
  bob: ["#0069a8", "#5db4f0"],
  good: ["#00734f", "#4fd1a5"],
  bad: ["#b3261e", "#ff8f87"],
  mark: ["#ffe9a3", "#5c4a10"],
  ship: ["#80858f", "#9aa0ab"],
  semijoin: ["#009e73", "#2fc79b"],
  sketch: ["#c2589a", "#e58fc4"],
  cover: ["#dc9500", "#f2c14e"],
  "per-item": ["#3ba3dc", "#8fd3f7"],
  fingerprint: ["#8c5a2b", "#c9a27a"],
  "one-way": ["#c2589a", "#e58fc4"],
  "two-round": ["#6a51c7", "#ab9af5"],
  rounds: ["#6a51c7", "#ab9af5"],
};

/** Each colour is `--name` inside a widget, and a host page can set it as `--setjoin-name`. */
export const theme = css`:host { ${unsafeCSS(
  Object.entries(PALETTE)
    .map(([name, [light, dark]]) => `--${name}: var(--setjoin-${name}, light-dark(${light}, ${dark}));`)
    .join(""),
)} }`;
