import { cross } from "d3-array";
import { expect, test } from "vitest";
import { LESSONS } from "../../web/lessons/link.ts";
import { sharedAnalysis } from "../support/data.ts";
import { accessibilityFaults, button, usePage } from "../support/page.ts";

const open = usePage();
const analysis = sharedAnalysis();

async function headlines(page) {
  await page.locator("[aria-busy=false] figure svg").first().waitFor();
  return page.locator(".findings strong").allTextContents();
}

/** The headlines at a lesson's start, and after each of its things to try. */
async function tryEverything(id) {
  const page = await open(`lessons.html?lesson=${id}`);
  const seen = [await headlines(page)];
  for (const trial of await page.getByRole("region", { name: "Things to try" }).getByRole("button").all()) {
    await trial.click();
    seen.push(await headlines(page));
  }
  return seen;
}

/** The numbers in each set of headlines, under these names. */
const named = (seen, ...names) =>
  seen.map((lines) => {
    const numbers = lines
      .join(" ")
      .replaceAll("−", "-")
      .match(/-?\d+(\.\d+)?/g);
    return Object.fromEntries(names.map((name, index) => [name, Number(numbers[index])]));
  });

test("pseudotime beats the labels when enough genes change, and only then", async () => {
  const [start, twoTimes, few, none] = named(await tryEverything("pseudotime"), "labels", "genes", "within");
  expect(start.genes).toBeGreaterThan(start.labels);
  expect(start.within).toBeGreaterThan(0.5);
  expect(twoTimes.genes).toBeGreaterThan(Math.max(0.8, twoTimes.labels + 0.2));
  expect(few.genes).toBeLessThan(few.labels);
  expect(Math.abs(none.within)).toBeLessThan(0.1);
});

test("a strong penalty keeps a few true genes, and a weak one fits noise", async () => {
  const [start, strong, weak] = named(await tryEverything("penalty"), "genes", "noise", "trained", "heldOut");
  expect(strong.genes).toBeOneOf([2, 3, 4, 5, 6]);
  expect(strong.noise).toBe(0);
  expect(weak.noise).toBeGreaterThan(weak.genes / 2);
  expect(weak.trained - start.trained).toBeGreaterThan(0.05);
  expect(Math.abs(weak.heldOut - start.heldOut)).toBeLessThan(0.03);
});

test("batches give high accuracy, but only a real trend passes the order check", async () => {
  const seen = await tryEverything("batches");
  const [start, trend, replicated] = named(seen, "accuracy");
  expect(Math.min(start.accuracy, trend.accuracy)).toBeGreaterThan(60);
  expect(replicated.accuracy).toBeLessThan(20);
  expect(seen.map(([, verdict]) => verdict)).toEqual([
    "These data cannot tell time from batch.",
    "The data support this order.",
    "These data cannot tell time from batch.",
    "Too few labels to check the order.",
  ]);
});

test("the true priors give honest intervals, and wrong ones cost what the lesson says", async () => {
  const [start, short, long, tight, loose] = named(await tryEverything("length-scale"), "error", "width", "covered");
  expect(start.covered).toBeGreaterThanOrEqual(80);
  expect(short.covered).toBeLessThan(start.covered - 5);
  expect(long.error).toBeLessThan(start.error * 1.25);
  expect(tight.width).toBeLessThan(start.width / 2);
  expect(tight.covered).toBeLessThan(50);
  expect(loose.error).toBeGreaterThan(start.error * 3);
});

test.each(LESSONS)("$id has something to draw with its sliders at any of their ends", async (lesson) => {
  const ends = Object.entries(lesson.sliders).map(([name, { stops }]) => [0, -1].map((end) => [name, stops.at(end)]));
  for (const corner of cross(...ends)) {
    const { findings, figures } = await lesson.run(analysis(), Object.fromEntries(corner));
    expect(JSON.stringify(findings)).not.toMatch(/NaN|undefined|Infinity/);
    expect(figures[0].draw(400).height).toBeGreaterThan(100);
  }
});

test("by keyboard, a slider redraws the figures, and the copied link brings them back", async () => {
  const page = await open("lessons.html?lesson=penalty", { permissions: ["clipboard-read", "clipboard-write"] });
  const tabTo = async (target) => {
    for (let presses = 0; presses < 12 && !(await target.evaluate((node) => node.matches(":focus"))); presses++)
      await page.keyboard.press("Tab");
  };
  const bars = () => page.locator("#figure-coefficients svg").textContent();
  const [before, barsBefore] = [await headlines(page), await bars()];
  await tabTo(page.getByRole("slider", { name: "Penalty" }));
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowLeft");
  const after = await headlines(page);
  expect(after).not.toEqual(before);
  expect(await bars()).not.toBe(barsBefore);
  await expect.poll(() => new URL(page.url()).search).toBe("?lesson=penalty&lambda=0.25&cells=200&seed=1");

  await tabTo(button(page, "Copy link"));
  await page.keyboard.press("Enter");
  await page.getByText("Copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(page.url());
  expect(await headlines(await open("", { host: link }))).toEqual(after);
});

test.each([
  [
    "lesson=batches&batch=1e999&changing=-4&labels=4.2&replicates=many&x=1",
    "batch=50&changing=0&labels=4&replicates=1",
  ],
  ["lesson=constructor&labels=", "lesson=pseudotime&labels=5&changing=30&seed=1"],
])("the link ?%s is put right", async (query, mended) => {
  const page = await open(`lessons.html?${query}`);
  await headlines(page);
  await expect.poll(() => page.url()).toContain(mended);
});

test("from a sub-path, a link keeps its settings over the reload for threads, and leads on to the app", async () => {
  const page = await open("lessons.html?lesson=length-scale&sd=0.1", { host: "plain" });
  await headlines(page);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await page.getByRole("slider", { name: "time prior" }).getAttribute("aria-valuetext")).toBe("0.1");
  await page.getByRole("link", { name: "Batches" }).click();
  await page.getByRole("heading", { name: "How batches fake a time trend" }).waitFor();
  await page.getByRole("link", { name: "Analyse your data" }).click();
  await page.locator("input[type=file]").first().waitFor({ state: "attached" });
});

test.each([
  ["light", 1280, 720],
  ["dark", 820, 1180],
])("in %s at %i × %i, axe finds nothing serious and nothing overflows", async (colorScheme, width, height) => {
  for (const { id } of LESSONS) {
    const page = await open(`lessons.html?lesson=${id}`, { colorScheme, viewport: { width, height } });
    await headlines(page);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    await page.close();
  }
});
