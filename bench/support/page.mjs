import { launchChromium } from "../../scripts/support/browser.mjs";
import { serveSite } from "../../scripts/support/site.mjs";
import { seconds } from "./measure.mjs";

/** Opens a folder on a fresh page in Chromium and presses Run. Both times end when the screen shows the outcome. */
export async function timeOnPage(folder, { method = "Ordinal", threads = "" } = {}) {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    await page.goto(`${site.url}?threads=${threads}`, { waitUntil: "networkidle" });
    const shown = (selector) => page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    const loading = await seconds(() =>
      page
        .locator("input[webkitdirectory]")
        .setInputFiles(folder)
        .then(() => shown(".levels")),
    );
    await page.getByRole("radio", { name: method }).check();
    const fitting = await seconds(() =>
      page
        .locator(".run")
        .dispatchEvent("click")
        .then(() => shown("#figure-gene svg")),
    );
    return { loading, fitting };
  } finally {
    await browser.close();
    site.stop();
  }
}
