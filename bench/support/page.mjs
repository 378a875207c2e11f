import { existsSync, readFileSync } from "node:fs";
import { launchChromium } from "../../scripts/support/browser.mjs";
import { serveSite } from "../../scripts/support/site.mjs";
import { seconds } from "./measure.mjs";

/** Runs `work` on a fresh page in Chromium. Each of its helpers gives the seconds until the screen shows the outcome. */
export async function onPage(work, { threads = "" } = {}) {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  try {
    // A service worker would be storing the site during the timings.
    const page = await browser.newPage({ serviceWorkers: "block" });
    page.setDefaultTimeout(600_000);
    await page.goto(`${site.url}?threads=${threads}`, { waitUntil: "networkidle" });
    const until = async (selector, act) => {
      const taken = await seconds(async () => {
        await act();
        await page.waitForFunction((wanted) => document.querySelector(`${wanted}, [role=alert]`), selector);
      });
      for (const alert of await page.getByRole("alert").allTextContents()) throw new Error(alert);
      return taken;
    };
    const click = (name) => page.locator(`button:text-is("${name}")`).first().dispatchEvent("click");
    return await work({
      page,
      browser,
      until,
      click,
      load: (folder) => until(".levels", () => page.locator("input[webkitdirectory]").first().setInputFiles(folder)),
      press: (name, selector) => until(selector, () => click(name)),
    });
  } finally {
    await browser.close();
    site.stop();
  }
}

/** The most memory that the page's process has held, in megabytes. Only Linux tells. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const statuses = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const peaks = statuses.filter(existsSync).map((path) => /VmHWM:\s*(\d+)/.exec(readFileSync(path, "utf8"))[1]);
  return peaks.length > 0 ? (Math.max(...peaks) * 1024) / 1e6 : Number.NaN;
}

/** Opens a folder and presses Run. */
export const timeOnPage = (folder, options) =>
  onPage(
    async ({ load, press, browser }) => ({
      loading: await load(folder),
      fitting: await press("Run", "#figure-gene svg"),
      megabytes: await peakMemory(browser),
    }),
    options,
  );
