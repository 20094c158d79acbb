import { readFile } from "node:fs/promises";
import { expect, settled } from "./fixtures.ts";

export function link(file, settings, element = "run") {
  return `${file}#${new URLSearchParams({ element, ...settings, v: 1 })}`;
}

export async function verdictIs(scope, headline) {
  await expect(scope.locator(".answer .headline")).toContainText(headline);
  await settled(scope);
  await expect(scope.locator(".verdict")).toHaveText("✓ The referee agrees");
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFile(await download.path(), "utf8");
}

export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator("h1").dispatchEvent("drop", { dataTransfer });
}
