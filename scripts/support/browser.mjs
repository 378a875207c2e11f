import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findProgram, run } from "./process.mjs";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const findChromium = () =>
  process.env.CELLDIAL_CHROMIUM ??
  findProgram("chromium", "chromium-browser", "google-chrome") ??
  [MAC_CHROME, chromium.executablePath()].find(existsSync);

export function installChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && findProgram("apt-get")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core"], {
      ...process.env,
      DEBIAN_FRONTEND: "noninteractive",
    });
  } else {
    run("playwright-core", ["install", "chromium"]);
  }
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
