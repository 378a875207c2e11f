import { describe, expect, test } from "vitest";
import {
  courseCells,
  coursePath,
  hasCourses,
  hiddenTimeScore,
  labelAccuracy,
  loadCourse,
  mean,
  SIX_COURSES,
  spearman,
} from "../../bench/support/courses.mjs";
import { openFiles } from "../../lib/node/index.ts";
import { range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();

describe.skipIf(!hasCourses)("on published time courses (skipped without CELLDIAL_DATA)", () => {
  test("the paper preset reproduces psupertime on acinar cells", async () => {
    await loadCourse(analysis(), "acinar");
    const fits = range(10).map((seed) =>
      analysis().ordinal({ time: "time", preset: "paper", genes: "all", seed: seed + 1 }),
    );
    const leading = ({ genes }) => ["CLU", "ITM2A"].every((name) => genes.slice(0, 15).some(({ id }) => id === name));
    expect(mean(fits.map(({ kendallTau }) => kendallTau))).toBeGreaterThanOrEqual(0.85);
    expect(mean(fits.map(({ heldOut }) => heldOut.testAccuracy))).toBeGreaterThanOrEqual(0.71);
    expect(fits.filter(leading).length).toBeGreaterThanOrEqual(7);
  });

  test("mean label accuracy is at least psupertime's", async () => {
    const accuracies = [];
    for (const name of SIX_COURSES)
      accuracies.push(await labelAccuracy(analysis(), name, () => analysis().ordinal({ time: "time" })));
    expect(mean(accuracies)).toBeGreaterThanOrEqual(0.703);
  });

  test.each(
    Object.entries({
      acinar: "unsupported",
      guo: "supported",
      kouno: "supported",
      chu: "supported",
      semrau: "supported",
    }),
  )("the order of %s is %s", async (name, verdict) => {
    await loadCourse(analysis(), name);
    expect(analysis().ordinal({ time: "time" }).orderCheck.verdict).toBe(verdict);
  });

  test.each([
    ["guo", { cellSizes: true }, [0.1494840348, 0.7945867241, 1.9148026504, 0.9648596513, 1.228994392, 0.7745477362]],
    [
      "windram",
      { timeScale: "real", lengthScale: 18, topGenes: 150 },
      [0.0002827888, 0.0903156113, -0.163665814, 1.5499536489, -1.980447925, 0.833099371],
    ],
  ])("the hyperparameters of %s are DeLorean's", async (name, options, expected) => {
    await loadCourse(analysis(), name);
    const { priors } = analysis().gp({ time: "time", ...options });
    const found = [priors.cellSize, priors.logSignal, priors.logNoise].flatMap(({ mean, deviation }) => [
      mean,
      deviation,
    ]);
    expect(Math.max(...found.map((value, index) => Math.abs(value - expected[index])))).toBeLessThan(1e-6);
  });

  test("the classifier's mean label accuracy is at least 0.85", async () => {
    const accuracies = [];
    for (const name of SIX_COURSES)
      accuracies.push(await labelAccuracy(analysis(), name, () => analysis().classify({ time: "time" })));
    expect(mean(accuracies)).toBeGreaterThanOrEqual(0.85);
  });

  test("the Gaussian process recovers hidden time", async () => {
    const scores = [];
    for (const name of SIX_COURSES)
      scores.push(await hiddenTimeScore(analysis(), name, () => analysis().gp({ time: "time" })));
    expect(mean(scores)).toBeGreaterThanOrEqual(0.85);
    await loadCourse(analysis(), "windram");
    expect(
      spearman(analysis().gp({ time: "time" }).cells.pseudotime, courseCells("windram").true_time),
    ).toBeGreaterThanOrEqual(0.99);
  });

  test("the chains agree on guo-35", async () => {
    await loadCourse(analysis(), "guo-35");
    const { rHat, effectiveSize } = analysis().gp({ time: "time", inference: "sample" }).sampling;
    expect(Math.max(...rHat)).toBeLessThanOrEqual(1.01);
    expect(Math.min(...effectiveSize)).toBeGreaterThanOrEqual(400);
  });

  test("the Gaussian process stays finite on semrau's sparse counts, and its seeds agree", async () => {
    await loadCourse(analysis(), "semrau");
    const [first, second] = [1, 2].map((seed) => [...analysis().gp({ time: "time", seed }).cells.pseudotime]);
    expect(spearman(first, second)).toBeGreaterThan(0.98);
  });

  test("left out in turn, each of guo's inner stages lands between its neighbours", async () => {
    await loadCourse(analysis(), "guo");
    const { steps } = await analysis().run({ method: "ordinal", options: { time: "time" }, steps: { robustness: {} } });
    expect(steps.robustness.labels.slice(1, -1).map(({ inPlace }) => inPlace)).toEqual(Array(5).fill(true));
  });

  test("mcdavid's phases follow each other under the periodic kernel", async () => {
    await loadCourse(analysis(), "mcdavid");
    expect(analysis().gp({ time: "time", period: 3 }).kendallTau).toBeGreaterThan(0.5);
  });

  test("worm runs from its 10x folder, with its ranges in order", async () => {
    await analysis().load(await openFiles(coursePath("worm")));
    const { levels, heldOut } = analysis().ordinal({ time: "time_bin" });
    expect([levels[0].name, levels.at(-1).name]).toEqual(["210-270", "> 650"]);
    expect(heldOut.kendallTau).toBeGreaterThan(0.75);
  });

  test("a549 holds out whole wells", async () => {
    await analysis().load(await openFiles(coursePath("a549")));
    const { roles } = analysis().ordinal({ time: "dose", sample: "well" }).cells;
    const { well } = courseCells("a549");
    expect(roles).toContain("test");
    expect(new Set(well.map((name, cell) => `${name} ${roles[cell]}`)).size).toBe(new Set(well).size);
  });
});
