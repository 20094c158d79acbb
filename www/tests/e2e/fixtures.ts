import { test as base, expect } from "@playwright/test";
import { serveSite } from "../../../scripts/serve.ts";

/** Serves the built site, and fails any test whose page throws or calls another origin. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const site = await serveSite();
    await use(site.url);
    site.close();
  },
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith("http") && url.origin !== new URL(baseURL).origin) faults.push(url.href);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

/** Waits until no widget is working. */
export async function settled(page) {
  await expect(page.locator(".frame").first()).toBeVisible();
  await expect(page.locator(".working")).toHaveCount(0, { timeout: 90_000 });
}
