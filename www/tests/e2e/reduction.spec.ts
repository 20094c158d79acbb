import { expect, settled, test } from "./fixtures.ts";

/** Opens the page with these attributes on its first widget. */
async function lab(page, attributes = {}) {
  await page.goto("reductions.html");
  const widget = page.locator("#lab");
  await widget.evaluate((element, given) => {
    for (const [name, value] of Object.entries(given)) element.setAttribute(name, String(value));
  }, attributes);
  return widget;
}

/** The table of the chart with this title. */
async function rows(widget, title) {
  const figure = widget.locator("setjoin-figure", { hasText: title });
  await figure.getByRole("button", { name: "Table" }).click();
  await expect(figure.locator("tbody")).toBeVisible();
  return figure
    .locator("tbody tr")
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

const number = (text) => Number(text.replaceAll(",", ""));

test("each cell of the table opens its reduction or its protocol", async ({ page }) => {
  const widget = await lab(page);
  const table = widget.getByRole("table", { name: "The paper’s bounds" });
  for (const name of [
    "Theorem 4",
    "Theorem 6",
    "Theorem 7",
    "Corollary 3",
    "Theorem 11",
    "Theorem 12",
    "Appendix A",
    "Theorem 2",
  ]) {
    await table.getByRole("button", { name }).click();
    await expect(widget.locator(".lead")).toContainText(name);
    await expect(widget.locator(".good")).toHaveText("right.");
  }
  await expect(table.getByRole("button", { name: "not proved" })).toHaveCount(5);
  for (const name of ["Theorem 3", "Theorem 5", "Send everything"]) {
    await table.getByRole("button", { name }).first().click();
    await expect(widget.locator(".frame .frame setjoin-figure").first()).toBeVisible({ timeout: 60_000 });
    await expect(widget.getByRole("alert")).toHaveCount(0);
  }
});

/** Clicks a cell of a grid of two rows. */
async function clickCell(widget, name, row, column) {
  const grid = widget.getByRole("group", { name }).getByRole("img");
  const side = (await grid.boundingBox()).height / 2;
  await grid.click({ position: { x: (column + 0.5) * side, y: (row + 0.5) * side } });
}

test("a bit that the user flips comes back from the count", async ({ page }) => {
  const widget = await lab(page, { m: 2, width: 2, alice: "10 01", index: 1 });
  await expect(widget).toContainText("The bit is 1: right.");
  await clickCell(widget, "Alice’s bits", 0, 0);
  await expect(widget).toContainText("The bit is 0: right.");
  await expect(widget).toHaveAttribute("alice", "0001");

  await widget.getByRole("group", { name: "Bob’s index" }).getByRole("button").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(widget.getByRole("button", { name: "Row 2, bit 2", pressed: true })).toBeFocused();
  await expect(widget).toHaveAttribute("index", "4");
  await expect(widget).toContainText("The bit is 1: right.");
});

test("two strings meet when the user makes them", async ({ page }) => {
  const widget = await lab(page, {
    theorem: 10,
    predicate: "subset",
    m: 2,
    width: 2,
    alice: "1001",
    bob: "0100",
  });
  await expect(widget).toContainText("The strings do not meet: right.");
  await clickCell(widget, "Bob’s bits", 1, 1);
  await expect(widget).toContainText("2 − 1 = 1. The strings meet: right.");
});

test("one message holds the whole secret, until Bob may speak", async ({ page }) => {
  const widget = await lab(page);
  await expect(widget).toContainText("160 of 160 bits right");
  await widget.getByLabel("Let Bob speak").check();
  await expect(widget).toContainText("the bound is gone");
  const costs = await rows(widget, "Bits exchanged");
  const total = (name) => costs.filter(([bar]) => bar === name).reduce((sum, row) => sum + number(row[2]), 0);
  expect(total("Only Alice speaks")).toBeGreaterThanOrEqual(160);
  expect(total("ship")).toBeGreaterThan(0);
  expect(total("ship")).toBeLessThan(160);
});

test("success falls to a coin toss under the cap", async ({ page }) => {
  const widget = await lab(page, { theorem: 4, cap: 88 });
  await expect(widget).toContainText("With 88 bits, Bob is right in 400 of 400 trials.");
  await settled(page);
  const [[, cap, right]] = await rows(widget, "Right answers");
  expect(cap).toBe("0");
  expect(Math.abs(number(right) - 50)).toBeLessThan(8);
});

test("a size or a symbol that does not fit is named", async ({ page }) => {
  await expect((await lab(page, { theorem: 11, threshold: 2 })).getByRole("alert")).toContainText(
    "m ≤ C(2T, T − 1) = 4",
  );
  await expect((await lab(page, { alice: "10x" })).getByRole("alert")).toContainText('0 and 1, not "x"');
});

test("the rounds chart shows measured bits falling, beside the cited shape", async ({ page }) => {
  await page.goto("reductions.html");
  const points = await rows(page.locator("#rounds"), "Bits a set against rounds");
  const measured = points.filter(([series]) => series === "rounds, measured").map((row) => number(row[2]));
  expect(measured[0]).toBeGreaterThan(60);
  expect(measured.at(-1)).toBeLessThan(12);
  expect(points.some(([series]) => series === "shape of Theorem 9 and Corollary 2")).toBe(true);
});
