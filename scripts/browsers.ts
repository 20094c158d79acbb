/** Finds or installs the browsers that the tests and benchmarks drive. */
import { join } from "node:path";
import { attempt, cache, prependToPath, printed, which } from "./shell.ts";
import { fromConda } from "./toolchain.ts";

export interface Browser {
  binary: string;
  driver: string;
}

/** Keeps a test browser from calling home. */
export const CHROMIUM_FLAGS: string[] = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export function ensureChromium(): Browser {
  const find = (): Browser | undefined => pair(which("chromium", "google-chrome"), which("chromedriver"));
  const found = find() ?? (fromApt(["chromium", "chromium-driver"]) ? find() : undefined);
  return required("Chromium and chromedriver", found ?? pair(download("chrome"), download("chromedriver")));
}

export function ensureFirefox(): Browser {
  prependToPath(join(cache, "firefox", "bin"));
  const find = (): Browser | undefined => pair(firefoxBinary(), which("geckodriver"));
  const found = find() ?? (fromConda("firefox", ["firefox", "geckodriver"]) ? find() : undefined);
  if (found) return found;
  if (!which("geckodriver"))
    attempt("cargo", ["install", "geckodriver", "--locked", "--root", join(cache, "firefox")]);
  return required(
    "Firefox and geckodriver",
    pair(firefoxBinary() ?? download("firefox"), which("geckodriver")),
  );
}

/** conda-forge's `firefox` is a wrapper, and geckodriver needs the program itself. */
function firefoxBinary(): string | undefined {
  return which(join("FirefoxApp", "firefox"), "firefox");
}

function fromApt(packages: string[]): boolean {
  const isRoot = process.getuid?.() === 0;
  return (
    isRoot && attempt("apt-get", ["update", "-q"]) && attempt("apt-get", ["install", "-y", "-q", ...packages])
  );
}

/** The makers' own build, downloaded once into the cache. */
function download(program: string): string | undefined {
  const args = ["install", `${program}@stable`, "--path", join(cache, "browsers"), "--format", "{{path}}"];
  return printed("npx", ["--yes", "@puppeteer/browsers@2", ...args]) || undefined;
}

function pair(binary: string | undefined, driver: string | undefined): Browser | undefined {
  return binary && driver ? { binary, driver } : undefined;
}

function required(name: string, browser: Browser | undefined): Browser {
  if (!browser) throw new Error(`${name} could not be installed; put them on PATH and try again`);
  return browser;
}
