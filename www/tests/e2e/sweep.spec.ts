import { expect, settled, test } from "./fixtures.ts";
import { downloaded, link } from "./helpers.ts";

const rows = async (page) =>
  (await downloaded(page, "Download the chart's data as CSV"))
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));

test("a sweep marks where sketches overtake shipping, and a point opens the run that it measured", async ({
  page,
}) => {
  await page.goto(
    link("sweep.html", { from: 300, to: 30_000, points: 5, seeds: 1, protocols: "ship sketch" }, "sweep"),
  );
  await expect(page.getByText(/sketch costs less than ship/)).toBeVisible();
  await settled(page);
  const [, , bits] = (await rows(page)).find(([series, m]) => series === "sketch" && m === "300");
  await page.getByRole("button", { name: /^sketch: .* 300$/ }).click();
  await expect(page.locator("setjoin-run .verdict")).toContainText("agrees");
  expect(JSON.parse(await downloaded(page, "Download the transcript as JSON")).bits).toBe(Number(bits));
});

test("transfer time prices bits by bandwidth and rounds by latency", async ({ page }) => {
  const settings = { from: 100, to: 200, points: 2, seeds: 1, protocols: "ship", bandwidth: 0.001 };
  await page.goto(link("sweep.html", settings, "sweep"));
  await expect(page.getByRole("button", { name: /^ship: / })).toHaveCount(2);
  const bits = Number((await rows(page))[1][2]);
  await page.getByLabel("transfer time", { exact: true }).check();
  expect(Number((await rows(page))[1][2])).toBe(bits + 3 * 20);
});

test("the map names the cheapest protocol in every cell", async ({ page }) => {
  await page.goto(
    link(
      "sweep.html",
      { workload: "crossed", against: "s", n: 64, from: 500, to: 2000, protocols: "ship cover" },
      "sweep",
    ),
  );
  await expect(page.getByRole("button", { name: /^(ship|cover): / })).toHaveCount(48);
  await expect(page.getByRole("button", { name: /^cover: .* s = 16$/ })).toHaveCount(8);
  await expect(page.getByRole("button", { name: /^ship: .* m = 500, s = 1$/ })).toBeVisible();
});

test("varying ε compares the two estimates", async ({ page }) => {
  await page.goto(
    link("sweep.html", { vary: "epsilon", workload: "uniform", m: 500, points: 2, seeds: 1 }, "sweep"),
  );
  await expect(page.getByRole("button", { name: /^(one-way|two-round): / })).toHaveCount(4);
});
