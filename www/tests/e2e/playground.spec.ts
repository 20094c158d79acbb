import { expect, test } from "./fixtures.ts";
import { downloaded, drop, link, verdictIs } from "./helpers.ts";

const own = (page) => page.getByRole("combobox", { name: "Input" }).selectOption("own");
const paste = (page, side, text) => page.getByRole("textbox", { name: `${side}’s sets` }).fill(text);

test("it opens on a finished run, with a bar for each protocol", async ({ page }) => {
  await page.goto("index.html");
  await verdictIs(page, /\d+ pairs with an item in common/);
  for (const name of ["ship", "semijoin", "sketch", "cover", "auto"]) {
    await expect(page.locator("svg [role=button]", { hasText: new RegExp(`^\\s*${name}`) })).toContainText(
      /\d k?bit/,
    );
  }
});

test("Alice's and Bob's workers are each given their own sets alone", async ({ page }) => {
  await page.addInitScript(() => {
    globalThis.given = {};
    globalThis.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.name = options.name;
      }
      postMessage(request, transfer) {
        JSON.stringify(request, (_, value) => {
          if (value?.indices)
            given[this.name] = [...new Set([...(given[this.name] ?? []), String(value.indices)])];
          return ArrayBuffer.isView(value) || typeof value === "bigint" ? undefined : value;
        });
        super.postMessage(request, transfer);
      }
    };
  });
  await page.goto("embed.html");
  await verdictIs(page, /pairs/);
  await page.evaluate(() => {
    globalThis.given = {};
  });
  await page.goto(link("embed.html", { alice: "[[0,1]]", bob: "[[1,2]]" }));
  await verdictIs(page, "1 pair with an item in common");
  expect(await page.evaluate("given")).toEqual({
    "setjoin Alice": ["0,1"],
    "setjoin Bob": ["1,2"],
    "setjoin referee": ["0,1", "1,2"],
  });
});

test("pasted sets are joined under their own names, which stay text, and survive a reload", async ({
  page,
}) => {
  await page.goto("index.html");
  await own(page);
  await paste(page, "Alice", "=1+1,tea\n=1+1,milk\n__proto__,jam\n__proto__,tea");
  await paste(page, "Bob", "<img src=x onerror=alert(1)>,milk\n<img src=x onerror=alert(1)>,jam\nZoë,jam");
  await verdictIs(page, "3 pairs");
  await expect(page.getByRole("group", { name: "Results" })).toContainText("<img src=x onerror=alert(1)>");
  await expect(page.locator("setjoin-run img")).toHaveCount(0);
  expect((await downloaded(page, "Download all results as CSV")).trim().split("\r\n")).toEqual([
    "alice,bob",
    "'=1+1,<img src=x onerror=alert(1)>",
    "__proto__,<img src=x onerror=alert(1)>",
    "__proto__,Zoë",
  ]);
  expect(page.url()).not.toMatch(/tea|data=/);

  await page.reload();
  await verdictIs(page, "3 pairs");
});

test("a dropped graph is split into neighbours, and a bad file after it changes nothing", async ({
  page,
}) => {
  await page.goto("index.html");
  await verdictIs(page, /pairs/);
  await drop(page, "path.txt", "# a path\n1\t2\n2\t3\n3\t4\n4\t5\n");
  await verdictIs(page, "3 pairs with an item in common");
  await drop(page, "broken.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n9 9\n");
  await expect(page.locator("setjoin-loader [role=alert]")).toContainText(/line 3/i);
  await verdictIs(page, "3 pairs with an item in common");
});

test("stepping fills in the join, and editing a cell changes it", async ({ page }) => {
  await page.goto(link("index.html", { input: "applicants", predicate: "superset", protocol: "ship" }));
  await verdictIs(page, "6 pairs");
  const learned = page.locator(".result.alice, .result.bob");
  await expect(learned).toHaveCount(6);
  await page.getByRole("button", { name: "Rewind" }).click();
  await expect(learned).toHaveCount(0);
  await expect(page.locator(".knows")).toContainText("Alice knows only her own sets");
  await page.getByRole("button", { name: /^Bob sends all sets/ }).click();
  await expect(learned).toHaveCount(6);
  await page.getByLabel("applicant 5 has flying").click();
  await verdictIs(page, "7 pairs");
});

