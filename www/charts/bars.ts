/** Horizontal bars, each a stack of parts. */
import { nothing, type SVGTemplateResult, svg } from "lit";
import { type Chart, clickOnKey, type Drawing, type LegendEntry, legend, textWidth } from "./chart.ts";
import { INK, LINE, MUTED, PAPER } from "./colors.ts";

export interface Part {
  name: string;
  value: number;
  color: string;
}

export interface Bar {
  name: string;
  parts: Part[];
  /** A dot of colour before the name. */
  color?: string;
  /** A few words after the total; alone, when there are no parts. */
  remark?: string;
  selected?: boolean;
  onPick?: () => void;
}

export interface Bars {
  title: string;
  /** What a bar is, what a part is, and what is measured. */
  columns: [string, string, string];
  bars: Bar[];
  format: (value: number) => string;
  legend?: LegendEntry[];
}

const ROW = 44;

export function bars(spec: Bars): Chart {
  return {
    title: spec.title,
    columns: spec.columns,
    rows: spec.bars.flatMap((bar) => bar.parts.map((part) => [bar.name, part.name, part.value])),
    interactive: spec.bars.some(({ onPick }) => onPick),
    draw: (width) => draw(spec, width),
  };
}

function total(bar: Bar): number {
  return bar.parts.reduce((sum, part) => sum + part.value, 0);
}

function draw(spec: Bars, width: number): Drawing {
  const key = legend(spec.legend ?? [], width);
  const perPixel = Math.max(1, ...spec.bars.map(total)) / (width - 16);
  const rows = spec.bars.map((bar, row) => {
    const content = svg`<rect width=${width} height=${ROW - 2} rx="6" fill=${INK} fill-opacity=${bar.selected ? 0.06 : 0}/>
      ${caption(spec, bar, width)}${stack(spec, bar, perPixel, width)}`;
    const place = `translate(0,${key.height + row * ROW})`;
    if (!bar.onPick) return svg`<g transform=${place}>${content}</g>`;
    return svg`<g transform=${place} role="button" tabindex="0" aria-pressed=${bar.selected ?? false}
      @click=${bar.onPick} @keydown=${clickOnKey}>${content}</g>`;
  });
  return { height: key.height + spec.bars.length * ROW, content: svg`${key.content}${rows}` };
}

function caption(spec: Bars, bar: Bar, width: number): SVGTemplateResult {
  const figure = bar.parts.length > 0 ? spec.format(total(bar)) : "";
  const left = bar.color ? 22 : 8;
  const room = Math.floor((width - left - 24 - textWidth(bar.name + figure) * 1.15) / textWidth(" "));
  const remark = bar.remark && bar.remark.length > room ? `${bar.remark.slice(0, room - 1)}…` : bar.remark;
  return svg`${bar.color ? svg`<circle cx="12.5" cy="13" r="4.5" fill=${bar.color}/>` : nothing}
    <text x=${left} y="17" fill=${INK} font-size="13" font-weight="600">${bar.name}<tspan dx="8" fill=${MUTED}
      font-size="12" font-weight="400">${remark}</tspan></text>
    <text x=${width - 8} y="17" text-anchor="end" fill=${INK} font-size="13" font-weight="600">${figure}</text>`;
}

/** Parts are to scale. A bar too short to see is drawn as a hairline. */
function stack(spec: Bars, bar: Bar, perPixel: number, width: number): SVGTemplateResult {
  const stretch = Math.max(1, 1.5 / (total(bar) / perPixel));
  let x = 8;
  const parts = bar.parts.map(({ name, value, color }) => {
    const length = (value / perPixel) * stretch;
    x += length;
    return svg`<rect x=${x - length} y="24" width=${length} height="12" fill=${color}
      stroke=${PAPER} stroke-width=${length > 3 ? 1 : 0}><title>${name}: ${spec.format(value)}</title></rect>`;
  });
  return svg`<path d="M8,30H${width - 8}" stroke=${LINE}/>${parts}`;
}
