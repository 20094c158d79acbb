import { expect, settled, test } from "./fixtures.ts";

/** What each question promises, from the widget's result before and after its experiment. */
const PROMISES = {
  lists: (before, after) => before.count === 14 && after.count === 6,
  ship: (before, after) =>
    Math.round(before.bits / 1000) === 84 && Math.round(after.bits / before.bits) === 10,
  semijoin: (before, after) => after.bits < 1.3 * before.bits,
  paper: (before, after) => sketchOverShip(before) > 1 && sketchOverShip(after) < 1 / 8,
  cover: ({ bitsByProtocol: before }, { bitsByProtocol: { ship, semijoin, sketch, cover } }) =>
    before.semijoin < before.ship / 100 && cover < Math.min(ship, semijoin, sketch) / 100,
  real: (_, { bitsByProtocol: { ship, sketch, auto } }) => sketch > 3 * ship && auto < 1.1 * ship,
};

function sketchOverShip({ samples }) {
  const last = (name) => samples.findLast(({ protocol }) => protocol === name).bits;
  return last("sketch") / last("ship");
}

test("each prediction runs its experiment, which bears out the answer", async ({ page }) => {
  await page.addInitScript(() => {
    window.results = {};
    addEventListener("setjoin-result", ({ target, detail }) => {
      window.results[target.id] = [...(window.results[target.id] ?? []), detail];
    });
  });
  await page.goto("lesson.html");
  await settled(page);
  const questions = await page.locator(".predict").all();
  expect(questions).toHaveLength(await page.locator("h2").count());
  for (const question of questions) {
    await question.locator("button:not([data-right])").first().click();
    await expect(question.locator("output")).toContainText("Not quite.");
    await question.locator("[data-right]").click();
    await expect(question.locator("output")).toContainText("Yes.");
  }
  for (const [id, holds] of Object.entries(PROMISES)) {
    await expect.poll(() => page.evaluate(`results.${id}.length`), id).toBe(2);
    expect(holds(...(await page.evaluate(`results.${id}`))), id).toBe(true);
  }
  await expect(page.locator("#sketch")).toContainText("Recovery fails");
  await expect(page.locator(".notice.error")).toHaveCount(0);
});
