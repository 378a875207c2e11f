import { expect, test } from "vitest";
import { course, csv } from "../support/data.ts";
import { button, downloaded, drop, runFit, usePage } from "../support/page.ts";

const open = usePage();

async function openWithGp(design) {
  const { table, metadata } = course(design);
  const page = await open();
  await drop(page, { "expression.csv": csv(table), "cells.csv": csv(metadata) });
  await page.getByRole("radio", { name: "Gaussian process" }).check();
  return page;
}

test("the variational fit shows intervals, any cell's posterior, any gene, and the ordinal order beside it", async () => {
  const page = await openWithGp();
  await runFit(page);
  expect(String(await downloaded(page, "cells.csv"))).toMatch(/^cell,label,pseudotime,lower,upper/);
  await page.getByLabel("Cell ID").fill("c3_0_7");
  await page.getByRole("heading", { name: "Cell c3_0_7" }).waitFor();
  await page.getByLabel("Search any gene").fill("g20");
  await page.keyboard.press("Enter");
  await page.locator('#figure-gene [data-gene="g20"]').waitFor();
  await button(page, "Fit the ordinal model and compare").click();
  expect(await page.locator("#figure-orders figcaption").textContent()).toMatch(/between the two orders is 0\.[7-9]/);
});

test("sampling draws a live plot, says first that chains disagree, and can go on", async () => {
  const page = await openWithGp({ sizes: Array(5).fill([16]), genes: 15 });
  await page.getByText("Advanced").click();
  await page.getByLabel("Inference").selectOption("sample");
  await page.getByLabel("Draws").fill("100");
  await button(page, "Run").click();
  await page.locator("#figure-preview svg").waitFor();
  await page.locator("#figure-r-hat svg").waitFor();
  expect(await page.locator(".findings strong").first().textContent()).toMatch(/^The chains disagree/);
  await button(page, "Keep sampling, to 200 draws").click();
  await page.getByText("After 200 draws").waitFor();
});
