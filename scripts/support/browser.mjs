import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram, run } from "./process.mjs";
import { condaPrefix } from "./toolchain.mjs";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

const findChromium = () =>
  process.env.CELLDIAL_CHROMIUM ??
  findProgram("chromium", "chromium-browser", "google-chrome") ??
  [MAC_CHROME, chromium.executablePath()].find(existsSync);

/** Tells whether it could: that takes Debian's tools and root. */
function installFromDebian(program) {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return false;
  run("apt-get", ["update", "-qq"]);
  // Ubuntu has apt-get, but not these packages.
  if (!execFileSync("apt-cache", ["search", "--names-only", `^${program}$`], { encoding: "utf8" })) return false;
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", program, "fonts-dejavu-core"], {
    ...process.env,
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}

export function installChromium() {
  if (!findChromium() && !installFromDebian("chromium")) run("playwright-core", ["install", "chromium"]);
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });

const findFirefox = () =>
  process.env.CELLDIAL_FIREFOX ?? findProgram("firefox-esr", "firefox") ?? [MAC_FIREFOX].find(existsSync);

/** Firefox and its driver, which comes from conda-forge if need be; undefined without either. */
export function firefoxPrograms() {
  const binary = findFirefox();
  if (!binary) return undefined;
  const prefix = findProgram("geckodriver") ? undefined : condaPrefix(["geckodriver=0.37.1"]);
  const driver = prefix ? join(prefix, "bin/geckodriver") : findProgram("geckodriver");
  return driver && { binary, driver };
}

export function installFirefox() {
  if (!findFirefox()) installFromDebian("firefox-esr");
  if (!firefoxPrograms()) console.error("Skipping the Firefox tests: install Firefox and geckodriver to run them.");
}
