import { expect, test } from "vitest";
import { Analysis, outputFiles } from "../../lib/node/index.ts";
import { course, faultOf, filesOf, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();
const fit = async (files, options = {}) => {
  await analysis().load(files);
  return analysis().ordinal({ time: "time", ...options });
};

test.each(["proportional-odds", "stacked", "forward", "backward"])(
  "%s finds the genes that follow time, with their signs",
  async (likelihood) => {
    const { genes, heldOut } = await fit(course().files, { likelihood, smoothing: "none" });
    const signs = Object.fromEntries(genes.slice(0, 5).map(({ id, coefficient }) => [id, Math.sign(coefficient)]));
    expect(signs).toEqual({ g0: 1, g1: -1, g2: 1, g3: -1, g4: 1 });
    expect(heldOut.accuracy).toBeGreaterThan(0.6);
  },
);

test("unlabelled cells are scored, and empty ones flagged and not trained on", async () => {
  const { table, metadata, cells: truth } = course();
  for (const row of table.slice(1)) row[2] = 0;
  const { cells } = await fit(
    filesOf(
      table,
      metadata.filter((_, row) => row % 3 !== 1),
    ),
  );
  const unlabelled = range(180).filter((cell) => cell % 3 === 0);
  expect(unlabelled.map((cell) => cells.roles[cell])).toEqual(unlabelled.map(() => "unlabelled"));
  expect(unlabelled.filter((cell) => Math.abs(cells.predicted[cell] - truth[cell].time) <= 1).length).toBeGreaterThan(
    57,
  );
  expect([cells.empty[1], cells.roles[1], cells.given[1]]).toEqual([1, "unlabelled", "0"]);
});

test.each([{}, { genes: "correlated", smoothing: "none" }, { smoothing: "correlation" }])(
  "with no signal, held-out accuracy stays at chance: %j",
  async (options) => {
    const { heldOut } = await fit(course({ sizes: [[40], [40]], genes: 1500, trend: 0 }).files, {
      ...options,
      rule: "best",
    });
    expect(heldOut.accuracy).toBeLessThan(0.68);
  },
);

test("holding out whole samples exposes accuracy that is only batch", async () => {
  const { files, cells } = course({ sizes: Array(4).fill([15, 15, 15]), genes: 100, trend: 0, batch: 1 });
  expect((await fit(files)).heldOut.accuracy).toBeGreaterThan(0.9);
  const bySample = await fit(files, { sample: "sample" });
  expect(bySample.heldOut.accuracy).toBeLessThan(0.5);
  expect(new Set(cells.map(({ sample }, cell) => `${sample} ${bySample.cells.roles[cell]}`)).size).toBe(12);
});

test.each([
  ["two labels", [[20], [20]]],
  ["a label with one cell", [[25], [1], [25], [2]]],
  ["a dozen bulk samples", Array(4).fill([1, 1, 1])],
])("%s can be fitted", async (_, sizes) => {
  expect((await fit(course({ sizes, trend: 2.5 }).files, { sample: "sample" })).kendallTau).toBeGreaterThan(0.6);
});

test("the best penalty keeps more genes than the one-standard-error rule, and redoes only the refit", async () => {
  const sparse = await fit(course({ genes: 200 }).files);
  const best = analysis().ordinal({ time: "time", rule: "best" });
  const { mean, standardError } = best.path.crossEntropy;
  const limit = Math.min(...mean) + standardError[best.path.chosen];
  expect(sparse.path.chosen).toBe(mean.findIndex((score) => score <= limit));
  expect(best.genesSelected).toBeGreaterThan(sparse.genesSelected);
  expect(Object.keys(best.seconds)).toEqual(["refit", "results"]);
});

test("elastic net keeps more of a correlated group, and class error can choose the penalty", async () => {
  const lasso = await fit(course({ trend: 3, batch: 0.5 }).files, { score: "class-error", rule: "best" });
  expect(lasso.path.classError.mean[lasso.path.chosen]).toBe(Math.min(...lasso.path.classError.mean));
  const net = analysis().ordinal({ time: "time", alpha: 0.1 });
  expect(net.path.genesSelected[2]).toBeGreaterThan(lasso.path.genesSelected[2]);
});

test("one seed gives the same files on 1, 2 and 4 threads, and another seed does not", async () => {
  const outputs = [];
  for (const [threads, seed] of [
    [1, 7],
    [2, 7],
    [4, 7],
    [2, 8],
  ]) {
    const own = await Analysis.start({ threads });
    own.simulate({ cells: 700, genes: 2300 });
    const files = outputFiles(own.ordinal({ time: "time", seed }), { figures: false });
    outputs.push(
      files
        .filter(({ name }) => name !== "summary.json")
        .map((file) => file.content())
        .join(),
    );
    own.dispose();
  }
  expect(outputs.map((output) => output === outputs[0])).toEqual([true, true, true, false]);
});

test("Ct values are not guessed at, and once named give the fit of the expression that they stand for", async () => {
  const { table, metadata } = course();
  const undetected = table.map((row, gene) =>
    row.map((value, cell) => (gene && cell && (gene + cell) % 9 === 0 ? 0 : value)),
  );
  const cycles = undetected.map((row, gene) => row.map((value, cell) => (gene && cell ? 40 - value : value)));
  const expected = await fit(filesOf(undetected, metadata), { values: "log" });
  expect((await faultOf(() => fit(filesOf(cycles, metadata)))).remedy.option).toBe("values");
  const { genes } = await fit(filesOf(cycles, metadata), { values: "ct" });
  expect(genes[0]).toMatchObject({
    id: expected.genes[0].id,
    coefficient: expect.closeTo(expected.genes[0].coefficient, 2),
  });
});

test("size factors apply to counts from 500 genes up", () => {
  const sized = (genes) =>
    analysis().simulate({ cells: 100, genes }) && analysis().ordinal({ time: "time" }).sizeFactors;
  expect([sized(499), sized(500)]).toEqual([false, true]);
});

test("a gene list and a cell filter narrow the analysis", async () => {
  const result = await fit(course().files, {
    geneList: ["G0", "g9", "absent"],
    where: [{ column: "time", values: [0, 3, 5] }],
  });
  expect(result.genes.map(({ id }) => id)).toEqual(["g0", "g9"]);
  expect(result.cells.ids).toHaveLength(90);
  expect(result.notes.join()).toContain('"absent"');
});

test.each([
  [{ folds: 1 }, /"folds" is not valid/],
  [{ fold: 3 }, /Unknown option "fold"/],
  [{ time: "age" }, /no column "age".*"time", "sample"/],
  [{ minDetected: 1 }, /No gene is left: 30 are detected in at most 100%/],
  [{ transform: "pearson" }, /need counts/],
])("%j is refused with its cause", async (options, cause) => {
  expect((await faultOf(() => fit(course().files, options))).message).toMatch(cause);
});

test("a cancelled fit keeps the data", async () => {
  let cancelling = false;
  const own = await Analysis.start({ shouldCancel: () => cancelling });
  own.simulate({ cells: 2000, genes: 1000 });
  cancelling = true;
  expect((await faultOf(() => own.ordinal({ time: "time" }))).code).toBe("cancelled");
  cancelling = false;
  expect(own.ordinal({ time: "time" }).kendallTau).toBeGreaterThan(0.7);
  own.dispose();
});

test("repeated runs do not leak", () => {
  const memoryAfter = (runs) => {
    for (const seed of range(runs)) {
      analysis().simulate({ cells: 1500, genes: 1000, seed });
      analysis().ordinal({ time: "time", seed });
    }
    return analysis().memoryBytes;
  };
  const settled = memoryAfter(3);
  expect(memoryAfter(12)).toBeLessThan(1.25 * settled);
});
