/** The built site in Chromium. */
import { chromium, type Page } from "@playwright/test";
import { CHROMIUM_FLAGS, ensureChromium } from "../scripts/browsers.ts";
import { serveSite } from "../scripts/serve.ts";

export type Open = (path: string) => Promise<Page>;

/** Gives `job` a way to open the site's files, each in a fresh profile. */
export async function withSite(job: (open: Open) => Promise<void>): Promise<void> {
  const site = await serveSite();
  const browser = await chromium.launch({ executablePath: ensureChromium().binary, args: CHROMIUM_FLAGS });
  const open: Open = async (path) => {
    const page = await browser.newPage({ baseURL: site.url, viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(300_000);
    // tsx names functions through this helper, which the ones sent to the page would miss.
    await page.addInitScript("globalThis.__name = (named) => named");
    await page.goto(path);
    return page;
  };
  await job(open).finally(async () => {
    await browser.close();
    site.close();
  });
}

/** Waits until no widget is working. */
export async function settled(page: Page): Promise<void> {
  await page.locator(".frame").first().waitFor();
  await page.locator(".working").first().waitFor({ state: "detached" });
}

/** Milliseconds from adding an element to the end of all its work, or NaN if the page's script lacks it. */
export function timeElement(page: Page, tag: string, attributes: object): Promise<number> {
  return page.evaluate(
    async ([tag, attributes]) => {
      if (!customElements.get(tag)) return Number.NaN;
      const widget = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, String(value));
      let announced = false;
      widget.addEventListener("setjoin-result", () => {
        announced = true;
      });
      const start = performance.now();
      document.body.replaceChildren(widget);
      const find = (selector: string) => widget.shadowRoot?.querySelector(selector);
      while (!announced || find(".working")) {
        if (find(".error")) throw new Error(find(".error")?.textContent);
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
      return performance.now() - start;
    },
    [tag, attributes] as const,
  );
}
