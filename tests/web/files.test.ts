import { join } from "node:path";
import { expect, test } from "vitest";
import { range, scratchFolder, transposed } from "../support/data.ts";
import {
  anndataOf,
  CELLS,
  COUNTS,
  CSR,
  GENES,
  METADATA,
  TIMES,
  tenX,
  workbookOf,
  writeAll,
  zipOf,
} from "../support/formats.ts";
import { button, downloaded, runFit, usePage } from "../support/page.ts";

const open = usePage();
const scratch = scratchFolder();

async function openWith(files) {
  const page = await open();
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
  return page;
}

test("an h5ad with a scaled X asks for another layer, and shows its embedding", async () => {
  const X = transposed(COUNTS).map((row) => row.map((count) => (count - 3) / 2.5));
  const page = await openWith({
    "x.h5ad": await anndataOf({
      X,
      layers: { counts: CSR },
      obsm: { X_umap: TIMES.map((time, cell) => [time, cell]) },
    }),
  });
  await button(page, "Run").click();
  await button(page, "Layer: counts").click();
  await page.getByText("all are whole numbers").waitFor();
  await runFit(page);
  await page.locator("#figure-embedding-pseudotime svg").waitFor();
});

test("a zip and a workbook open, and cells can be filtered beside their plots", async () => {
  const page = await openWith({ "run.zip": zipOf(tenX()), "labels.xlsx": workbookOf(METADATA) });
  await page.locator("#figure-cell-quality svg").waitFor();
  await page.getByLabel("Fewest counts").fill("30");
  await runFit(page);
  const kept = transposed(COUNTS).filter((counts) => counts.reduce((a, b) => a + b) >= 30).length;
  expect(kept).toBeLessThan(60);
  expect(JSON.parse(await downloaded(page, "summary.json")).cells).toBe(kept);
});

test("one folder for each sample gets its times from a sheet filled in on the page", async () => {
  const ofTime = (time) =>
    tenX(
      COUNTS.map((row) => row.filter((_, cell) => TIMES[cell] === time)),
      CELLS.slice(0, 12),
      GENES,
      `s${time}/`,
    );
  const page = await open();
  await page
    .locator("input[webkitdirectory]")
    .setInputFiles(writeAll(join(scratch, "experiment"), Object.assign({}, ...range(5).map(ofTime))));
  for (const time of range(5)) await page.getByLabel(`time of s${time}`).fill(`${time * 12}h`);
  await button(page, "Apply").click();
  await runFit(page);
  expect(JSON.parse(await downloaded(page, "summary.json")).labels).toEqual(["0h", "12h", "24h", "36h", "48h"]);
});
