/** Every feature through the crate, the API, the page and a widget, at its usual size and at ten times it. */
import type { Page } from "@playwright/test";
import { type Open, timeElement, withSite } from "../browser.ts";
import { type Feature, features } from "../features.ts";
import { nativeTimer } from "../native.ts";
import { type Bench, bestTime, geometricMean, printTable, printTarget } from "../suite.ts";

const INTERFACES = ["crate", "API", "page", "widget"] as const;
type Times = Record<(typeof INTERFACES)[number], number>;

export default async function everyFeature({ api }: Bench): Promise<void> {
  const timeNative = nativeTimer("time_feature");
  await withSite(async (open) => {
    const [page, widget] = [await blank(open, "setjoin-full.js"), await blank(open, "setjoin.js")];
    const time = async ({ sizes, crate, api: prepare, element }: Feature): Promise<Times> => {
      const times = { crate: Number.NaN, API: Number.NaN, page: Number.NaN, widget: Number.NaN };
      const { shape, ...numbers } = sizes ?? {};
      if (sizes && crate && prepare) {
        times.crate = timeNative([crate[0], ...Object.values(sizes).map(String), ...crate.slice(1)]);
        const { alice, bob } = await api.workload(sizes);
        times.API = await bestTime(prepare(api, alice, bob), 600);
      }
      if (element) {
        const attributes = { ...(shape && { workload: shape }), ...numbers, ...element[1] };
        times.page = await bestOfTwo(page, `setjoin-${element[0]}`, attributes);
        times.widget = await bestOfTwo(widget, `setjoin-${element[0]}`, attributes);
      }
      return times;
    };
    const [usual, tenfold] = [features(1), features(10)];
    const measured = [];
    for (const [at, feature] of usual.entries())
      measured.push({ feature, small: await time(feature), large: await time(tenfold[at] as Feature) });
    report(measured);
  });
}

async function blank(open: Open, script: string): Promise<Page> {
  const page = await open("about:blank");
  await page.addScriptTag({ path: `dist/${script}` });
  return page;
}

async function bestOfTwo(...args: Parameters<typeof timeElement>): Promise<number> {
  return Math.min(await timeElement(...args), await timeElement(...args));
}

function report(measured: { feature: Feature; small: Times; large: Times }[]): void {
  const shown = (ms: number): string => (ms >= 10 ? ms.toFixed(0) : ms.toPrecision(2));
  const rows = measured.map(({ feature, small, large }) => ({
    feature: feature.name,
    m: feature.sizes?.m ?? "",
    ...Object.fromEntries(
      INTERFACES.map((way) => [way, small[way] ? `${shown(small[way])} → ${shown(large[way])}` : "–"]),
    ),
    "API ÷ crate": large.API / large.crate || "",
  }));
  printTable(
    "Milliseconds at the usual size → at ten times it. An element also draws its input and checks its answer",
    rows,
  );
  const ratios = measured.map(({ large }) => large.API / large.crate).filter(Boolean);
  const [mean, worst] = [geometricMean(ratios), Math.max(...ratios)];
  printTarget("the API within 1.5× of the crate, geometric mean", mean, mean <= 1.5);
  printTarget("the API within 1.5× of the crate, worst feature", worst, worst <= 1.5);
}