test("the real examples load, with their credit", async ({ page }) => {
  await page.goto("index.html");
  for (const [input, credit, sets] of [
    ["flights", "vega-datasets", "303 sets"],
    ["languages", "world-countries", /\D5\d sets/],
    ["browsers", "caniuse-lite", /\D1\d\d sets/],
  ]) {
    await page.getByRole("combobox", { name: "Input" }).selectOption(input);
    await expect(page.locator(".side")).toContainText(credit);
    await expect(page.locator(".answer")).toContainText(sets);
    await verdictIs(page, /pairs/);
  }
});

test("a starved sketch is called wrong", async ({ page }) => {
  await page.goto(link("index.html", { workload: "hard", m: 500, protocol: "sketch", starve: true }));
  await expect(page.locator(".verdict")).toContainText("Wrong");
});

test("a join too large to list is counted, shows its first results, and refuses the full list", async ({
  page,
}) => {
  await page.goto(
    link("index.html", { m: 10_000, predicate: "disjoint", protocols: "semijoin", protocol: "semijoin" }),
  );
  await verdictIs(page, /99,999,\d{3} pairs/);
  await expect(page.getByText("The first 100 results")).toBeVisible();
  await page.getByRole("button", { name: "Download all results as CSV" }).click();
  await expect(page.locator("setjoin-run [role=alert]")).toContainText(/99999\d{3} results/);
});

test("exports hold what the page shows", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(link("index.html", { m: 500, protocol: "ship" }));
  await verdictIs(page, /pairs/);
  const transcript = JSON.parse(await downloaded(page, "Download the transcript as JSON"));
  const charted = (await downloaded(page, "Download the chart's data as CSV"))
    .split("\r\n")
    .filter((row) => row.startsWith("ship,"));
  expect(charted).toEqual(transcript.messages.map(({ label, bits }) => `ship,${label},${bits}`));
  for (const { base64, bits } of transcript.messages) expect(atob(base64).length).toBe(Math.ceil(bits / 8));

  const svg = await downloaded(page, "Download the chart as SVG");
  expect(svg).toContain('fill="rgb(191, 75, 0)"');
  expect(svg).not.toMatch(/var\(|class=|light-dark/);
});

test("a long run can be cancelled, and the next one works", async ({ page }) => {
  await page.goto(link("index.html", { workload: "uniform", m: 1_000_000 }));
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await page.getByLabel("Sets a side").fill("50");
  await page.keyboard.press("Enter");
  await expect(page.locator(".answer")).toContainText("Alice holds 50 sets");
  await verdictIs(page, /pairs/);
});

test("a slow run never overwrites a newer one", async ({ page }) => {
  await page.goto(link("index.html", { workload: "uniform", m: 60_000 }));
  await expect(page.locator(".working")).toContainText(/auto|ship/);
  const counts = await page.locator("setjoin-run").evaluate(
    (widget) =>
      new Promise((resolve) => {
        const seen = [];
        widget.addEventListener("setjoin-result", ({ detail }) => {
          if (seen.push(detail.count) === 2) resolve(seen);
          else widget.setAttribute("m", "2");
        });
        widget.setAttribute("n", "16");
        widget.setAttribute("m", "3");
      }),
  );
  expect(counts).toEqual([9, 4]);
});

test("a worker that dies leaves a message, and the next run works", async ({ page }) => {
  await page.goto(link("index.html", { m: 100 }));
  await verdictIs(page, /pairs/);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.onmessage = () => reportError(new Error("simulated crash"));
    });
  }
  page.removeAllListeners("pageerror");
  await page.locator("setjoin-run").evaluate((widget) => widget.setAttribute("m", "200"));
  await expect(page.locator("setjoin-run [role=alert]")).toContainText("A worker stopped");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.locator("setjoin-run [role=alert]")).toContainText("auto could not run");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.locator(".answer")).toContainText("Alice holds 200 sets");
  await verdictIs(page, /pairs/);
});
