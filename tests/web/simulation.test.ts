import { expect, test } from "vitest";
import { button, usePage } from "../support/page.ts";

const open = usePage();

test("moving a slider simulates and refits, and the truth is shown", async () => {
  const page = await open();
  await page.getByRole("button", { name: /^Simulation/ }).click();
  await page.locator("#figure-true-time svg").waitFor();
  await page.getByRole("slider", { name: "Time-series genes" }).fill("0");
  await page.getByText(/^0 of the top \d+ genes really follow time/).waitFor();
  await page.getByRole("slider", { name: "Cells" }).fill("150");
  await page.getByRole("slider", { name: "Genes", exact: true }).fill("50");
  await expect.poll(() => page.locator(".dataset").textContent()).toContain("150 cells × 50 genes");
  await button(page, "Compare ways of finding genes").click();
  await page.locator("#figure-precision-recall svg").waitFor();
});

test.each([
  ["Classifier", "calibration"],
  ["Compare methods", "hidden-time"],
])("%s runs on an example", async (name, figure) => {
  const page = await open("?example=guo");
  await page.locator(".findings").waitFor();
  await page.getByRole("radio", { name }).check();
  await button(page, "Run").click();
  await page.locator(`#figure-${figure} svg`).waitFor();
  expect(await page.getByLabel("Earlier runs").locator("option").count()).toBe(2);
});
