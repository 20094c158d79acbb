import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, settled, test } from "./fixtures.ts";

const VIEWS = [
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 360, height: 740 } },
];

for (const view of VIEWS) {
  test.describe(`${view.colorScheme}, ${view.viewport.width} px`, () => {
    test.use({ ...view, reducedMotion: "reduce" });
    for (const file of [
      ...readdirSync("www/site/pages"),
      "index.html#element=run&input=applicants&step=2&v=1",
    ]) {
      test(`${file} runs, fits and has no serious accessibility faults`, async ({ page }) => {
        await page.goto(file);
        await expect(page.locator("svg").first()).toBeVisible();
        await settled(page);
        await expect(page.locator(".notice.error, #banner:not(:empty)")).toHaveCount(0);
        await expect(page.getByRole("button", { name: "Embed" })).toHaveCount(
          await page.locator(".widget").count(),
        );
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(view.viewport.width);
        const { violations } = await new AxeBuilder({ page }).analyze();
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
          [],
        );
      });
    }
  });
}
