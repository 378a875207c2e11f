import { median, medianOf, report, simulated } from "./support/measure.mjs";
import { onPage } from "./support/page.mjs";

const QUICK = { unit: "ms", atMost: 100 };

/** In the page: notes how long after each `type` of event the page last changed and was painted. */
function watchLatency(type) {
  window.latency = undefined;
  const listen = ({ timeStamp }) => {
    const note = () =>
      requestAnimationFrame(() =>
        setTimeout(() => {
          window.latency = performance.now() - timeStamp;
        }),
      );
    const observer = new MutationObserver(note);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    setTimeout(() => observer.disconnect(), 700);
  };
  addEventListener(type, listen, { once: true, capture: true });
}

async function latencyOf(page, type, act) {
  await page.evaluate(watchLatency, type);
  await act();
  await page.waitForTimeout(800);
  return page.evaluate(() => window.latency);
}

async function lassoAndHover(page, figure, name) {
  const plot = page.locator(`#figure-${figure} svg`);
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await plot.boundingBox();
  const moveTo = (across, down) => page.mouse.move(x + across * width, y + down * height, { steps: 4 });
  const hovers = [];
  for (const across of [0.3, 0.4, 0.5, 0.6, 0.7]) {
    for (const down of [0.3, 0.5, 0.7])
      hovers.push(await latencyOf(page, "pointermove", () => page.mouse.move(x + across * width, y + down * height)));
  }
  report(`hover, ${name}`, median(hovers.filter(Boolean)), QUICK);
  const lasso = async () => {
    await moveTo(0.2, 0.15);
    await page.mouse.down();
    for (const [across, down] of [
      [0.7, 0.15],
      [0.6 + 0.1 * Math.random(), 0.8],
      [0.2, 0.8],
    ])
      await moveTo(across, down);
    return latencyOf(page, "pointerup", () => page.mouse.up());
  };
  report(`lasso until all plots are repainted, ${name}`, await medianOf(5, lasso), QUICK);
  await page.getByRole("button", { name: "Clear" }).click();
}

/** The longest wait, over cancelling at several moments of the work that `start` begins. */
async function cancelling({ page }, name, moments, start) {
  const waits = [];
  for (const moment of moments) {
    await start();
    await page.waitForTimeout(moment * 1000);
    const wait = await page.evaluate(async () => {
      const cancel = document.querySelector(".progress button");
      if (!cancel) return undefined;
      const started = performance.now();
      cancel.click();
      while (document.querySelector(".progress")) await new Promise((resolve) => setTimeout(resolve, 5));
      return performance.now() - started;
    });
    if (wait === undefined) break;
    waits.push(wait);
  }
  report(`cancel while ${name}: longest of ${waits.length}`, Math.max(...waits), {
    unit: "ms",
    atLeast: 0,
    atMost: 500,
  });
}

console.log("The page with 100,000 cells × 2,000 genes");
const folder = simulated(100_000, 2000);
await onPage(async (tools) => {
  const { page, load, press, click } = tools;
  const choose = (name) => page.getByRole("radio", { name }).check();
  await cancelling(tools, "reading", [0.5, 2], () => page.locator("input[webkitdirectory]").setInputFiles(folder));
  await load(folder);
  for (const method of ["Gaussian process", "Classifier", "Compare methods", "Cluster the cells", "Ordinal"]) {
    await choose(method);
    await cancelling(tools, method, [0.3, 1, 1.5, 2.5], () => click("Run"));
  }

  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  });
  for (const method of ["Gaussian process", "Ordinal"]) {
    await choose(method);
    await click("Run");
    for (const state of ["attached", "detached"]) await page.locator(".progress").waitFor({ state });
    await page.waitForTimeout(2000);
    const longest = await page.evaluate(() => [window.longest, Object.assign(window, { longest: 0 })][0]);
    report(`longest task from Run to plots, ${method} (0 if under 50 ms)`, longest, { unit: "ms", atMost: 200 });
  }
  await lassoAndHover(page, "true-time", "nine plots");

  await cancelling(tools, "the gene table", [0.3], () => click("Genes"));
  await cancelling(tools, "resampling", [0.5, 2], () => page.locator("form.card [type=submit]").dispatchEvent("click"));
  await cancelling(tools, "programmes", [0.3], () => click("Programmes"));
  await click("Robustness");
  await cancelling(tools, "robustness", [0.5, 3], () => click("Test robustness"));
  await cancelling(tools, "PCA for UMAP", [0.5], () => click("Embedding"));
  await cancelling(tools, "UMAP", [2, 4, 6], () => click("Update"));
  await press("Update", "#figure-cells svg");
  await lassoAndHover(page, "cells", "embedding");
  for (const [name, index] of [
    ["label", 1],
    ["gene", 2],
    ["column", 3],
  ]) {
    const recolour = async () => {
      await page.getByLabel("Colour by", { exact: true }).selectOption({ index: 0 });
      await page.waitForTimeout(400);
      return latencyOf(page, "change", () => page.getByLabel("Colour by", { exact: true }).selectOption({ index }));
    };
    report(`recolouring by ${name}`, await medianOf(5, recolour), QUICK);
  }
});
