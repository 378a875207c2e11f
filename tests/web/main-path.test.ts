import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { celldial, readText } from "../support/command.ts";
import { course, csv, scratchFolder } from "../support/data.ts";
import { button, downloaded, drop, runFit, usePage } from "../support/page.ts";

const open = usePage();
const folder = scratchFolder();
const { table, metadata } = course();
const FILES = { "expression.csv": csv(table), "cells.csv": csv(metadata) };
const levelNames = (page) => page.locator(".levels li:not(.excluded) span").allTextContents();
const relabelled = (names) => csv(metadata.map(([cell, time]) => [cell, names[time] ?? time]));

test("dropped files become findings and six interactive plots", async () => {
  const page = await open();
  await drop(page, FILES);
  await page.getByText("180 of 180 cells matched cells.csv").waitFor();
  await runFit(page);
  expect(await page.locator(".findings strong").first().textContent()).toBe("The data support this order.");
  await expect.poll(() => page.locator("figure svg").count()).toBe(6);

  await page.locator("#figure-confusion [data-tip]").first().hover();
  expect(await page.getByRole("tooltip").textContent()).toMatch(/cells of 0 placed in 0/);
  const shownGene = () => page.locator("#figure-gene [data-gene]").textContent();
  await page.locator('#figure-coefficients [data-gene="g3"]').click();
  await expect.poll(shownGene).toBe("g3");
  await page.getByLabel("Search any gene").fill("G17");
  await page.keyboard.press("Enter");
  await expect.poll(shownGene).toBe("g17");
});

test.each([
  ["guo", "The data support this order."],
  ["myoblasts", "Too few labels to check the order."],
])("the example %s runs from its link", async (name, headline) => {
  const page = await open(`?example=${name}`);
  expect(await page.locator(".findings strong").first().textContent()).toBe(headline);
});

test("the page gives the command line's numbers, on threads and without cross-origin isolation", async () => {
  celldial("ordinal", "public/examples/myoblasts", "--time", "hours", "--out", folder);
  for (const host of ["own", "plain"]) {
    const page = await open("?threads=4", { host, serviceWorkers: "block" });
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(host === "own");
    await page.getByRole("button", { name: /Human myoblasts/ }).click();
    expect(String(await downloaded(page, "cells.csv"))).toBe(readText(folder, "cells.csv"));
  }
});

test("figures and tables download", async () => {
  const page = await open("?example=guo");
  const figure = (kind) => downloaded(page, `Download Labels over pseudotime as ${kind}`);
  expect(String(await figure("SVG"))).toMatch(/^<svg xmlns/);
  expect(String((await figure("PNG")).subarray(1, 4))).toBe("PNG");
  expect(
    String(await figure("CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(429);
  expect(Object.keys(unzipSync(await downloaded(page, "Everything (.zip)")))).toEqual(
    expect.arrayContaining(["model.json", "figures/confusion.svg"]),
  );
});

test("word labels wait for their order, and can be dragged, merged and excluded", async () => {
  const page = await open();
  await drop(page, { ...FILES, "cells.csv": relabelled(["egg", "larva", "pupa", "adult", "old", "dead"]) });
  await button(page, "Use this order").waitFor();
  expect(await button(page, "Run").isDisabled()).toBe(true);
  await page
    .locator(".levels li")
    .nth(0)
    .dragTo(page.locator(".levels li").nth(1), { sourcePosition: { x: 30, y: 10 } });
  await expect.poll(() => levelNames(page)).toEqual(["larva", "egg", "pupa", "adult", "old", "dead"]);
  await button(page, "Merge adult with the next").click();
  await button(page, "Exclude dead").click();
  await expect.poll(() => levelNames(page)).toEqual(["larva", "egg", "pupa", "adult+old"]);
  await runFit(page);
  expect(JSON.parse(await downloaded(page, "summary.json")).labels).toEqual(["larva", "egg", "pupa", "adult+old"]);
});

test("bins, the cell filter and advanced options reach the fit", async () => {
  const page = await open();
  await drop(page, FILES);
  await page.getByLabel("Keep cells by").selectOption("sample");
  await page.getByLabel("s5_0").uncheck();
  await page.getByLabel("Bins").selectOption("3");
  await page.getByText("Advanced").click();
  await page.getByLabel("Likelihood").selectOption("forward");
  await runFit(page);
  expect(JSON.parse(await downloaded(page, "summary.json"))).toMatchObject({
    cells: 150,
    options: { bins: 3, likelihood: "forward" },
  });
});

test("a bad file says why and keeps the result, and a question can be answered in place", async () => {
  const page = await open("?example=guo");
  await page.locator(".findings").waitFor();
  await drop(page, { ...FILES, "expression.csv": csv(table.with(3, table[3].with(2, "NA"))) });
  expect(await page.getByRole("alert").textContent()).toMatch(/expression.csv, line 4: Column 3/);
  expect(await page.locator(".findings").isVisible()).toBe(true);
  await button(page, "Missing: zero").click();
  await page.getByText("1 missing value counted as zero.").waitFor();
});

test("names stay text on the page, in figures and in the report", async () => {
  const page = await open();
  const hostile = "<img src=x>";
  await drop(page, {
    "expression.csv": csv(table).replace("g0", hostile),
    "cells.csv": relabelled([hostile, "b", "c", "d", "e", "f"]),
  });
  await button(page, "Use this order").click();
  await runFit(page);
  await page.locator("#figure-coefficients").getByText(hostile).waitFor();
  expect(await page.locator("main img, aside img").count()).toBe(0);
  expect(String(await downloaded(page, "report.html"))).not.toContain("<img");
  const svg = String(await downloaded(page, "Download Genes with most weight as SVG"));
  expect(
    await page.evaluate(
      (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.textContent,
      svg,
    ),
  ).toContain(hostile);
});

test.each(["own", "plain"])("cancel stops a long fit and keeps the data, on the %s host", async (host) => {
  const large = join(folder, "large");
  celldial("simulate", "--cells", 8000, "--genes", 1000, "--out", large);
  const page = await open("", { host, serviceWorkers: "block" });
  await page.locator("input[webkitdirectory]").setInputFiles(large);
  await page.getByText("Advanced").click();
  await page.getByLabel("Folds").fill("20");
  await button(page, "Run").click();
  await button(page, "Cancel").click();
  await page.getByRole("status").waitFor({ state: "hidden" });
  expect(await page.locator(".findings, [role=alert]").count()).toBe(0);
  await page.getByLabel("Folds").fill("3");
  await runFit(page);
});

test("no request leaves the origin or carries anything", async () => {
  const requests = [];
  const page = await open("", { before: (page) => page.context().on("request", (request) => requests.push(request)) });
  await drop(page, FILES);
  await runFit(page);
  const suspect = requests.filter(
    (request) => !request.url().startsWith(page.url()) || request.method() !== "GET" || request.url().includes("?"),
  );
  expect([requests.length > 3, suspect]).toEqual([true, []]);
});
