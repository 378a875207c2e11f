import { expect, test } from "vitest";
import { course, csv } from "../support/data.ts";
import { button, downloaded, drop, headlines, runFit, usePage } from "../support/page.ts";

const open = usePage();
const { table, metadata } = course({ trend: 4, sizes: [[30], [30], [30], [], [], [30], [30], [30]] });

async function fitted() {
  const page = await open("", { viewport: { width: 1280, height: 1300 } });
  await drop(page, { "expression.csv": csv(table), "cells.csv": csv(metadata) });
  await runFit(page);
  return page;
}

/** Drags through points that are given as shares of a figure. */
async function dragOver(page, figure, points) {
  const { x, y, width, height } = await page.locator(`#figure-${figure} svg`).boundingBox();
  for (const [index, [across, down]] of points.entries()) {
    await page.mouse.move(x + across * width, y + down * height, { steps: 3 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** How many of a figure's pixels are in full colour, and a checksum of them all. */
const paintOf = (page, figure) =>
  page.locator(`#figure-${figure} canvas`).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return {
      lit: data.filter((alpha, at) => at % 4 === 3 && alpha > 180).length,
      sum: data.reduce((sum, value, at) => (sum + value * at) % 1e9, 0),
    };
  });

const rowsOf = (content) =>
  String(content)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
const selected = async (page) => rowsOf(await downloaded(page, "selection.csv")).flat();

test("a lasso takes the cells inside it, they light up everywhere, and they can become the subset", async () => {
  const page = await fitted();
  await button(page, "Embedding").click();
  await page.getByRole("combobox", { name: "Embedding" }).selectOption("pca");
  await button(page, "Update").click();
  await page.getByRole("img", { name: "PCA by pseudotime" }).waitFor();
  const before = await paintOf(page, "gene");
  await dragOver(page, "cells", [
    [0.52, 0.07],
    [0.999, 0.07],
    [0.999, 0.93],
    [0.52, 0.93],
  ]);
  const expected = rowsOf(await downloaded(page, "embedding.csv"))
    .filter(([, x]) => x > 0)
    .map(([cell]) => cell);
  expect([expected.length, await selected(page)]).toEqual([90, expected]);
  expect((await paintOf(page, "gene")).lit / before.lit).toBeLessThan(0.7);

  await button(page, "Fit").click();
  await button(page, "Fit only these").click();
  await page.getByText('Cells left out: 90 by "celldial_selection_1"').waitFor();
  expect(rowsOf(await downloaded(page, "cells.csv")).map(([cell]) => cell)).toEqual(expected);
});

test("a brush takes a stretch of pseudotime, and selections made by mouse or keyboard become labels", async () => {
  const page = await fitted();
  const byTime = rowsOf(await downloaded(page, "cells.csv"))
    .sort((a, b) => a[2] - b[2])
    .map(([cell]) => cell);
  await dragOver(page, "densities", [
    [0.12, 0.5],
    [0.4, 0.5],
  ]);
  const early = await selected(page);
  expect(early.toSorted()).toEqual(byTime.slice(0, Math.max(early.length, 30)).sort());
  await page.getByLabel("New label").fill("young");
  await button(page, "Label them").click();
  await page.locator(".levels").getByText("young").waitFor();

  await page.getByLabel("Lowest pseudotime").fill("0");
  await page.keyboard.press("Enter");
  await page.getByLabel("New label").fill("old");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator(".levels li span").allTextContents()).toEqual(["young", "old"]);
  await button(page, "Run").click();
  await page.getByText("The order check does not apply.").waitFor();
});

test("a gene clicked in one view is the gene of every view", async () => {
  const page = await fitted();
  await page.locator('#figure-coefficients [data-gene="g3"]').click();
  await page.locator('#figure-coefficients .current[data-gene="g3"]').waitFor();
  await button(page, "Genes").click();
  expect(await page.locator('.gene-table [aria-current="true"]').textContent()).toBe("g3");
  await button(page, "Programmes").click();
  await page.locator('#figure-heatmap .current[data-gene="g3"]').waitFor();
  await button(page, "Embedding").click();
  await page.getByRole("img", { name: "UMAP by g3" }).waitFor();
  await page.getByLabel("Colour by", { exact: true }).selectOption("sample");
  await page.getByRole("img", { name: "UMAP by sample" }).getByText("s5_0").waitFor();
});

test("the embedding zooms, pans by mouse and by keyboard, and comes back", async () => {
  const page = await fitted();
  await button(page, "Embedding").click();
  const picture = async () => (await paintOf(page, "cells")).sum;
  const seen = [await picture()];
  const changes = async () => {
    await expect.poll(async () => seen.includes(await picture())).toBe(false);
    seen.push(await picture());
  };
  await button(page, "Zoom in").click();
  await changes();
  await page.keyboard.press("ArrowLeft");
  await changes();
  await button(page, "Pan").click();
  await dragOver(page, "cells", [
    [0.6, 0.5],
    [0.2, 0.4],
  ]);
  await changes();
  expect(await page.getByRole("region", { name: "Selection" }).count()).toBe(0);
  await button(page, "Zoom out").click();
  await expect.poll(picture).toBe(seen[0]);
});

test("moving along the penalty path refits, and the earlier run is there to return to", async () => {
  const page = await open("?example=guo");
  await page.locator(".findings").waitFor();
  const genes = async () => Number.parseInt((await headlines(page))[2], 10) || 0;
  const first = await genes();
  await page.getByRole("slider", { name: "Penalty" }).focus();
  for (const _ of Array(12)) await page.keyboard.press("ArrowLeft");
  await expect.poll(genes).toBeLessThan(first / 2);
  await expect.poll(() => page.locator("#figure-coefficients [data-gene]").count()).toBeLessThan(first / 2);
  expect(await page.getByLabel("Earlier runs").locator("option").count()).toBe(2);
  await page.getByRole("status").waitFor({ state: "hidden" });
  await page.getByLabel("Earlier runs").selectOption({ index: 0 });
  await expect.poll(genes).toBe(first);
});
