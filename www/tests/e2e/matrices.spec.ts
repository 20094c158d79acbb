import { readFile } from "node:fs/promises";
import { expect, settled, test } from "./fixtures.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("matrices.html");
  await settled(page);
});

function give(widget, texts) {
  return widget.evaluate((element, files) => {
    const own = Object.entries(files).map(([slot, text]) => [slot, { name: slot, blob: new Blob([text]) }]);
    element.set({}, Object.fromEntries(own));
  }, texts);
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await file.path(), "utf8");
}

const market = (shape, entries) =>
  `%%MatrixMarket matrix coordinate pattern general\n${shape}\n${entries.join("\n")}\n`;

test("the product shows its heavy columns, and zooms by mouse and keyboard", async ({ page }) => {
  const widget = page.locator("#product");
  await expect(widget.getByText(/Multiplied out: [1-9]\d* heavy columns/)).toBeVisible();
  const plot = widget.getByRole("application", { name: /^P·Q/ });
  await expect(plot).toHaveAccessibleName(/0–63 × 0–63/);
  await plot.click({ position: { x: 3, y: 3 } });
  await expect(plot).toHaveAccessibleName(/0–31 × 0–31/);
  await plot.press("ArrowRight");
  await expect(plot).toHaveAccessibleName(/0–31 × 8–39/);
  await widget.getByRole("button", { name: "Zoom out" }).click();
  await expect(plot).toHaveAccessibleName(/0–63 × 0–63/);
});

test("files are multiplied by name or by number, and the product downloads", async ({ page }) => {
  const widget = page.locator("#product");
  await give(widget, { p: "ann,tea\nbo,rum\nbo,tea\n", q: "drink,origin\nrum,cuba\ntea,india\n" });
  await expect(widget.locator(".headline")).toContainText("3 entries");
  const csv = await download(page, widget.getByRole("button", { name: "CSV", exact: true }));
  expect(csv).toBe("row,column\r\nann,india\r\nbo,cuba\r\nbo,india\r\n");

  const wide = market("2 3 2", ["1 3", "2 1"]);
  await give(widget, { p: wide, q: market("3 2 1", ["3 2"]) });
  await expect(widget.locator(".headline")).toContainText("1 entry");
  expect(await download(page, widget.getByRole("button", { name: "Matrix Market" }))).toBe(
    market("2 2 1", ["1 2"]),
  );

  await give(widget, { p: wide, q: wide });
  await expect(widget.getByRole("alert")).toContainText("P has 3 columns but Q has 2 rows");
});

test("squarings can be stepped through, and a closure too large for them still comes out", async ({
  page,
}) => {
  const widget = page.locator("#closure");
  await widget.getByRole("radio", { name: "path" }).check();
  await expect(widget.locator(".headline")).toContainText("2,016 pairs");
  await widget.getByRole("button", { name: "Forward" }).click();
  await expect(widget.getByText("the 246 pairs that are at most 4 edges apart")).toBeVisible();
  await widget.evaluate((element) => element.set({ nodes: 20_000 }));
  await expect(widget.locator(".headline")).toContainText("199,990,000 pairs");
  await expect(widget.getByText("too many to square")).toBeVisible();
});

test("drawing a chord turns the pentagon's chain into an orientation", async ({ page }) => {
  const widget = page.locator("#comparability");
  await expect(widget.locator(".headline")).toContainText("own reverse in 5 steps");
  await widget.getByRole("button", { name: "Node 0" }).click();
  await widget.getByRole("button", { name: "Node 2" }).press("Enter");
  await expect(widget.locator(".headline")).toContainText("Yes");
  expect(await download(page, widget.getByRole("button", { name: "Matrix Market" }))).toContain("\n5 5 6\n");
});

test("the work chart runs until every pair meets", async ({ page }) => {
  await expect(page.locator("#work .headline")).toContainText("Up to k = 1,000,000");
});
