import { mean } from "d3-array";
import { describe, expect, test } from "vitest";
import { outputFiles, presentStep } from "../../lib/node/index.ts";
import { course, file, range, sharedAnalysis, twoGenotypes } from "../support/data.ts";

const analysis = sharedAnalysis();
const load = (text) => analysis().load([file("genotypes.csv", text)]);

async function delayOf(design, options = { sample: "sample" }) {
  await load(twoGenotypes(design));
  const fit = analysis().ordinal({ time: "time", ...options });
  const steps = await analysis().followUp(fit, { delay: { condition: "genotype" } });
  return { ...steps.delay.delays[0], steps, headline: presentStep("delay", steps, fit).findings[0].headline };
}

async function repeated(count, design) {
  const found = [];
  for (const seed of range(count)) found.push(await delayOf({ ...design, seed: seed + 1 }));
  return found;
}

describe("is the mutant delayed?", () => {
  test("a simulated delay is recovered", async () => {
    const found = await repeated(20, { delay: 0.5 });
    expect(Math.abs(mean(found, ({ delay }) => delay) - 0.5)).toBeLessThan(0.1);
    expect(found.filter(({ lower, upper }) => lower < 0.5 && upper > 0.5).length).toBeGreaterThanOrEqual(17);
    expect(found.filter(({ headline }) => /^mut is .* behind wt/.test(headline)).length).toBeGreaterThanOrEqual(15);
  });

  // At a true rate of 5%, more than 7 of 60 has a chance of 1%.
  test.each([2, 3])("none is reported when there is none, with %i replicates", async (replicates) => {
    const found = await repeated(60, { replicates });
    expect(found.filter(({ headline }) => !headline.startsWith("No delay")).length).toBeLessThanOrEqual(7);
  });

  test("each sample is summarised once", async () => {
    const { samples } = (await delayOf({})).steps.delay;
    expect(new Set(samples.map(({ sample, cells }) => `${sample} ${cells}`))).toContain("mut3_2 20");
    expect(samples).toHaveLength(30);
  });

  test.each([
    ["one sample for each label", { replicates: 1 }, { sample: "sample" }],
    ["no sample column", {}, {}],
  ])("with %s there is no interval, and it says so", async (_, design, options) => {
    const { delay, lower, headline } = await delayOf({ ...design, delay: 1 }, options);
    expect([delay > 0.5, lower]).toEqual([true, Number.NaN]);
    expect(headline).toContain("Without replicates");
  });

  test("a control with no telling name is asked for", async () => {
    await load(twoGenotypes().replaceAll(",wt,", ",blue,"));
    const { steps } = await analysis().run({
      method: "ordinal",
      options: { time: "time" },
      steps: { delay: { condition: "genotype" } },
    });
    expect(steps.failures.delay.remedy).toEqual({ option: "control", choices: ["blue", "mut"] });
  });
});

describe("groups", () => {
  test("a fit on a subset scores the rest, and never sees their labels", async () => {
    const options = { time: "time", trainWhere: [{ column: "genotype", values: ["wt"] }] };
    await load(twoGenotypes());
    const { cells } = analysis().ordinal(options);
    expect(cells.roles.filter((role) => role === "unlabelled")).toHaveLength(300);
    expect(
      analysis().kendallTau(cells.pseudotime.slice(300), Float32Array.from(cells.given.slice(300))),
    ).toBeGreaterThan(0.7);
    await load(twoGenotypes().replace(/,\d(?=,mut)/g, ",1"));
    expect(analysis().ordinal(options).cells.pseudotime).toEqual(cells.pseudotime);
  });

  test("each group gets the fit of its own filter, even without some labels, and one that cannot says why", async () => {
    const lines = twoGenotypes()
      .split("\n")
      .filter((line) => !line.includes(",mut0_"));
    await load(lines.map((line) => (line.includes(",wt4_0") ? line.replace(",wt,", ",../odd,") : line)).join("\n"));
    const options = { time: "time", order: [0, 1, 2, 3, 4] };
    const { result, steps } = await analysis().run({
      method: "ordinal",
      options,
      steps: { groups: { by: "genotype" } },
    });
    const [wt, mut, odd] = steps.groups.groups;
    const alone = analysis().ordinal({ ...options, where: [{ column: "genotype", values: ["mut"] }] });
    expect(mut.result.cells.pseudotime).toEqual(alone.cells.pseudotime);
    expect(odd.failure.message).toContain("two labels or more");
    expect(steps.groups.comparison.sides[1].confusion.map((row) => row.length)).toEqual(
      Array(4).fill(wt.result.levels.length),
    );
    expect(outputFiles(result, { steps }).map(({ name }) => name)).toContain("groups/2-mut/cells.csv");
  });

  test("a fit agrees with itself, and is the opposite of its reverse", async () => {
    await analysis().load(course().files);
    const [forward, backward] = [range(6), range(6).reverse()].map((order) =>
      analysis().ordinal({ time: "time", order }),
    );
    expect(analysis().compareFits(forward, forward).sides[0].kendallTau).toBeCloseTo(1, 3);
    const { sides, coefficients } = analysis().compareFits(forward, backward);
    expect(sides[0].kendallTau).toBeLessThan(-0.9);
    expect(coefficients.filter(({ values: [a, b] }) => a * b > 0)).toEqual([]);
  });
});

describe("robustness", () => {
  async function tested(design, options = {}) {
    await analysis().load(course(design).files);
    const { result, steps } = await analysis().run({
      method: "ordinal",
      options: { time: "time", ...options },
      steps: { robustness: {} },
    });
    return {
      ...steps.robustness,
      headlines: presentStep("robustness", steps, result).findings.map(({ headline }) => headline),
    };
  }

  test("a real trend survives", async () => {
    const { headlines, samples, perturbed } = await tested(
      { sizes: Array(6).fill([20, 20]), batch: 0.1 },
      { sample: "sample" },
    );
    expect(headlines).toEqual(
      expect.arrayContaining([
        "4 of 4 inner labels land in place when left out.",
        "Shuffled orders fit worse than yours.",
      ]),
    );
    expect(samples.filter(({ inPlace }) => inPlace).length).toBeGreaterThanOrEqual(11);
    expect(Math.min(...perturbed.map(({ agreement }) => agreement))).toBeGreaterThan(0.7);
  });

  test("batches alone fit any order, and left-out labels do not find their place", async () => {
    const { headlines, labels } = await tested({ sizes: Array(8).fill([30]), trend: 0, batch: 1.5, genes: 200 });
    expect(headlines).toContain("A shuffled order fits about as well as yours.");
    expect(labels.filter(({ inPlace }) => inPlace).length).toBeLessThanOrEqual(4);
  });

  test("two labels are only perturbed", async () => {
    expect(await tested({ sizes: [[40], [40]] })).toMatchObject({ labels: [], shuffled: [], perturbed: { length: 3 } });
  });
});
