import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mean } from "../../bench/support/courses.mjs";
import { openFiles, present } from "../../lib/node/index.ts";
import { course, filesOf, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();

test("labels that no straight line separates are still told apart", async () => {
  const { table, metadata, cells } = course({ sizes: [[150], [150]], genes: 4, trend: 0 });
  for (const [cell, { time }] of cells.entries()) {
    table[1][cell + 1] += 5 * (cell % 2);
    table[2][cell + 1] += 5 * ((cell + time) % 2);
  }
  await analysis().load(filesOf(table, metadata));
  expect(analysis().classify({ time: "time" }).heldOut.accuracy).toBeGreaterThan(0.93);
});

test("probabilities are calibrated on cells that had no label", async () => {
  const { table, metadata, cells: truth } = course({ sizes: Array(4).fill([400]), trend: 0.5 });
  await analysis().load(
    filesOf(
      table,
      metadata.filter((_, row) => row % 2 === 0),
    ),
  );
  const { cells } = analysis().classify({ time: "time" });
  const blank = range(1600).filter((cell) => cell % 2 === 0);
  const right = mean(blank.map((cell) => Number(cells.predicted[cell] === truth[cell].time)));
  expect(right).toBeGreaterThan(0.45);
  expect(Math.abs(mean(blank.map((cell) => cells.probability[cell])) - right)).toBeLessThan(0.05);
});

test("whole samples are held out, and the order is checked", async () => {
  await analysis().load(course({ sizes: Array(4).fill([15, 15, 15]), trend: 0, batch: 1 }).files);
  const result = analysis().classify({ time: "time", sample: "sample" });
  expect(result.heldOut.accuracy).toBeLessThan(0.5);
  expect(present(result).findings[0].headline).toBe("These data cannot tell time from batch.");
});

test.each([50, 400])("a saved classifier of %d genes reproduces its fit, and no centre is a cell", (genes) => {
  analysis().simulate({ cells: 300, genes, labels: 4 });
  const { model, cells } = analysis().classify({ time: "time" });
  const placed = analysis().project(JSON.stringify(model)).cells;
  expect(Math.max(...placed.pseudotime.map((time, cell) => Math.abs(time - cells.pseudotime[cell])))).toBeLessThan(
    1e-3,
  );
  expect(model.centres.length / model.inputs).toBeLessThanOrEqual(50);
});

test("a classifier saved in format 1 still opens and labels the example", async () => {
  await analysis().load(await openFiles("public/examples/guo"));
  const { cells, levels } = analysis().project(readFileSync("tests/fixtures/models/classify-1.json", "utf8"), {
    time: "stage",
  });
  expect(
    cells.given.filter((label, cell) => levels[cells.predicted[cell]].name === label).length / 428,
  ).toBeGreaterThan(0.8);
});
