import { css } from "lit";

/** The look that all widgets share. Sizes are in px, since hosts such as slide decks scale the root font. */
export const styles = css`
  :host {
    display: block;
    container-type: inline-size;
    width: 100%;
    color: var(--ink);
    font: var(--setjoin-font, 14px/1.45 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Arial, sans-serif);
    font-variant-numeric: tabular-nums;
    text-align: left;
    letter-spacing: normal;
    text-shadow: none;
    white-space: normal;
    accent-color: var(--ink);
    --mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace;
  }
  :host([hidden]) { display: none; }
  * { box-sizing: border-box; min-width: 0; }
  :focus-visible { outline: 2px solid var(--bob); outline-offset: 2px; }
  p { margin: 0; }
  var { font: italic 1.1em/1 Charter, Georgia, serif; }
  code, .mono { font: 12.5px var(--mono); }
  a { color: var(--bob); }

  .frame { position: relative; display: grid; background: var(--paper); border: 1px solid var(--line); border-radius: var(--setjoin-radius, 12px); }
  .frame > .notice, .frame > .field { margin: 12px; }
  .layout { display: grid; grid-template-columns: 272px 1fr; }
  .layout > :only-child { grid-column: 1 / -1; }
  .side, .main { display: grid; align-content: start; gap: 16px; padding: 20px; }
  .side { background: var(--wash); border-right: 1px solid var(--line); border-radius: 11px 0 0 11px; gap: 14px; }
  .main { gap: 22px; }
  .stack { display: grid; gap: 10px; align-content: start; }
  .row { display: flex; flex-wrap: wrap; gap: 8px 14px; align-items: center; }
  .columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); gap: 22px 28px; }
  @container (max-width: 760px) {
    .layout { grid-template-columns: 1fr; }
    .side { border-right: 0; border-bottom: 1px solid var(--line); border-radius: 11px 11px 0 0; }
    .side, .main { padding: 14px; }
    .side { display: flex; flex-wrap: wrap; align-items: start; }
    .side > * { flex: 1 1 100%; min-width: 0; }
    .side > :is(.slider, .field) { flex-basis: 190px; }
  }

  .heading { font-weight: 600; }
  .headline { font: 22px/1.25 Charter, "Iowan Old Style", Georgia, serif; }
  .muted, .hint { color: var(--muted); }
  .hint { font-size: 12.5px; }
  .alice { color: var(--alice); }
  .bob { color: var(--bob); }
  .good { color: var(--good); }
  .bad { color: var(--bad); }
  .stale { opacity: 0.45; transition: opacity 0.15s 0.25s; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

  button, select, input, textarea { font: inherit; color: inherit; }
  button, select, input[type="text"], textarea { background: var(--paper); border: 1px solid var(--line); border-radius: 7px; padding: 5px 9px; }
  button { cursor: pointer; }
  button:hover, select:hover { border-color: var(--muted); }
  :disabled, [aria-disabled="true"] { opacity: 0.5; cursor: default; }
  button.primary { background: var(--ink); border-color: var(--ink); color: var(--paper); }
  button.quiet { background: none; border-color: transparent; color: var(--muted); font-size: 12px; padding: 3px 6px; }
  button.quiet:hover, button.quiet[aria-expanded="true"] { color: var(--ink); background: var(--wash); }
  button.icon { flex: none; width: 32px; height: 32px; padding: 8px; border-radius: 50%; }
  button.icon svg { fill: currentColor; }
  textarea { width: 100%; font: 12.5px/1.5 var(--mono); resize: vertical; }
  input[type="range"] { width: 100%; margin: 0; height: 24px; }
  input:invalid { border-color: var(--bad); }
  fieldset { border: 0; margin: 0; padding: 0; }
  .field { display: grid; gap: 4px; }
  .field, legend, .slider label { font-size: 13px; }
  .field > * { font-size: 14px; width: 100%; }
  legend { padding: 0 0 4px; }
  .slider { display: grid; grid-template-columns: 1fr 84px; align-items: center; }
  .slider input[type="text"] { padding: 1px 6px; text-align: right; }
  .slider input[type="range"] { grid-column: 1 / -1; }
  .toggle { display: flex; gap: 8px; align-items: start; font-size: 13px; }
  .toggle input { flex: none; margin: 2px 0 0; width: 15px; height: 15px; }
  .segmented { display: flex; flex-wrap: wrap; padding: 2px; background: var(--paper); border: 1px solid var(--line); border-radius: 8px; }
  .segmented label { flex: auto; position: relative; }
  .segmented input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
  .segmented span { display: block; padding: 3px 9px; border-radius: 6px; font-size: 13px; text-align: center; }
  .segmented :checked + span { background: var(--ink); color: var(--paper); }
  .segmented :focus-visible + span { outline: 2px solid var(--bob); outline-offset: 1px; }
  summary { cursor: pointer; font-size: 13px; font-weight: 600; }
  details[open] > summary { margin-bottom: 12px; }
  .stepper { display: flex; gap: 6px; align-items: center; }
  .stepper input { margin: 0 6px; }
  .stepper span { flex: none; color: var(--muted); font-size: 12.5px; }

  .notice, .working { display: flex; gap: 12px; align-items: center; justify-content: space-between; padding: 8px 12px; border-radius: 8px; background: var(--wash); overflow-wrap: anywhere; }
  .notice button, .working button { flex: none; }
  .notice.error { border-left: 3px solid var(--bad); }
  /* It floats, and comes late, so that quick runs neither flash nor move the page. */
  .working { position: absolute; z-index: 2; top: 10px; right: 10px; max-width: calc(100% - 20px); font-size: 13px; background: var(--paper); border: 1px solid var(--line); box-shadow: 0 4px 16px #0002; animation: late 0.4s step-end; }
  .working progress { flex: none; width: 72px; }
  @keyframes late { from { visibility: hidden; } }

  setjoin-figure { display: grid; gap: 6px; align-content: start; break-inside: avoid; }
  .figure-head { display: flex; gap: 8px; align-items: baseline; justify-content: space-between; }
  .tools { flex: none; }
  svg { display: block; }
  setjoin-figure > svg { width: 100%; font-size: 12px; overflow: visible; }
  svg [role="button"] { cursor: pointer; }
  .scroll { max-height: 260px; overflow: auto; border: 1px solid var(--line); border-radius: 8px; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; }
  th, td { padding: 3px 10px; text-align: left; }
  thead th { position: sticky; top: 0; background: var(--wash); font-weight: 600; }
  tbody tr + tr { border-top: 1px solid var(--line); }
  .number { text-align: right; }

  @media (prefers-reduced-motion: reduce) {
    :not(.working) { animation: none !important; transition: none !important; }
  }
  @media print {
    .frame { break-inside: avoid; print-color-adjust: exact; }
    .tools, .working { display: none; }
  }
`;
