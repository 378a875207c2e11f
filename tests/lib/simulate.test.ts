import { expect, test } from "vitest";
import { mean, spearman } from "../../bench/support/courses.mjs";
import { coverage } from "../../bench/support/gp-draw.mjs";
import { present } from "../../lib/node/index.ts";
import { course, filesOf, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();
const fit = () => analysis().ordinal({ time: "time" });

test.each([1, 2, 3])("the ordinal fit recovers a default simulation: seed %d", (seed) => {
  analysis().simulate({ seed });
  const result = fit();
  const real = result.genes.slice(0, 20).filter(({ id }) => result.profiles.get(id) === "time-series").length;
  expect(spearman(result.cells.pseudotime, result.trueTimes)).toBeGreaterThanOrEqual(0.9);
  expect(real).toBeGreaterThanOrEqual(14);
  expect(present(result).findings.at(-1).headline).toBe(`${real} of the top 20 genes really follow time.`);
});

test("transient genes rise and fall again", () => {
  analysis().simulate({ genes: 200, transientShare: 0.2 });
  const result = fit();
  const transient = [...result.profiles].filter(([, profile]) => profile === "transient");
  const along = { ...result, cells: { ...result.cells, pseudotime: result.trueTimes } };
  const humps = transient
    .map(([id]) => analysis().geneProfile(id, along).curve.values)
    .map((curve) => Number(Math.max(...curve) > 1.2 * Math.max(curve[0], curve.at(-1))));
  expect(transient.length).toBeGreaterThan(25);
  expect(mean(humps)).toBeGreaterThan(0.8);
});

test("batch genes alone fool the fit but not a hold-out of samples", () => {
  analysis().simulate({
    genes: 1000,
    labels: 4,
    replicates: 3,
    timeSeriesShare: 0,
    labelSpecificShare: 0,
    batchShare: 0.5,
  });
  expect(fit().heldOut.accuracy).toBeGreaterThan(0.8);
  expect(analysis().ordinal({ time: "time", sample: "sample" }).heldOut.accuracy).toBeLessThan(0.5);
});

test("draws from the Gaussian process are covered by its intervals", () => {
  analysis().simulate({ generator: "gp", cells: 600, genes: 30, labels: 6, timeSeriesShare: 1, labelSpecificShare: 0 });
  const { cells, trueTimes } = analysis().gp({ time: "time" });
  expect(coverage(cells, [...trueTimes])).toBeCloseTo(0.9, 1);
});

test("a simulation takes after its reference", () => {
  const flat = { cells: 1000, genes: 400, timeSeriesShare: 0, labelSpecificShare: 0 };
  const { sum } = analysis().simulate({ ...flat, seed: 5 });
  expect(analysis().simulate({ ...flat, reference: analysis().reference() }).sum / sum).toBeCloseTo(1, 1);
});

test.each([
  [{ timeSeriesShare: 0.7, batchShare: 0.3 }, "add up to more than 1"],
  [{ cells: 20, replicates: 3 }, "at least as many cells"],
  [{ cells: 2_000_000, genes: 100_000 }, "at most 2 billion"],
])("%j is impossible, and says why", (options, cause) => {
  expect(() => analysis().simulate(options)).toThrow(cause);
});

test("orderings are scored on held-out cells, beside a column of the user's", async () => {
  const { table, metadata } = course({ genes: 300, trend: 0 });
  await analysis().load(
    filesOf(
      table,
      metadata.map((row, index) => [...row, index === 0 ? "other" : index % 50 === 0 ? "NA" : -row[1]]),
    ),
  );
  const { orderings } = analysis().compare({ time: "time", columns: ["other"] });
  expect(orderings.map(({ name }) => name)).toEqual([
    "Ordinal",
    "Gaussian process",
    "Sparse linear",
    "First component",
    "Principal curve",
    "other",
  ]);
  expect(Math.max(...orderings.slice(0, 5).map(({ kendallTau }) => kendallTau.value))).toBeLessThan(0.2);
  expect(orderings[5]).toMatchObject({ kendallTau: { value: 1 }, hiddenTime: 1 });
});

test("every ordering finds a plain trend, within labels too", async () => {
  await analysis().load(course({ trend: 2, genes: 10 }).files);
  for (const { kendallTau, hiddenTime } of analysis().compare({ time: "time" }).orderings) {
    expect(kendallTau.lower).toBeGreaterThan(0.6);
    expect(hiddenTime).toBeGreaterThan(0.6);
  }
});

test("gene finding covers the paper's grid, and is precise where nearly every gene follows time", () => {
  const { scenarios, recalls } = analysis().compareGeneFinding({ cells: 150, genes: 100, seeds: 2, cellTypes: 2 });
  expect([scenarios.length, recalls]).toEqual([15, range(10).map((step) => (step + 1) / 100)]);
  expect(scenarios[0].curves.map(({ name }) => name)).toEqual(["Pooled", "One fit a type"]);
  expect(mean(scenarios.at(-1).curves[0].mean)).toBeGreaterThan(0.6);
});
