import { nice, ticks } from "d3-array";

export interface Scale {
  (value: number): number;
  domain: [number, number];
  ticks: number[];
}

/** Maps the values' extent onto a range of pixels, with a tick about every `spacing` pixels. */
export function scaleFor(
  values: number[],
  [start, end]: [number, number],
  spacing: number,
  log = false,
): Scale {
  const usable = values.filter((value) => Number.isFinite(value) && (!log || value > 0));
  let [low, high] = usable.length > 0 ? [Math.min(...usable), Math.max(...usable)] : [1, 10];
  if (low === high) [low, high] = log ? [low / 2, high * 2] : [Math.min(low, 0), Math.max(high, 1)];
  const wanted = Math.max(2, Math.abs(end - start) / spacing);
  if (!log) [low, high] = nice(low, high, wanted);
  const warp = log ? Math.log : (value: number) => value;
  const position = (value: number): number => {
    const fraction = (warp(log ? Math.max(value, low / 1e3) : value) - warp(low)) / (warp(high) - warp(low));
    return Math.round((start + fraction * (end - start)) * 10) / 10;
  };
  const domain: [number, number] = [low, high];
  return Object.assign(position, {
    domain,
    ticks: log ? logTicks(low, high, wanted) : ticks(low, high, wanted),
  });
}

function logTicks(low: number, high: number, wanted: number): number[] {
  const decades = Math.log10(high / low);
  const leads = decades * 3 <= wanted + 1 ? [1, 2, 5] : [1];
  const found: number[] = [];
  for (
    let power = Math.floor(Math.log10(low));
    10 ** power <= high;
    power += Math.ceil(decades / (wanted + 1))
  ) {
    found.push(
      ...leads.map((lead) => Number(`${lead}e${power}`)).filter((tick) => tick >= low && tick <= high),
    );
  }
  return found.length > 1 ? found : ticks(low, high, wanted);
}
