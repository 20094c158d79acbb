import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Key, type WebDriver } from "selenium-webdriver";
import sirv from "sirv";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { browsers, widgetText } from "./driver.ts";

const WIDGET = `<setjoin-run alice="[[1,2],[2],[2,3],[4]]" bob="[[1],[2,3],[3,4],[]]" predicate="superset"><p>static figure</p></setjoin-run>`;
const ANSWER = /6 pairs with A ⊇ B ✓ The referee agrees/;

const pages = new Map();
const folder = mkdtempSync(join(tmpdir(), "setjoin-hosts-"));

/** Serves the site and the pages under test; `?header=value` adds a response header. */
async function origin() {
  const files = sirv("dist/site", { dev: true });
  const reveal = sirv("node_modules/reveal.js/dist", { dev: true });
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    for (const [name, value] of url.searchParams) response.setHeader(name, value);
    if (!pages.has(url.pathname)) return files(request, response, () => reveal(request, response));
    // No charset, as on many course servers.
    response.writeHead(200, { "content-type": "text/html" }).end(pages.get(url.pathname));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  afterAll(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const [home, other] = [await origin(), await origin()];
const CORS = "?access-control-allow-origin=*";
const policy = (csp) => `?${new URLSearchParams({ "content-security-policy": csp })}`;
const notes = (script) => `<!doctype html><script src="${script}"></script>${WIDGET}`;
const served = (html, query = "") => {
  const path = `/page${pages.size}.html`;
  pages.set(path, html);
  return `${home}${path}${query}`;
};
const onDisk = (name, html) => {
  writeFileSync(join(folder, name), html);
  return pathToFileURL(join(folder, name)).href;
};
const framed = (attributes, query) => ({
  url: served(`<!doctype html><iframe width="900" height="900" ${attributes}></iframe>`, query),
  frame: true,
});
const srcdoc = (html) => `srcdoc="${html.replaceAll('"', "&quot;")}"`;
const SANDBOX = 'sandbox="allow-scripts"';
const link = new URLSearchParams({
  element: "run",
  alice: "1 2\n2\n2 3\n4",
  bob: "1\n2 3\n3 4\n{}",
  predicate: "superset",
  v: "1",
});

copyFileSync("dist/setjoin.js", join(folder, "setjoin.js"));
afterAll(() => rmSync(folder, { recursive: true }));

const HOSTS = {
  "same origin": { url: served(notes("/setjoin.js")) },
  "another origin, with CORS": { url: served(notes(`${other}/setjoin.js${CORS}`)) },
  "another origin, without CORS": { url: served(notes(`${other}/setjoin.js`)) },
  "file://, script beside the page": { url: onDisk("beside.html", notes("setjoin.js")) },
  "file://, script from a server": { url: onDisk("remote.html", notes(`${other}/setjoin.js${CORS}`)) },
  "sandbox, without CORS": framed(`${SANDBOX} src="${served(notes("/setjoin.js"))}"`),
  "sandbox, with CORS": framed(`${SANDBOX} src="${served(notes(`/setjoin.js${CORS}`))}"`),
  "srcdoc, same origin": framed(srcdoc(notes("/setjoin.js"))),
  "srcdoc, another origin": framed(srcdoc(notes(`${other}/setjoin.js${CORS}`))),
  "sandboxed srcdoc": framed(`${SANDBOX} ${srcdoc(notes(`${other}/setjoin.js${CORS}`))}`),
  "a server that sends everything as octet-stream": {
    url: served(notes("/setjoin.js?content-type=application/octet-stream")),
  },
  "a policy without blob workers": {
    url: served(notes("/setjoin.js"), policy("script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'")),
  },
  "a policy without wasm, on the page only": {
    url: served(notes("/setjoin.js"), policy("script-src 'self'; worker-src 'self' blob:")),
  },
  "default-src 'self'": { url: served(notes("/setjoin.js"), policy("default-src 'self'")) },
  "default-src 'none', with blob workers": {
    url: served(
      notes("/setjoin.js"),
      policy("default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"),
    ),
  },
  "a strict host that frames embed.html": framed(
    `src="${other}/embed.html#${link}"`,
    policy(`default-src 'none'; frame-src ${other}`),
  ),
};

describe.each(Object.keys(browsers))("%s", (name) => {
  let driver: WebDriver;
  beforeAll(async () => {
    driver = await browsers[name]();
  }, 120_000);
  afterAll(() => driver?.quit());

  test.each(Object.keys(HOSTS))("runs under %s", async (host) => {
    await driver.get(HOSTS[host].url);
    if (HOSTS[host].frame) await driver.switchTo().frame(0);
    expect(await widgetText(driver)).toMatch(ANSWER);
  });

  test("keeps its static figure and names the cause where wasm is forbidden", async () => {
    const everywhere = policy("script-src 'self'; worker-src 'self' blob:");
    await driver.get(served(notes(`/setjoin.js${everywhere}`), everywhere));
    expect(await widgetText(driver)).toContain("'wasm-unsafe-eval'");
    expect(await driver.executeScript("return document.querySelector('p').offsetHeight")).toBeGreaterThan(0);
  });

  test("in reveal.js, arrows move a slider and Page Down still changes slide", async () => {
    await driver.get(
      served(`<!doctype html><link rel="stylesheet" href="/reveal.css"><div class="reveal"><div class="slides">
        <section><setjoin-run m="100" hide="results"></setjoin-run></section><section>next</section></div></div>
        <script src="/setjoin.js"></script><script src="/reveal.js"></script><script>Reveal.initialize()</script>`),
    );
    expect(await widgetText(driver)).toContain("The referee agrees");
    const state = () =>
      driver.executeScript(
        "return [document.querySelector('setjoin-run').settings.m, Reveal.getIndices().h]",
      );
    await driver.executeScript(
      "document.querySelector('setjoin-run').shadowRoot.querySelector('[type=range]').focus()",
    );
    await driver.actions().sendKeys(Key.ARROW_RIGHT, "n").perform();
    expect(await state()).toEqual([110, 0]);
    await driver.actions().sendKeys(Key.PAGE_DOWN).perform();
    expect((await state())[1]).toBe(1);
  });
});
