import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, ensureChromium } from "./scripts/browsers.ts";

export default defineConfig({
  testDir: "www/tests/e2e",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    launchOptions: { executablePath: ensureChromium().binary, args: CHROMIUM_FLAGS },
  },
});
