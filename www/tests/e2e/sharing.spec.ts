import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, test } from "./fixtures.ts";
import { downloaded, drop, link, verdictIs } from "./helpers.ts";

const GRAPH = '"</script>",b\nb,c\nc,d\nd,b\n';
const settings = (page) => page.locator("setjoin-run").evaluate((widget) => widget.settings);

async function withOwnData(page, purpose) {
  await page.goto("index.html");
  await verdictIs(page, /pairs/);
  await drop(page, "<b>.csv", GRAPH);
  await verdictIs(page, "4 pairs");
  await page.getByRole("button", { name: purpose }).click();
}

test("the address follows the controls, and back and forward undo and redo them", async ({ page }) => {
  await page.goto("index.html");
  await page.getByLabel("Join two sets when").selectOption("equal");
  await page.getByRole("combobox", { name: "Input" }).selectOption("workload overlap");
  await verdictIs(page, "3,000 pairs with A = B");
  await page.goBack();
  await verdictIs(page, "0 pairs with A = B");
  await page.goBack();
  await verdictIs(page, "with an item in common");
  await page.goForward();
  await verdictIs(page, "0 pairs with A = B");
});

test("a link restores the inputs, seed, options and step", async ({ page, context }) => {
  await page.goto(
    link("index.html", { workload: "zipf", m: 300, seed: "18446744073709551615", coding: "modelled" }),
  );
  await page.getByRole("button", { name: "Back" }).click();
  await page.getByRole("button", { name: "Share" }).click();
  const other = await context.newPage();
  await other.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await verdictIs(other, /pairs/);
  expect(await settings(other)).toEqual(await settings(page));
  expect(await settings(other)).toMatchObject({ m: 300, seed: "18446744073709551615" });
  await expect(other.locator(".unsent")).toHaveCount(1);
});

test("own data enters a link only when asked", async ({ page, browser }) => {
  await withOwnData(page, "Share");
  const shared = page.getByLabel("Link", { exact: true });
  await expect(shared).not.toHaveValue(/data=/);
  await page.getByLabel("Include my own data").check();
  await expect(shared).toHaveValue(/data=/);
  const stranger = await browser.newPage();
  await stranger.goto(await shared.inputValue());
  await verdictIs(stranger, "4 pairs");
});

test("a scenario file carries own data to another browser", async ({ page, browser, baseURL }) => {
  await withOwnData(page, "Share");
  const buffer = Buffer.from(await downloaded(page, "Save scenario"));
  const stranger = await browser.newPage();
  await stranger.goto(baseURL);
  await stranger.getByRole("button", { name: "Share" }).click();
  await stranger
    .getByLabel("Open one")
    .setInputFiles({ name: "s.json", mimeType: "application/json", buffer: buffer.subarray(0, 90) });
  await expect(stranger.locator("dialog [role=alert]")).toContainText("damaged");
  await stranger
    .getByLabel("Open one")
    .setInputFiles({ name: "s.json", mimeType: "application/json", buffer });
  await verdictIs(stranger, "4 pairs");
});

const bomb = deflateSync(Buffer.alloc(200 << 20, " ")).toString("base64url");

for (const [kind, fragment, message] of [
  ["cut short", "element=run&m=50&n=2", "cut short"],
  ["newer", "element=run&m=50&v=2", "newer setjoin"],
  ["oversized", "element=run&m=99999999999&v=1", "m must be a whole number"],
  ["fetching", "element=run&src=other.csv&v=1", "unknown setting"],
  ["garbled", "element=run&data=AAAA&v=1", "damaged"],
  ["inflating", `element=run&data=${bomb}&v=1`, "damaged"],
]) {
  test(`a ${kind} link gets a message, and the page still works`, async ({ page }) => {
    await page.goto(`index.html#${fragment}`);
    await expect(page.locator("#banner")).toContainText(message);
    await expect(page.locator(".answer")).toContainText("6,000 sets");
  });
}

test("the embed tag, the iframe and the single file each run the scenario with its data", async ({
  page,
  context,
}, info) => {
  await withOwnData(page, "Embed");
  await page.getByLabel("Include my own data").check();
  await expect(page.getByLabel("Tag", { exact: true })).toHaveValue(/files=/);
  const [tag, iframe] = [
    await page.getByLabel("Tag", { exact: true }).inputValue(),
    await page.getByLabel("Iframe", { exact: true }).inputValue(),
  ];
  const notes = await context.newPage();
  const open = async (name, html) => {
    writeFileSync(info.outputPath(name), html);
    await notes.goto(pathToFileURL(info.outputPath(name)).href);
  };
  await open("tag.html", tag);
  await verdictIs(notes, "4 pairs");
  await open("iframe.html", iframe);
  await verdictIs(notes.frameLocator("iframe"), "4 pairs");
  const single = await downloaded(page, "Download HTML");
  await context.setOffline(true);
  await open("single.html", single);
  await verdictIs(notes, "4 pairs");
});

test("a single file carries an example with it", async ({ page, context }, info) => {
  await page.goto(link("index.html", { input: "applicants", predicate: "superset" }));
  await verdictIs(page, "6 pairs");
  await page.getByRole("button", { name: "Embed" }).click();
  writeFileSync(info.outputPath("single.html"), await downloaded(page, "Download HTML"));
  await context.setOffline(true);
  const notes = await context.newPage();
  await notes.goto(pathToFileURL(info.outputPath("single.html")).href);
  await verdictIs(notes, "6 pairs");
});
