import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CHROMIUM_FLAGS, ensureChromium } from "../../../scripts/browsers.ts";

const app = mkdtempSync(join(tmpdir(), "setjoin-package-"));
/** Node and the shell only: the tarball must need no Rust. */
const env = { ...process.env, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
const inApp = (command, ...args) => execFileSync(command, args, { cwd: app, env, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(app, name), text);

const PROGRAM = `import { join } from "setjoin";
const { count } = await join([[1, 2], [3]], [[2], [2, 3]]);`;

beforeAll(() => {
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", app], {
      encoding: "utf8",
    }),
  );
  write("package.json", '{ "type": "module" }');
  inApp("npm", "install", "--offline", filename);
}, 120_000);
afterAll(() => rmSync(app, { recursive: true }));

test("it runs in Node, and lets the program end after a run in workers", () => {
  write(
    "main.js",
    `${PROGRAM} console.log(count, (await join([[1]], [[1]], { signal: AbortSignal.timeout(60_000) })).count);`,
  );
  expect(inApp("node", "main.js")).toBe("3 1\n");
});

test("its types resolve, and refuse a wrong option", () => {
  write(
    "typed.ts",
    `${PROGRAM}\ncount satisfies number;\n// @ts-expect-error\nawait join([], [], { predicate: "meets" });`,
  );
  expect(
    inApp(resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts"),
  ).toBe("");
});

test("it runs in a Vite app", async () => {
  write("index.html", `<script type="module">${PROGRAM} document.title = count;</script>`);
  const config = { root: app, configFile: false, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  const server = await preview(config);
  const browser = await chromium.launch({ executablePath: ensureChromium().binary, args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(() => page.title(), { timeout: 30_000 }).toBe("3");
  } finally {
    await browser.close();
    await server.close();
  }
});

test("its command serves the playground on loopback", async () => {
  const server = spawn(join(app, "node_modules/.bin/setjoin"), ["--port", "0"], { env });
  try {
    const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, "data")))[0];
    expect(await (await fetch(url)).text()).toContain("<setjoin-run");
    expect((await fetch(`${url}setjoin.js`)).status).toBe(200);
  } finally {
    server.kill();
  }
});

test("the single script is at most 250 kB gzipped", () => {
  expect(gzipSync(readFileSync("dist/setjoin.js")).length).toBeLessThanOrEqual(250_000);
});

const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code,
);

test.each(examples)("example %# of docs/api.md prints what its comments say", (code) => {
  const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`);
  expect(promised).not.toEqual([]);
  write("example.js", code);
  expect(inApp("node", "example.js")).toBe(promised.join(""));
});
