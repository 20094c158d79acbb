/** A widget's current scenario as HTML for someone else's page. */
import { packFiles, toBase64 } from "../../elements/shared/files.ts";
import type { Widget } from "../../elements/shared/widget.ts";
import { attributesOf, elementName, scenarioOf } from "./scenario.ts";

const here = (file: string): string => new URL(file, location.href).href;

/** The elements that only the larger script has. */
const ONLY_IN_FULL = ["estimate", "stream", "many"];

export async function tagSnippet(widget: Widget, withData: boolean): Promise<string> {
  const script = ONLY_IN_FULL.includes(elementName(widget)) ? "setjoin-full.js" : "setjoin.js";
  return `<script src="${here(script)}"></script>\n${await tag(widget, withData, async (url) => here(url))}`;
}

export function iframeSnippet(widget: Widget, fragment: string): string {
  const frame = document.createElement("iframe");
  const attributes = {
    src: here(`embed.html${fragment}`),
    title: `setjoin: ${elementName(widget)}`,
    width: "100%",
    height: String(widget.offsetHeight + 16),
    style: "border: 0",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** One file that works offline. */
export async function standalonePage(widget: Widget, withData: boolean): Promise<string> {
  const inlined = async (url: string): Promise<string> =>
    `data:;base64,${await toBase64(await (await fetch(url)).blob())}`;
  // Either sequence would change where the HTML parser thinks that the script ends.
  const script = (await (await fetch("setjoin-full.js")).text()).replace(/<(?=\/script|!--)/gi, "\\x3C");
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>setjoin</title>
<main style="max-width: 1150px; margin: auto">${await tag(widget, withData, inlined)}</main>
<script>${script}</script></html>`;
}

/** Built as DOM in an inert document, so that the browser does the escaping and nothing runs. */
async function tag(
  widget: Widget,
  withData: boolean,
  locate: (url: string) => Promise<string>,
): Promise<string> {
  const { settings, files } = scenarioOf(widget);
  const inert = document.implementation.createHTMLDocument();
  const copy = inert.createElement(widget.localName);
  for (const [name, value] of Object.entries(settings)) {
    if (value !== String(widget.schema[name]?.fallback)) copy.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(presentation(widget))) copy.setAttribute(name, value);
  if (withData && files) copy.setAttribute("files", JSON.stringify(await packFiles(files)));

  const example = [...widget.querySelectorAll("data")].find(({ value }) => value === settings.input);
  if (example) {
    const child = copy.appendChild(inert.importNode(example, true));
    for (const [name, url] of Object.entries(attributesOf(child))) {
      if (name.endsWith("src")) child.setAttribute(name, await locate(url));
    }
  }
  return copy.outerHTML;
}

/** Which controls the page hides and locks. */
export function presentation(widget: Widget): Record<string, string> {
  return Object.fromEntries(
    Object.entries(attributesOf(widget)).filter(([name]) => name === "hide" || name === "lock"),
  );
}
