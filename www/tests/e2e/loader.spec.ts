import { expect, test } from "./fixtures.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("index.html");
  await page.evaluate(() => document.body.replaceChildren(document.createElement("setjoin-loader")));
});

const choose = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const inUse = (page) =>
  page.locator("setjoin-loader").evaluate(({ file }) => file && [file.name, file.options]);

test("typed sets are previewed as text, and a doubt can be settled", async ({ page }) => {
  await page.getByRole("textbox").fill("ann,tea\nbo,<img src=x onerror=alert(1)>\ncy,jam");
  await expect(page.getByText("2 sets, 2 items, 2 entries")).toBeVisible();
  await expect(page.getByRole("cell", { name: "<img src=x onerror=alert(1)>" })).toBeVisible();
  await expect(page.locator(".doubt")).toContainText("was read as a header");

  await page.getByText("Correct the reading").click();
  await page.getByLabel("Header").selectOption("No");
  await expect(page.getByText("3 sets, 3 items, 3 entries")).toBeVisible();
  await expect(page.locator(".doubt")).toHaveCount(0);
  expect(await inUse(page)).toEqual(["Pasted text", { header: false }]);
});

test("a dropped table gets its columns chosen", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["1,ann,tea\n1,ann,jam\n5,bo,tea\n"], "table.csv"));
    return transfer;
  });
  await page.getByRole("group").first().dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".doubt")).toContainText("choose its set and item columns");
  await page.getByText("Correct the reading").click();
  await page.getByLabel("Set column").selectOption("1: ann");
  await page.getByLabel("Item column").selectOption("2: tea");
  await expect(page.getByRole("row").first()).toHaveText(/ann\s+jam\s+tea/);
});

test("a file that cannot be read leaves the one before in use", async ({ page }) => {
  await choose(page, "good.txt", "1 2 3\n2\n");
  await expect(page.getByText("2 sets, 3 items, 4 entries")).toBeVisible();
  await choose(page, "book.xlsx", "PK\x03\x04\0\0");
  await expect(page.getByRole("alert")).toContainText("save the sheet as CSV");
  await choose(page, "bad.csv", 'a,b\nc,"d\n');
  await expect(page.getByRole("alert")).toContainText("Line 2: a quote");
  expect(await inUse(page)).toEqual(["good.txt", undefined]);

  await page.getByRole("button", { name: "Back to what is in use" }).click();
  await expect(page.getByText("2 sets, 3 items, 4 entries")).toBeVisible();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("textbox")).toBeEmpty();
  expect(await inUse(page)).toBeUndefined();
});

test("text that was saved comes back in its box", async ({ page }) => {
  await page.locator("setjoin-loader").evaluate((loader) => {
    loader.file = { name: "Pasted text", blob: new Blob(["a b c\nb"]) };
  });
  await expect(page.getByRole("textbox")).toHaveValue("a b c\nb");
  await expect(page.getByText("2 sets, 3 items, 4 entries")).toBeVisible();
});
