import { expect, settled, test } from "./fixtures.ts";

/** The page with one widget alone on it, so that no test waits for the others' runs. */
async function mount(page, tag, attributes) {
  await page.route("**/estimates.html", async (route) => {
    const response = await route.fetch();
    const bare = (await response.text()).replace(
      /<main>.*<\/main>/s,
      `<main><p id="banner"></p><${tag} ${attributes}></${tag}></main>`,
    );
    await route.fulfill({ response, body: bare });
  });
  await page.goto("estimates.html");
  await settled(page);
  return page.locator(tag);
}

async function tableOf(widget, title) {
  const figure = widget.locator("setjoin-figure", { hasText: title }).first();
  await figure.getByRole("button", { name: "Table" }).click();
  return figure
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map(({ textContent }) => Number(textContent.replaceAll(",", "")))),
    );
}

test("the page runs all three widgets", async ({ page }) => {
  await page.goto("estimates.html");
  await settled(page);
  await expect(page.locator("setjoin-estimate")).toContainText(
    /(18\d|19\d|200) of 200 estimates are within ±10%/,
  );
  await expect(page.locator("setjoin-stream")).toContainText("After 10,000 of Alice’s");
  await expect(page.locator("setjoin-many")).toContainText("The referee agrees.");
});

test("the histogram holds every seed, and a point of the curve opens its run", async ({ page }) => {
  const widget = await mount(page, "setjoin-estimate", 'm="1000" seeds="30"');
  const bins = await tableOf(widget, "Error of each estimate");
  expect(bins.reduce((sum, [, , seeds]) => sum + seeds, 0)).toBe(30);
  await expect(widget).toContainText("Ω(n/ε²) shape");

  const point = widget.getByRole("button", { name: /^one-way: .* at ε 0.3$/ });
  const cost = (await point.getAttribute("aria-label")).match(/([\d.]+)k/)[1];
  await point.press("Enter");
  await expect(widget.locator(".headline")).toContainText(`for ${cost} kbit`);
  await expect(widget).toContainText("Bob’s estimate is");
});

test("it says when an exact count is cheaper, and when a sketch is too large", async ({ page }) => {
  const widget = await mount(
    page,
    "setjoin-estimate",
    'workload="needles" n="256" m="2000" hide="cost histogram"',
  );
  await expect(widget).toContainText("an exact count looks cheaper");
  await widget.evaluate((element) => element.set({ protocol: "one-way", epsilon: 0.0001 }));
  await expect(widget.getByRole("alert")).toContainText("more memory than the limit");
  await expect(widget.locator(".headline")).toHaveCount(0);
});

test("an author's sets are estimated", async ({ page }) => {
  const widget = await mount(
    page,
    "setjoin-estimate",
    `alice='[[1,2],[2],[2,3],[4]]' bob='[[1],[2,3],[3,4],[]]' seeds="3"`,
  );
  await expect(widget.locator(".headline")).toContainText("6 pairs");
});

test("the stream plays, in memory that stays the same", async ({ page }) => {
  const widget = await mount(page, "setjoin-stream", 'm="500" order="bob-first" step="50"');
  await expect(widget.locator(".headline")).toContainText("About 0 pairs");
  await expect(widget).toContainText(/After 0 of Alice’s sets and\s+500 of Bob’s/);
  const memory = (await widget.locator(".headline").textContent()).match(/in .*B/)[0];
  await widget.getByRole("button", { name: "Play" }).click();
  await expect(widget).toContainText("After 500 of Alice’s", { timeout: 20_000 });
  await expect(widget.locator(".headline")).toContainText(new RegExp(`About [1-9].* pairs, ${memory}`));
});

test("eight workers are each given only their own shares, and the links add up", async ({ page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Object.assign(window, { seats: [], results: [] });
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.seat?.[0] === "manyParty") window.seats.push({ worker: this, seat: message.seat });
      post.call(this, message, ...rest);
    };
    addEventListener("setjoin-result", (event) => window.results.push(event.detail));
  });
  const widget = await mount(page, "setjoin-many", 'workload="uniform" m="800" n="400" s="3" parties="8"');
  await expect(widget).toContainText("The referee agrees.");
  const { workers, shares, bits } = await page.evaluate(() => ({
    workers: new Set(window.seats.map(({ worker }) => worker)).size,
    shares: window.seats.flatMap(({ seat }) =>
      [seat[3], seat[4]].map(({ indices }) => indices.buffer.byteLength / 4),
    ),
    bits: window.results[0].bits,
  }));
  expect([workers, new Set(shares)]).toEqual([8, new Set([100 * 3])]);

  const links = await tableOf(widget, "Summing sketches");
  expect(links).toHaveLength(28);
  expect(links.reduce((sum, [, , out, back]) => sum + out + back, 0)).toBe(bits);
  await widget.getByRole("button", { name: "Forward" }).click();
  await expect(widget).toContainText("numbers of sets: 7 messages");
});
