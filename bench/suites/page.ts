/** The site in Chromium: its weight, how soon it answers, and whether it ever blocks or leaks. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { type Open, settled, withSite } from "../browser.ts";
import { pairsFile } from "../csr.ts";
import { type Bench, checkEqual, median, printTable, printTarget } from "../suite.ts";

const LONG_TASK_MS = 50;

export default async function page(bench: Bench): Promise<void> {
  await withSite(async (open) => {
    await firstResult(open);
    await slider(open);
    await longTasks(bench, open);
    await thousandRuns(open);
  });
}

async function playground(open: Open, path = "index.html"): Promise<Page> {
  const page = await open(path);
  await settled(page);
  return page;
}

async function firstResult(open: Open): Promise<void> {
  const page = await open("index.html");
  await page.locator(".verdict.good").waitFor();
  const [ms, ...urls] = await page.evaluate(
    () =>
      [
        performance.now(),
        location.href,
        ...performance.getEntriesByType("resource").map(({ name }) => name),
      ] as const,
  );
  const files = new Set(urls.filter((url) => url.startsWith("http")).map((url) => new URL(url).pathname));
  const kB = (path: string): number => gzipSync(readFileSync(join("dist", path))).length / 1000;
  const total = [...files].reduce((sum, path) => sum + kB(path), 0);
  printTarget("the first result needs at most 300 kB gzipped", total, total <= 300);
  printTarget("setjoin.js is at most 250 kB gzipped", kB("setjoin.js"), kB("setjoin.js") <= 250);
  console.log(
    `       setjoin-full.js is ${kB("setjoin-full.js").toFixed(0)} kB; the first verdict shows by ${ms.toFixed(0)} ms`,
  );
  await page.close();
}

async function slider(open: Open): Promise<void> {
  const shown = (times: number[]): string =>
    `${median(times).toFixed(0)} ms at the median, ${Math.max(...times).toFixed(0)} at worst`;
  const times = await sliderTimes(await playground(open));
  printTarget("a slider move redraws every protocol within 100 ms", shown(times), Math.max(...times) <= 100);
  for (const m of [10_000, 60_000]) {
    const page = await playground(open, `index.html#element=run&m=${m}&v=1`);
    console.log(`       at m = ${m}: ${shown(await sliderTimes(page))}`);
  }
}

/** From each move of the slider for m, a few steps around its first value, to the frame after the last protocol. */
async function sliderTimes(page: Page): Promise<number[]> {
  const times = await page.locator("setjoin-run").evaluate(async (widget) => {
    const input = widget.shadowRoot?.querySelector("[type=range]") as HTMLInputElement;
    const [opening, times] = [input.valueAsNumber, [] as number[]];
    for (let move = 0; move < 20; move++) {
      const start = performance.now();
      input.valueAsNumber = opening + 2 * (move % 2 ? 1 : -1) * ((move % 5) + 1);
      input.dispatchEvent(new Event("input"));
      await new Promise((resolve) => widget.addEventListener("setjoin-result", resolve, { once: true }));
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  });
  await page.close();
  return times;
}

async function longTasks({ api, data }: Bench, open: Open): Promise<void> {
  const { alice } = await api.workload({ shape: "uniform", m: 200_000, n: 500_000, s: 10 });
  const set = (settings: object) => async (page: Page) => {
    await page
      .locator(".widget")
      .first()
      .evaluate((widget, given) => {
        for (const [name, value] of Object.entries(given)) widget.setAttribute(name, String(value));
      }, settings);
  };
  const million = { m: 62_500, s: 16 };
  const jobs: [name: string, path: string, act: (page: Page) => Promise<void>][] = [
    ["needles, a million entries a side", "index.html", set(million)],
    ["zipf, a million entries a side", "index.html", set({ ...million, workload: "zipf" })],
    ["a dropped file of two million pairs", "index.html", (page) => drop(page, pairsFile(alice))],
    ["a million results as CSV", "index.html#element=run&workload=uniform&m=1250&v=1", download],
    ["a sweep up to m = 100,000", "sweep.html", set({ workload: "crossed" })],
    ["a map of winners", "sweep.html#element=sweep&seeds=1&points=2&v=1", set({ against: "s", to: 10_000 })],
    [
      "a product, a million entries a side",
      "matrices.html",
      set({ m: 100_000, n: 300_000, s: 10, workload: "uniform", method: "auto" }),
    ],
    ["200 estimates", "estimates.html", set({ m: 20_000 })],
    ["a reduction of 32 by 200", "reductions.html", set({ theorem: 10, m: 32, width: 200 })],
    ["an automaton with n = 128", "automata.html", set({ n: 128 })],
  ];
  if (data) jobs.push(["wiki-Vote, dropped", "index.html", (page) => dropWikiVote(page, data)]);
  const rows = [];
  for (const [name, path, act] of jobs) {
    const page = await playground(open, path);
    await page.evaluate(watchTasks);
    await act(page);
    await settled(page);
    rows.push({ job: name, ...(await page.evaluate<{ ms: number; "longest task, ms": number }>("tasks()")) });
    checkEqual(`errors after ${name}`, await page.locator(".error, .verdict.bad").count(), 0);
    await page.close();
  }
  printTable(
    `Whole jobs on the page. Chromium reports only tasks over ${LONG_TASK_MS} ms, so 0 means none`,
    rows,
  );
  const longest = Math.max(...rows.map((row) => row["longest task, ms"]));
  printTarget(`no main-thread task over ${LONG_TASK_MS} ms`, longest, longest <= LONG_TASK_MS);
}

/** The page's heap, its DOM nodes and the workers' wasm memory, after each five hundred runs of every protocol. */
async function thousandRuns(open: Open): Promise<void> {
  const page = await open("about:blank");
  await page.addInitScript(() => {
    const memory = new Map<Worker, number>();
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, ...args: Parameters<typeof post>) {
      if (!memory.has(this))
        this.addEventListener(
          "message",
          ({ data }) => data.memoryBytes && memory.set(this, data.memoryBytes),
        );
      memory.set(this, memory.get(this) ?? 0);
      post.apply(this, args);
    } as typeof post;
    Object.assign(globalThis, { wasmBytes: () => [...memory.values()].reduce((a, b) => a + b) });
  });
  await page.goto("index.html#element=run&workload=uniform&m=200&v=1");
  await settled(page);
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (let runs = 500; runs <= 1500; runs += 500) {
    await page.locator("setjoin-run").evaluate(async (widget, last) => {
      for (let draw = last - 498; draw <= last + 1; draw++) {
        widget.setAttribute("draw", String(draw));
        await new Promise((resolve) => widget.addEventListener("setjoin-result", resolve, { once: true }));
      }
    }, runs);
    await session.send("HeapProfiler.collectGarbage");
    rows.push({
      runs,
      "heap, MB": (await session.send("Runtime.getHeapUsage")).usedSize / 1e6,
      nodes: (await session.send("Memory.getDOMCounters")).nodes,
      "wasm, MB": (await page.evaluate<number>("wasmBytes()")) / 1e6,
    });
  }
  printTable("Memory over many runs in a row", rows);
  await page.close();
}

/** Runs in the page. `restart` leaves out the time that the benchmark takes to hand over a file. */
function watchTasks(): void {
  let [began, tasks] = [performance.now(), [] as PerformanceEntry[]];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  Object.assign(globalThis, {
    restart: () => {
      began = performance.now();
    },
    tasks: () => ({
      ms: performance.now() - began,
      "longest task, ms": Math.max(
        0,
        ...tasks.filter((task) => task.startTime >= began).map((task) => task.duration),
      ),
    }),
  });
}

async function drop(page: Page, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "sets.txt"));
    return transfer;
  }, text);
  const result = page.evaluate(
    "restart(); new Promise((done) => addEventListener('setjoin-result', () => done()))",
  );
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
  await result;
}

async function dropWikiVote(page: Page, data: string): Promise<void> {
  await drop(page, readFileSync(join(data, "wiki-Vote.txt"), "utf8"));
  const headline = await page.locator(".answer .headline").textContent();
  checkEqual("wiki-Vote's pairs on the page", headline?.match(/[\d,]+/)?.[0], "1,831,112");
}

async function download(page: Page): Promise<void> {
  const button = page.getByRole("button", { name: "Download all results as CSV" });
  await Promise.all([page.waitForEvent("download"), button.click()]);
}
