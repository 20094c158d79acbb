import AxeBuilder from "@axe-core/playwright";
import { expect, settled, test } from "./fixtures.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("sketches.html");
  await settled(page);
});

/** The rows of a figure's table, as numbers. */
async function tableOf(widget, title) {
  const figure = widget.locator("setjoin-figure", { hasText: title });
  const button = figure.getByRole("button", { name: "Table" });
  if ((await button.getAttribute("aria-expanded")) !== "true") await button.click();
  await expect(figure.locator("tbody")).toBeVisible();
  return figure
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => Number(cell.textContent))));
}

test("the vector can be edited by pointer, keyboard and text, and is recovered", async ({ page }) => {
  const widget = page.locator("#descent");
  const bar = (coordinate) =>
    widget.getByRole("slider", { name: `x, coordinate ${coordinate}`, exact: true });
  await widget.getByLabel("Vector x").fill("18:3");
  await page.keyboard.press("Enter");
  await bar(18).focus();
  for (const key of ["ArrowUp", "ArrowRight", "7"]) await page.keyboard.press(key);
  await expect(widget).toHaveAttribute("x", "18:4 19:7");

  const box = await widget.locator(".surface").boundingBox();
  await page.mouse.click(box.x + 2, box.y + 2);
  await expect(widget).toHaveAttribute("x", "0:9 18:4 19:7");
  const recovered = async () =>
    (await tableOf(widget, "Recovered by"))
      .filter(([, value]) => value)
      .map(([at, value]) => `${at}:${value}`);
  await expect.poll(recovered).toEqual(["0:9", "18:4", "19:7"]);

  await widget.getByRole("button", { name: "Rewind" }).click();
  await expect(widget).toContainText("has read 1 of 63 intervals");
});

test("a starved sketch fails, and says so", async ({ page }) => {
  const widget = page.locator("#cells");
  await expect(widget.locator(".headline")).toHaveText("Recovered exactly");
  await widget.getByLabel("Starve it").check();
  await expect(widget.locator(".headline")).toContainText("Recovery fails");
  await expect(widget).toContainText("exact with 0 of 100");
});

test("two sketches add cell by cell", async ({ page }) => {
  const cells = async (title) => (await tableOf(page.locator("#sum"), title)).map((row) => row[2]);
  const [x, y] = [await cells("Alice's x"), await cells("Bob's y")];
  expect(x.some(Boolean) && y.some(Boolean)).toBe(true);
  expect(await cells("added cell by cell")).toEqual(x.map((value, cell) => value + y[cell]));
});

test("the ℓ0 estimate follows the count, down to zero", async ({ page }) => {
  const widget = page.locator("#count");
  const estimate = async () =>
    Number((await widget.locator(".headline").textContent()).replace(/[^\d.]/g, ""));
  await widget.evaluate((element) => element.set({ extra: 50_000 }));
  await expect.poll(async () => Math.abs(Math.log2((await estimate()) / 50_000))).toBeLessThan(1);
  await widget.evaluate((element) => element.set({ extra: 0, x: "" }));
  await expect.poll(estimate).toBe(0);
});

test("a wrong vector is explained, and the page has no serious accessibility fault", async ({ page }) => {
  await page.locator("#cells").evaluate((element) => element.setAttribute("x", "32:1"));
  await expect(page.locator("#cells").getByRole("alert")).toContainText("coordinates below 32");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});
