/** The Share and Embed buttons under a widget, and their dialog. */
import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { save } from "../../elements/shared/save.ts";
import type { Widget } from "../../elements/shared/widget.ts";
import { fromFile, toFile, toFragment, toFragmentWithData } from "./format.ts";
import { apply, scenarioOf, widgetFor } from "./scenario.ts";
import { iframeSnippet, presentation, standalonePage, tagSnippet } from "./snippets.ts";

type Purpose = "Share" | "Embed";

const TOO_LARGE = "Your data is too large for a link, so it was left out. A file can hold it.";
/** Past this, a tag with the data inside is no longer something to paste. */
const MAX_TAG_DATA = 1 << 20;

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.setAttribute("aria-labelledby", "dialog-title");

export function addToolbar(widget: Widget): void {
  const toolbar = Object.assign(document.createElement("div"), { className: "toolbar" });
  const button = (purpose: Purpose): TemplateResult =>
    html`<button @click=${async () => {
      await show(widget, purpose, false);
      dialog.showModal();
    }}>${purpose}</button>`;
  render([button("Share"), button("Embed")], toolbar);
  widget.after(toolbar);
}

async function show(widget: Widget, purpose: Purpose, withData: boolean, problem?: string): Promise<void> {
  const scenario = scenarioOf(widget);
  if (purpose === "Embed") Object.assign(scenario.settings, presentation(widget));
  const dataFragment = withData ? await toFragmentWithData(scenario) : undefined;
  const fragment = dataFragment ?? toFragment(scenario);
  const notice = problem ?? (withData && !dataFragment ? TOO_LARGE : undefined);
  const attempt = (action: () => Promise<void>) => (): Promise<void> =>
    action().catch((error: Error) => show(widget, purpose, withData, error.message));

  const toggleData = (event: Event): Promise<void> =>
    show(widget, purpose, (event.target as HTMLInputElement).checked);
  render(
    html`<form method="dialog"><h2 id="dialog-title">${purpose} this scenario</h2><button>Close</button></form>
      ${
        scenario.files
          ? html`<label class="check"><input type="checkbox" .checked=${withData} @change=${toggleData}>
              Include my own data. Anyone who gets the ${purpose === "Share" ? "link" : "page"} can read it.</label>`
          : nothing
      }
      ${notice ? html`<p role="alert" class="problem">${notice}</p>` : nothing}
      ${purpose === "Share" ? sharing(widget, fragment, attempt) : await embedding(widget, fragment, withData, attempt)}`,
    dialog,
  );
}

type Attempt = (action: () => Promise<void>) => () => Promise<void>;

function sharing(widget: Widget, fragment: string, attempt: Attempt): TemplateResult {
  const saveFile = async (): Promise<void> =>
    save(widget, "scenario.setjoin.json", await toFile(scenarioOf(widget)), "application/json");
  const openFile = async (): Promise<void> => {
    const input = dialog.querySelector("input[type=file]") as HTMLInputElement;
    const text = await input.files?.[0]?.text();
    input.value = "";
    const scenario = fromFile(text ?? "");
    const target = widgetFor(scenario);
    apply(scenario, target);
    target.set({}, scenario.files);
    dialog.close();
  };
  return html`${copyable("Link", "It restores the input, the options, the seed and the step.", new URL(fragment, location.href).href)}
    <h3>Scenario file</h3>
    <p>The same, with your own data, however large.</p>
    <div class="actions"><button @click=${attempt(saveFile)}>Save scenario</button>
      <label>Open one <input type="file" accept=".json" @change=${attempt(openFile)}></label></div>`;
}

async function embedding(
  widget: Widget,
  fragment: string,
  withData: boolean,
  attempt: Attempt,
): Promise<TemplateResult> {
  const fits = Object.values(widget.files).every((file) => (file?.blob.size ?? 0) <= MAX_TAG_DATA);
  const savePage = async (): Promise<void> =>
    save(widget, "setjoin.html", await standalonePage(widget, withData), "text/html");
  return html`${copyable("Tag", "For notes and slides that allow scripts.", await tagSnippet(widget, withData && fits))}
    ${copyable("Iframe", "For course platforms that strip scripts.", iframeSnippet(widget, fragment))}
    <h3>One HTML file</h3>
    <p>It needs no server and no network.</p>
    <button @click=${attempt(savePage)}>Download HTML</button>`;
}

function copyable(title: string, purpose: string, text: string): TemplateResult {
  const copy = async (event: Event): Promise<void> => {
    const button = event.target as HTMLButtonElement;
    (button.previousElementSibling as HTMLTextAreaElement).select();
    await navigator.clipboard.writeText(text);
    button.dataset.done = "";
    setTimeout(() => delete button.dataset.done, 1500);
  };
  return html`<h3>${title}</h3><p>${purpose}</p>
    <div class="copyable"><textarea readonly rows="3" aria-label=${title} .value=${text}></textarea>
      <button aria-label="Copy the ${title.toLowerCase()}" @click=${copy}>Copy</button></div>`;
}
