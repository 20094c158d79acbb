/** Wraps each file of www/site/pages in the layout, and typesets its \(inline\) and \[display\] formulas. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import temml from "temml";
import { bundle, singleScript } from "./bundle.ts";
import type { Edition } from "./editions.ts";
import { buildExamples } from "./examples.ts";

interface Page {
  file: string;
  order: number;
  nav: string;
  title: string;
  description: string;
  body: string;
}

const SOURCE = "www/site";
const OUT = "dist/site";

export async function buildSite(playground: Edition): Promise<void> {
  mkdirSync(OUT, { recursive: true });
  const layout = readFileSync(`${SOURCE}/layout.html`, "utf8");
  const pages = readdirSync(`${SOURCE}/pages`)
    .map(readPage)
    .sort((a, b) => a.order - b.order);
  const examples = buildExamples(OUT);
  for (const page of pages) {
    const { title, description } = page;
    const nav = pages.map((other) => link(other, other === page)).join("");
    const body = fill(typeset(page.body), { examples });
    const script = page.file === "index.html" ? "playground.js" : "setjoin-full.js";
    writeFileSync(`${OUT}/${page.file}`, fill(layout, { title, description, script, nav, body }));
  }
  writeFileSync(`${OUT}/embed.html`, fill(readFileSync(`${SOURCE}/embed.html`, "utf8"), { examples }));
  for (const file of ["setjoin.js", "setjoin-full.js", "anywidget.js"])
    copyFileSync(`dist/${file}`, `${OUT}/${file}`);
  for (const file of ["site.css", "icon.svg"]) copyFileSync(`${SOURCE}/${file}`, `${OUT}/${file}`);
  writeFileSync(`${OUT}/playground.js`, await singleScript(playground));
  writeFileSync(`${OUT}/site.js`, await bundle(`${SOURCE}/main.ts`, "iife"));
  writeFileSync(`${OUT}/embed.js`, await bundle(`${SOURCE}/embed.ts`, "iife"));
}

function fill(template: string, slots: Record<string, string>): string {
  return template.replace(/{{(\w+)}}/g, (_, slot: string) => slots[slot] ?? "");
}

/** A page starts with `<!-- order | menu entry | title | description -->`. */
function readPage(file: string): Page {
  const match = /^<!-- (\d+) \| (.+?) \| (.+?) \| (.+?) -->(.*)/s.exec(
    readFileSync(`${SOURCE}/pages/${file}`, "utf8"),
  );
  if (!match)
    throw new Error(`${file} does not start with <!-- order | menu entry | title | description -->`);
  const [, order, nav = "", title = "", description = "", body = ""] = match;
  return { file, order: Number(order), nav, title, description, body };
}

function link(page: Page, current: boolean): string {
  return `<a href="${page.file}"${current ? ' aria-current="page"' : ""}>${page.nav}</a>`;
}

function typeset(html: string): string {
  const render = (tex: string, displayMode: boolean): string =>
    temml.renderToString(tex, { displayMode, throwOnError: true });
  // A browser would break the line between a formula and its comma.
  return html
    .replace(/\\\[(.+?)\\\]/gs, (_, tex: string) => render(tex, true))
    .replace(
      /\\\((.+?)\\\)([,.;:?]?)/gs,
      (_, tex: string, stop: string) => `<span class="formula">${render(tex, false)}${stop}</span>`,
    );
}
