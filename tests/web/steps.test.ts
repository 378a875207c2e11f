import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { course, csv, twoGenotypes } from "../support/data.ts";
import { button, downloaded, drop, headlines, runFit, usePage } from "../support/page.ts";

const open = usePage();
const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("the tutorial goes from the myoblasts to a heatmap and its enriched terms", async () => {
  const tutorial = readFileSync("docs/tutorial.md", "utf8").replaceAll(/\s+/g, " ");
  const page = await open();
  /** Each thing that is pressed or read here is named in the tutorial. */
  const told = (text) => {
    expect(tutorial).toContain(text);
    return text;
  };
  await page.getByRole("button", { name: told("Human myoblasts") }).click();
  await page.getByText(told("Too few labels to check the order")).waitFor();

  await button(page, told("Genes")).click();
  await page.getByLabel("Filter genes").fill(told("MYOG"));
  await button(page, "MYOG").click();
  await expect.poll(() => page.locator("#figure-gene [data-gene]").textContent()).toBe("MYOG");
  expect(await page.locator(".gene-table tbody td").first().textContent()).toBe("0");

  await button(page, told("Programmes")).click();
  await page.locator("#figure-heatmap svg").waitFor();
  const programmeOf = (term) =>
    page
      .getByRole("row")
      .filter({ has: page.getByRole("rowheader", { name: told(term), exact: true }) })
      .locator("td")
      .first()
      .textContent();
  expect(await programmeOf("muscle contraction")).toBe("5");
  expect(await programmeOf("chromosome organization")).toBe("2");
  expect(String(await downloaded(page, "Download Gene programmes over pseudotime as SVG"))).toContain(
    "Scaled expression",
  );
  expect(String(await downloaded(page, told("enrichment.csv")))).toMatch(/\n5,muscle contraction,GO:0006936,/);
  expect(String(await downloaded(page, told("report.html")))).toMatch(/muscle contraction.*Alexa A/s);
});

test("the gene table sorts, and a failed enrichment leaves the heatmap until a GMT file mends it", async () => {
  const { table, metadata } = course();
  const page = await open();
  await drop(page, { "expression.csv": csv(table), "cells.csv": csv(metadata) });
  await runFit(page);
  await button(page, "Genes").click();
  const leaders = async (count) =>
    (await page.locator(".gene-table tbody th").allTextContents()).slice(0, count).sort();
  await button(page, "τ").click();
  await expect.poll(() => leaders(3)).toEqual(["g0", "g2", "g4"]);
  await button(page, "τ").click();
  await expect.poll(() => leaders(2)).toEqual(["g1", "g3"]);

  await button(page, "Programmes").click();
  await expect.poll(() => headlines(page)).toEqual(["30 genes form 5 programmes.", "Enrichment failed."]);
  await page.locator("#figure-heatmap svg").waitFor();
  await drop(page, { "own.gmt": "Moving\t\tg0\tg1\tg2\tg3\tg4\n" });
  await page.getByText("5 of 30 genes matched the sets").waitFor();
});

test("conditions: a delay, a fit for each, two runs compared, and robustness", async () => {
  const page = await open();
  await drop(page, { "genotypes.csv": twoGenotypes({ delay: 1 }) });
  await page.getByLabel("Sample column").selectOption("sample");
  await runFit(page);
  await button(page, "Groups").click();
  await page.getByLabel("Condition column").selectOption("genotype");
  await button(page, "Measure the delay").click();
  await page.getByText(/^mut is .* behind wt/).waitFor();

  await page.getByLabel("Group column").selectOption("genotype");
  await button(page, "Fit each").click();
  await page.locator("#figure-paired-coefficients svg").waitFor();
  await button(page, "Open mut").click();
  expect(JSON.parse(await downloaded(page, "summary.json")).cells).toBe(300);

  await button(page, "Groups").click();
  await page.getByLabel("Other run").selectOption({ index: 1 });
  await button(page, "Compare").click();
  await page.getByRole("img", { name: "Cells of run 2 on the fit of run 1" }).waitFor();

  await button(page, "Robustness").click();
  await button(page, "Test robustness").click();
  await page.getByText("3 of 3 inner labels land in place").waitFor();
});

test("new cells are placed by a fit or by its saved model, and the first analysis waits", async () => {
  const page = await open();
  await drop(page, { "first.csv": twoGenotypes() });
  await runFit(page);
  const model = String(await downloaded(page, "model.json"));
  const { genes, coefficients } = JSON.parse(model);
  const lost = genes.ids[coefficients.findIndex(Boolean)];
  const later = twoGenotypes({ seed: 2 }).replace(`,${lost},`, ",renamed,");
  await page.locator('input[aria-label="Place new cells…"]').setInputFiles(upload("later.csv", later));
  await page.locator("#figure-against-training svg").waitFor();
  expect((await headlines(page))[1]).toMatch(/^1 gene of the model missing/);
  const placed = String(await downloaded(page, "cells.csv"));

  await button(page, "Data").click();
  await button(page, "Return to first.csv").click();
  await page.locator("#figure-coefficients svg").waitFor();
  await page.getByLabel("Search any gene").fill(lost);
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator("#figure-gene [data-gene]").textContent()).toBe(lost);

  const fresh = await open();
  await drop(fresh, { "model.json": model, "later.csv": later });
  expect(String(await downloaded(fresh, "cells.csv"))).toBe(placed);
});

test("cells without labels are clustered, and clusters clicked in order become the labels", async () => {
  const page = await open();
  await drop(page, {
    "expression.csv": csv(
      course({ trend: 3 }).table.map((row, index) =>
        index > 0 ? row : row.map((name, cell) => (cell > 0 ? `cell${cell}` : name)),
      ),
    ),
  });
  await page.getByRole("radio", { name: "Cluster the cells" }).check();
  await button(page, "Run").click();
  await page.locator('[data-cluster="2"]').click();
  await button(page, "c1").click();
  await button(page, "c5").click();
  await button(page, "Fit this order").click();
  await page.getByText("The order check does not apply.").waitFor();
  expect(JSON.parse(await downloaded(page, "summary.json")).labels).toEqual(["c3", "c1", "c5"]);
});

test("a fit that would not fit in memory offers a sample, and scores every cell", async () => {
  const page = await open("?memory=101.4");
  await drop(page, { "genotypes.csv": twoGenotypes() });
  await button(page, "Run").click();
  await page.getByRole("button", { name: /^Fit cells: \d+/ }).click();
  await page.getByText(/Fitted on \d+ of 600 cells/).waitFor();
});
