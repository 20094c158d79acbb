import { expect, settled, test } from "./fixtures.ts";

async function open(page, id) {
  await page.goto("automata.html");
  await settled(page);
  return page.locator(`setjoin-automaton#${id}`);
}

async function type(widget, label, text) {
  await widget.getByLabel(label).fill(text);
  await widget.getByLabel(label).press("Enter");
}

const toEnd = (widget) => widget.getByRole("slider", { name: "Step" }).press("End");

test("a run plays, steps and rewinds, and √n heads compare every pair", async ({ page }) => {
  const widget = await open(page, "run");
  await expect(widget).toContainText("The streams are disjoint");
  await expect(widget).toContainText("1 of 81 pairs");
  await widget.getByRole("button", { name: "Forward" }).click();
  await expect(widget).toContainText("2 of 81 pairs");
  await widget.getByRole("button", { name: "Play" }).click();
  await expect(widget).toContainText("even sweep");
  await toEnd(widget);
  await expect(widget).toContainText("7 states used · 81 of 81 pairs");
  await expect(widget).toContainText("It accepts, which is right");
  await widget.getByRole("button", { name: "Rewind" }).click();
  await expect(widget).toContainText("1 state used · 1 of 81 pairs");
});

test("typed streams are run, and bad ones name the condition", async ({ page }) => {
  const widget = await open(page, "run");
  await type(widget, "Stream S", "b1 b2 b3 b4 b5 b6 b7 b8");
  await expect(widget.getByRole("alert")).toContainText("S has 8 symbols and T has 9");
  await type(widget, "Stream T", "a8 a7 a6 a5 <b> a3 a2 a1");
  await expect(widget.getByRole("alert")).toContainText('"<b>" at position 5 of T is outside the alphabet');
  await type(widget, "Stream T", "a8 a7 a6 a5 b4 a3 a2 a1");
  await widget.getByLabel("Automaton").selectOption("short-memory");
  await settled(page);
  await toEnd(widget);
  await expect(widget).toContainText("Both streams hold b4. It accepts, which is wrong");
  await widget.getByRole("button", { name: "Draw random streams" }).click();
  await expect(widget).toContainText("of 81 pairs");
});

for (const [id, theorem] of [
  ["adversary", "Theorem 4.3 cuts the indices into 5 blocks"],
  ["backward", "Theorem 4.6 cuts the indices into 9 blocks"],
]) {
  test(`${theorem}, and the splice is accepted on replay`, async ({ page }) => {
    const widget = await open(page, id);
    await expect(widget).toContainText(theorem);
    await widget.getByRole("button", { name: "Table" }).last().click();
    const cells = (row) => widget.locator("tbody tr").nth(row).locator("td").allTextContents();
    await expect(widget.locator("tbody tr")).toHaveCount(3);
    const [first, second, spliced] = [await cells(0), await cells(1), await cells(2)];
    const meet = ([, s, t]) => s.split(" ").some((symbol) => t.split(" ").includes(symbol));
    expect([first, second, spliced].map(meet)).toEqual([false, false, true]);
    expect(spliced.slice(1, 3)).toEqual([first[1], second[2]]);

    await widget.evaluate((element, [, s, t]) => element.set({ view: "run", s, t, step: 9999 }), spliced);
    await expect(widget).toContainText("It accepts, which is wrong");
  });
}

test("a search that finds nothing says just that", async ({ page }) => {
  const widget = await open(page, "adversary");
  await widget.getByLabel("Automaton").selectOption("sweep");
  await expect(widget).toContainText("Nothing found in 5,000 runs");
  await expect(widget).toContainText("needs n ≥ 17, but n = 15");
  await expect(widget.locator("setjoin-figure")).toHaveCount(0);
});

test("the map follows the theorems' inequality", async ({ page }) => {
  const widget = await open(page, "map");
  await type(widget, "Length", "971");
  await type(widget, "Forward heads", "2");
  await expect(widget).toContainText("1,942 bits of memory are enough and 8 bits are not");
  await type(widget, "Backward heads", "1");
  await expect(widget).toContainText("Theorem 4.6 needs n ≥ 1,566");
});

test("a lesson can show one panel alone", async ({ page }) => {
  const widget = await open(page, "adversary");
  await widget.evaluate((element) => element.setAttribute("hide", "controls summary stepper board"));
  await expect(widget.locator(".heading")).toHaveText(["Two runs, spliced"]);
  await expect(widget.locator("input, select, .headline")).toHaveCount(0);
});
