import { css } from "lit";

export const styles = css`
  .results-area { display: grid; gap: 24px; container-type: inline-size; }
  .panels { display: grid; gap: 22px 32px; }
  .panels:not(:has(*)) { display: none; }
  @container (min-width: 640px) {
    .panels:has(.conversation):has(> :nth-child(2)) { grid-template: auto 1fr / 1fr 1fr; }
    .conversation:not(:only-child) { grid-area: 1 / 2 / 3; }
  }
  .scroll { max-height: 204px; }
  .answer { display: flex; flex-wrap: wrap; gap: 2px 14px; align-items: baseline; justify-content: space-between; }
  .answer > p:last-child { flex-basis: 100%; }
  .answer .headline { font-size: 26px; }
  .answer b { color: var(--ink); font-weight: 600; }
  .verdict { font-size: 13px; font-weight: 600; }
  .doubt { background: var(--mark); }
  .over { outline: 2px dashed var(--bob); outline-offset: -6px; }

  .parties { display: flex; justify-content: space-between; margin-bottom: -6px; font-size: 13px; }
  .messages { max-height: 480px; overflow: auto; margin: 0; padding: 4px 0; list-style: none; border: solid; border-width: 0 2px; border-color: var(--bob) var(--bob) var(--alice) var(--alice); }
  .messages li { position: relative; }
  .messages button { display: grid; grid-template-columns: 1fr auto; width: 100%; padding: 3px 0 5px; border: 0; border-radius: 0; background: none; font-size: 13px; text-align: left; outline-offset: -2px; }
  .messages button:hover, .messages [aria-expanded="true"], .contents { background: var(--wash); }
  .label, .size { padding: 0 14px; color: var(--ink); }
  .size { font-weight: 600; }
  .arrow { grid-column: 1 / -1; height: 13px; background: currentColor; --top: calc(50% - var(--weight) / 2); --bottom: calc(50% + var(--weight) / 2); --neck: calc(100% - 10px);
    clip-path: polygon(0 var(--top), var(--neck) var(--top), var(--neck) 0, 100% 50%, var(--neck) 100%, var(--neck) var(--bottom), 0 var(--bottom)); }
  .bob .arrow { scale: -1 1; }
  .unsent .arrow { opacity: 0.18; }
  .unsent :is(.label, .size) { color: var(--muted); font-weight: 400; }
  .contents { display: grid; gap: 6px; padding: 2px 14px 10px; color: var(--ink); font-size: 13px; }
  dl { display: grid; grid-template-columns: 1fr auto; margin: 0; color: var(--muted); font-size: 12.5px; }
  dd { margin: 0; text-align: right; }
  .contents code { overflow: hidden; color: var(--muted); font-size: 11px; text-overflow: ellipsis; }
  .knows { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; font-size: 12.5px; }
  .knows p { padding-top: 6px; border-top: 2px solid; }
  .knows span { color: var(--ink); }

  .grids { display: flex; flex-wrap: wrap; gap: 18px 48px; }
  .grid { overflow-x: auto; }
  .grid table { width: auto; font-size: 12px; }
  .grid tr { border: 0; }
  .grid :is(th, td) { position: static; padding: 1px; background: none; font-weight: 400; text-align: center; vertical-align: bottom; }
  .grid tbody th { max-width: 110px; padding-right: 8px; overflow: hidden; text-align: right; text-overflow: ellipsis; vertical-align: middle; white-space: nowrap; }
  .grid tbody + tbody tr:first-child > * { padding-top: 10px; }
  .turned { display: inline-block; max-height: 90px; padding-top: 4px; overflow: hidden; writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap; text-overflow: ellipsis; }
  .grid input, .result { display: block; width: 22px; height: 22px; margin: 0; border: 1px solid var(--line); border-radius: 4px; background: var(--wash); appearance: none; opacity: 1; }
  .grid input:enabled { cursor: pointer; }
  .grid input:enabled:hover { border-color: currentColor; }
  .grid input:checked { border-color: transparent; background: currentColor; }
  .result:is(.alice, .bob) { border: 0; background: var(--alice); color: var(--paper); font: 600 11px/22px sans-serif; transition: background 0.3s; }
  .result.bob { background: var(--bob); }
  .result.alice.bob { background: linear-gradient(135deg, var(--alice) 50%, var(--bob) 50%); }
  @container (max-width: 420px) { .grid input { width: 19px; height: 19px; } }
`;
