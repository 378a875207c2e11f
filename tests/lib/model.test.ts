import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../../lib/node/index.ts";
import { course, csv, faultOf, file, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();
const largestGap = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

async function trained() {
  await analysis().load(course().files);
  return analysis().ordinal({ time: "time" });
}

async function project(model, table, options?) {
  await analysis().load([file("new.csv", csv(table))]);
  return analysis().project(model, options);
}

test.each([
  {},
  { preset: "paper", genes: "all" },
  { transform: "pearson" },
  { transform: "arcsinh" },
  { genes: "correlated" },
])("a saved model reproduces its training pseudotime, and names no cell: %j", (options) => {
  analysis().simulate({ cells: 300, genes: 600 });
  const { model, cells } = analysis().ordinal({ time: "time", ...options });
  const text = JSON.stringify(model);
  expect(text).not.toMatch(/cell\d/);
  expect(largestGap(analysis().project(text).cells.pseudotime, cells.pseudotime)).toBeLessThan(1e-4);
});

test("a handful of late cells are placed late, with the genes in any order", async () => {
  const { model } = await trained();
  const [header, ...genes] = course({ sizes: [[], [], [], [], [], [4]], seed: 2 }).table;
  const { cells } = await project(model, [header, ...genes.toReversed()]);
  expect(Math.min(...cells.predicted)).toBeGreaterThanOrEqual(4);
});

test("missing genes are reported, and refused when they carry most of the weight", async () => {
  const { model, genes } = await trained();
  const { table } = course({ seed: 2 });
  const total = genes.reduce((sum, { coefficient }) => sum + Math.abs(coefficient), 0);
  expect(
    await project(
      model,
      table.filter(([name]) => name !== genes[0].id),
    ),
  ).toMatchObject({
    missing: [genes[0].id],
    missingWeight: expect.closeTo(Math.abs(genes[0].coefficient) / total),
  });
  expect((await faultOf(() => project(model, table.toSpliced(1, 5)))).code).toBe("no-genes");
});

test("values of another kind are refused unless they are rescaled", async () => {
  const { model } = await trained();
  const counts = course({ seed: 2 }).table.map((row) =>
    row.map((value) => (typeof value === "number" ? Math.round(2 ** value) : value)),
  );
  expect((await faultOf(() => project(model, counts))).remedy.option).toBe("rescale");
  const { cells } = await project(model, counts, { rescale: true });
  expect([cells.predicted[0] <= 1, cells.predicted[179] >= 4]).toEqual([true, true]);
});

test("a damaged or newer model gets a clear message", async () => {
  const { model } = await trained();
  expect(() => analysis().project(JSON.stringify(model).slice(0, 99))).toThrow("cut short");
  expect(() => analysis().project({ ...model, formatVersion: 99 })).toThrow("newer celldial");
  expect(() => analysis().project({ ...model, coefficients: [1] })).toThrow("damaged");
});

test("an ordinal model saved in format 1 still opens and orders the example", async () => {
  await analysis().load(await openFiles("public/examples/guo"));
  const { cells, levels } = analysis().project(readFileSync("tests/fixtures/models/ordinal-1.json", "utf8"), {
    time: "stage",
  });
  expect(
    cells.given.filter((label, cell) => levels[cells.predicted[cell]].name === label).length / 428,
  ).toBeGreaterThan(0.85);
});
