import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { firefoxPrograms } from "../../scripts/support/browser.mjs";
import { serveSite } from "../../scripts/support/site.mjs";
import { launchFirefox } from "../support/firefox.ts";
import { filesNotStored } from "../support/offline.ts";
import { serveFolder } from "../support/static-host.ts";

const programs = firefoxPrograms();

async function open(host, query) {
  onTestFinished(host.stop);
  const firefox = await launchFirefox(programs);
  onTestFinished(firefox.close);
  await firefox.goto(host.url + query);
  return firefox;
}

async function expectResultsOnThreads(firefox) {
  await firefox.waitFor(".findings");
  await firefox.waitFor("figure svg");
  expect(await firefox.evaluate(() => document.querySelector(".findings").textContent)).toContain(
    "The data support this order.",
  );
  expect(await firefox.evaluate(() => crossOriginIsolated)).toBe(true);
}

test.skipIf(!programs)("in Firefox, chosen files become findings and plots", async () => {
  const firefox = await open(await serveSite(), "?threads=3");
  await firefox.giveFiles(["expression.csv.gz", "cells.csv"].map((name) => resolve("public/examples/guo", name)));
  await firefox.press("Run");
  await expectResultsOnThreads(firefox);
});

test.skipIf(!programs)("in Firefox, an example runs on threads from a host without headers, then offline", async () => {
  const host = await serveFolder("dist/site", "/lab");
  const firefox = await open(host, "?example=guo&threads=3");
  await expect.poll(() => firefox.evaluate(() => crossOriginIsolated)).toBe(true);
  await expectResultsOnThreads(firefox);
  await expect.poll(() => firefox.evaluate(filesNotStored)).toEqual([]);
  host.stop();
  await firefox.goto(`${host.url}?example=guo&threads=2`);
  await expectResultsOnThreads(firefox);
});
