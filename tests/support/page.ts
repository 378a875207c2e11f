import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../../scripts/support/browser.mjs";
import { serveSite } from "../../scripts/support/site.mjs";
import { serveFolder } from "./static-host.ts";

/**
 * Opens the built page in Chromium, from `celldial serve` ("own"), a host without headers ("plain") or any URL. A test
 * fails if the page throws or breaks its content policy.
 */
export function usePage() {
  let browser;
  let hosts;
  const complaints = [];
  beforeAll(async () => {
    browser = await launchChromium();
    hosts = { own: await serveSite(), plain: await serveFolder("dist/site", "/lab") };
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    for (const host of Object.values(hosts)) host.stop();
  });
  return async (query = "", { host = "own", before = undefined, ...options } = {}) => {
    const page = await (await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options })).newPage();
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await before?.(page);
    await page.goto((hosts[host]?.url ?? host) + query);
    return page;
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Drops files, given by name and text, on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

export async function runFit(page) {
  await button(page, "Run").click();
  await page.locator(".findings").waitFor();
}

/** The serious and critical faults that axe finds on the page as it stands. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

export const headlines = (page) => page.locator(".findings strong").allTextContents();
