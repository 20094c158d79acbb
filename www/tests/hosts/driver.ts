import { Builder } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";
import firefox from "selenium-webdriver/firefox.js";
import { CHROMIUM_FLAGS, ensureChromium, ensureFirefox } from "../../../scripts/browsers.ts";

/** WebDriver reaches both browsers as they are installed, which Playwright cannot do for Firefox. */
export const browsers = {
  chromium() {
    const { binary, driver } = ensureChromium();
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const options = new chrome.Options()
      .setChromeBinaryPath(binary)
      .addArguments("--headless", ...CHROMIUM_FLAGS, ...asRoot);
    return new Builder()
      .forBrowser("chrome")
      .setChromeOptions(options)
      .setChromeService(new chrome.ServiceBuilder(driver))
      .build();
  },
  firefox() {
    const { binary, driver } = ensureFirefox();
    const options = new firefox.Options().setBinary(binary).addArguments("-headless");
    return new Builder()
      .forBrowser("firefox")
      .setFirefoxOptions(options)
      .setFirefoxService(new firefox.ServiceBuilder(driver))
      .build();
  },
};

/** What the first widget of the current frame says, once it has a verdict or an error. */
export function widgetText(driver) {
  const read = `const root = document.querySelector("setjoin-run")?.shadowRoot;
    return root?.querySelector(".verdict.good, .verdict.bad, .error") ? root.textContent.replace(/\\s+/g, " ") : ""`;
  return driver.wait(() => driver.executeScript(read), 60_000);
}
