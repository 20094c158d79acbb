import { expect, test } from "./fixtures.ts";
import { verdictIs } from "./helpers.ts";

const SCRIPT = '<script src="setjoin.js"></script>';

async function host(page, html) {
  await page.route("**/notes.html", (route) =>
    route.fulfill({ contentType: "text/html", body: `<!doctype html>${html}` }),
  );
  await page.goto("notes.html");
}

test("twenty widgets share three workers and all draw unscrolled, with the script loaded twice", async ({
  page,
}) => {
  const widgets = Array.from(
    { length: 20 },
    (_, at) => `<setjoin-run m="${20 + at}" hide="controls messages results"></setjoin-run>`,
  );
  await host(page, SCRIPT + widgets.join("") + SCRIPT);
  await expect(page.locator(".verdict.good")).toHaveCount(20, { timeout: 90_000 });
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("setjoin-figure > svg:visible")).toHaveCount(20);
  expect(page.workers().length).toBe(3);
  expect(await page.evaluate("[location.hash, history.length, document.styleSheets.length]")).toEqual([
    "",
    2,
    0,
  ]);
});

test("a wrong attribute is reported inside its own widget only", async ({ page }) => {
  await host(
    page,
    `${SCRIPT}<setjoin-run id="a" m="lots"></setjoin-run><setjoin-run id="b" m="9" protcol="ship"></setjoin-run>
    <setjoin-run id="c" m="9" protocol="rounds"></setjoin-run><setjoin-run id="d" src="missing.csv"></setjoin-run><setjoin-run id="e" m="9"></setjoin-run>`,
  );
  await expect(page.locator("#a [role=alert]")).toContainText('m="lots" must be a whole number');
  await expect(page.locator("#b [role=alert]")).toContainText("no attribute “protcol”");
  await expect(page.locator("#c [role=alert]")).toContainText("Use one of");
  await expect(page.locator("#d [role=alert]")).toContainText("missing.csv: status 404");
  await verdictIs(page.locator("#e"), /pairs/);
  await page.locator("#a").evaluate((widget) => widget.setAttribute("m", "9"));
  await verdictIs(page.locator("#a"), /pairs/);
});

test("attributes give sets, hide and lock controls; the host themes it and hears the result", async ({
  page,
}) => {
  await host(
    page,
    `<style>setjoin-run { --setjoin-alice: rgb(1, 2, 3) } setjoin-run::part(frame) { border-width: 5px }</style>
    <script>addEventListener("setjoin-result", (event) => { document.title = event.detail.count + " " + event.detail.correct })</script>${SCRIPT}
    <setjoin-run alice-src="examples/applicants-alice.csv" bob="SQL, Python\nFrench" header="auto" lock="predicate" hide="input results"></setjoin-run>`,
  );
  await expect(page).toHaveTitle("5 true");
  await expect(page.getByLabel("Join two sets when")).toBeDisabled();
  await expect(page.getByRole("combobox", { name: "Input" })).toHaveCount(0);
  await expect(page.locator(".parties .alice")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(page.locator(".frame")).toHaveCSS("border-top-width", "5px");
  await page.locator("setjoin-run").evaluate((widget) => widget.setAttribute("predicate", "superset"));
  await expect(page).toHaveTitle("4 true");
});

for (const [ending, end] of Object.entries({
  cancelling: (page) => page.locator("#slow").getByRole("button", { name: "Cancel" }).click(),
  removing: (page) => page.locator("#slow").evaluate((widget) => widget.remove()),
})) {
  test(`${ending} a busy widget frees the workers for another`, async ({ page }) => {
    await host(page, `${SCRIPT}<setjoin-run id="slow" workload="uniform" m="1000000"></setjoin-run>`);
    await expect(page.locator("#slow .working")).toContainText("auto");
    await page.evaluate(() =>
      document.body.insertAdjacentHTML("beforeend", '<setjoin-run id="quick" m="9"></setjoin-run>'),
    );
    await end(page);
    await verdictIs(page.locator("#quick"), /pairs/);
  });
}

test("the anywidget module renders from a model, follows it and reports back", async ({ page }) => {
  await host(
    page,
    `<script type="module">
      import widget from "./anywidget.js";
      globalThis.state = { element: "run", attributes: { alice: "[[1]]", bob: "[[1],[2]]" }, result: null };
      const model = { get: (name) => state[name], set: (name, value) => { state[name] = value }, on: (_, listener) => { globalThis.changed = listener } };
      globalThis.cleanUp = widget.render({ model, el: document.body });
    </script>`,
  );
  await expect.poll(() => page.evaluate("globalThis.state?.result?.count")).toBe(1);
  await page.evaluate('state.attributes.alice = "[[1,2]]"; changed()');
  await expect.poll(() => page.evaluate("state.result.count")).toBe(2);
  await page.evaluate("cleanUp()");
  await expect(page.locator("setjoin-run")).toHaveCount(0);
});
