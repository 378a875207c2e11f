import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mean, spearman } from "../../bench/support/courses.mjs";
import { coverage, drawFromGp } from "../../bench/support/gp-draw.mjs";
import { Analysis, openFiles, present } from "../../lib/node/index.ts";
import { course, csv, faultOf, file, filesOf, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();
const BASE = { time: "time", values: "log" };

async function fitDrawn(design, options = {}) {
  const { files, times } = drawFromGp(design);
  await analysis().load(files);
  return { ...analysis().gp({ ...BASE, ...options }), times };
}

test.each([
  [{ cells: 60 }, {}, 20],
  [{ cells: 300 }, {}, 5],
  [{ cells: 2000 }, {}, 2],
  [{ cells: 300, genes: 100, signalToNoise: 5 }, {}, 5],
  [{ cells: 300, sizeSd: 1 }, { cellSizes: true }, 5],
  [{ cells: 60, genes: 12 }, { inference: "sample", draws: 300, chains: 2 }, 8],
])("90%% intervals cover 85-95%% of true times: %j %j", async (design, options, runs) => {
  const shares = [];
  for (const seed of range(runs)) {
    const { cells, times } = await fitDrawn({ ...design, seed }, options);
    shares.push(coverage(cells, times));
  }
  expect(mean(shares)).toBeGreaterThanOrEqual(0.85);
  expect(mean(shares)).toBeLessThanOrEqual(0.95);
});

test("cells left out of the fit, and new cells, are placed near their true times", async () => {
  const { cells, times, model } = await fitDrawn({ cells: 300 }, { cellsPerLabel: 20 });
  expect(spearman(cells.pseudotime, times)).toBeGreaterThan(0.98);
  const placed = analysis().project(JSON.stringify(model)).cells;
  expect(spearman(placed.pseudotime, times)).toBeGreaterThan(0.98);
  expect(coverage(placed, times)).toBeGreaterThan(0.7);
});

test("pseudotime comes back in the user's unit, on either time scale", async () => {
  const { table, metadata } = course({ trend: 2 });
  const hours = [0, 6, 12, 24, 48, 96];
  await analysis().load(
    filesOf(
      table,
      metadata.map(([cell, time]) => [cell, time in hours ? `${hours[time]}h` : time]),
    ),
  );
  for (const timeScale of ["rank", "real"]) {
    const result = analysis().gp({ time: "time", timeScale });
    expect(Math.abs(mean([...result.cells.pseudotime.subarray(120, 150)]) - 48)).toBeLessThan(10);
    expect(present(result).notes.join()).toMatch(/labelled 24h is expected between .* hours/);
  }
});

test.each(["variational", "sample"])("a periodic kernel follows a cycle: %s", async (inference) => {
  const phases = range(36).map((cell) => 0.5 + (cell + 0.5) / 12);
  const genes = range(8).map((gene) => [
    `g${gene}`,
    ...phases.map(
      (phase, cell) => 5 + 2 * Math.sin((2 * Math.PI * phase) / 3 + gene) + 0.3 * Math.sin(997 * cell * (gene + 1)),
    ),
  ]);
  await analysis().load([
    file(
      "x.csv",
      csv([["gene", ...range(36).map((cell) => `cell${cell}`)], ["time", ...phases.map(Math.round)], ...genes]),
    ),
  ]);
  const { cells, model } = analysis().gp({ ...BASE, period: 3, timeSd: 0.3, inference, draws: 100, chains: 2 });
  expect(spearman(cells.pseudotime, phases)).toBeGreaterThan(0.95);
  const at = (time) => model.curves.means[model.curves.times.findIndex((other) => other >= time)];
  expect(at(0.5)).toBeCloseTo(at(3.5), 0);
});

test("held-out genes confirm a real order, and not one fitted to noise", async () => {
  expect((await fitDrawn({ cells: 200 }, { heldOutGenes: 8 })).roughness).toMatchObject({ p: 0.002, genes: 8 });
  const confirmed = [];
  for (const seed of range(40)) {
    await analysis().load(course({ trend: 0, genes: 40, seed }).files);
    confirmed.push(Number(analysis().gp({ ...BASE, topGenes: 20, starts: 1, seed }).roughness.p <= 0.05));
  }
  expect(mean(confirmed)).toBeLessThan(0.15);
});

test("any gene has a profile whose band holds a flat truth, and genes that follow time rank first", async () => {
  await analysis().load(course().files);
  const result = analysis().gp({ ...BASE, topGenes: 10 });
  expect(
    result.genes
      .slice(0, 5)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(["g0", "g1", "g2", "g3", "g4"]);
  const unfitted = range(30)
    .map((gene) => `g${gene}`)
    .filter((name) => !result.genes.some(({ id }) => id === name));
  const held = unfitted
    .map((name) => analysis().geneProfile(name, result).curve)
    .flatMap(({ lower, upper }) => Array.from(lower, (low, at) => Number(low < 10 && 10 < upper[at])));
  expect(mean(held)).toBeGreaterThan(0.8);
});

test("chains that disagree are reported first, and more draws go on from the same ones", async () => {
  const options = { inference: "sample", chains: 2 };
  const short = await fitDrawn({ cells: 48, genes: 10 }, { ...options, draws: 100 });
  expect(present(short).findings[0]).toMatchObject({
    tone: "caution",
    headline: expect.stringMatching(/chains disagree about \d+ cell/),
  });
  const continued = analysis().gp({ ...BASE, ...options, draws: 200 });
  expect(continued.cells).toEqual((await fitDrawn({ cells: 48, genes: 10 }, { ...options, draws: 200 })).cells);
  expect(continued.sampling.bestPseudotime.every(Number.isFinite)).toBe(true);
});

test("one seed gives one result on any number of threads", async () => {
  const own = await Analysis.start({ threads: 1 });
  await own.load(drawFromGp({ cells: 60, genes: 10 }).files);
  for (const options of [{}, { inference: "sample", draws: 100, chains: 2 }]) {
    expect(own.gp({ ...BASE, ...options }).cells).toEqual((await fitDrawn({ cells: 60, genes: 10 }, options)).cells);
  }
  own.dispose();
});

test("any small design gives finite, ordered intervals", async () => {
  for (const seed of range(40)) {
    analysis().simulate({
      generator: seed % 17 < 3 ? "gp" : "counts",
      cells: 12 + 7 * seed,
      genes: 1 + ((seed * 5) % 17),
      labels: 2 + (seed % 5),
      seed,
    });
    const options = {
      cellSizes: seed % 2 === 0 && (seed * 5) % 17 > 1,
      timeSd: [0.05, 0.5, 3][seed % 3],
      lengthScale: [undefined, 0.2, 30, undefined][seed % 4],
      seed,
    };
    const { pseudotime, lower, upper } = analysis().gp({ time: "time", ...options }).cells;
    expect(
      pseudotime.every((time, cell) => Number.isFinite(time) && lower[cell] < upper[cell]),
      `seed ${seed}`,
    ).toBe(true);
  }
});

test.each([
  ["one time point", { sizes: [[30]] }, {}, /two labels or more/],
  ["one cell a label", { sizes: Array(6).fill([1]) }, {}, /Each label has one cell.*bins/],
  ["too many cells to sample", { sizes: Array(4).fill([900]) }, { inference: "sample" }, /too long.*variational/],
])("%s gets its cause and the way forward", async (_, design, options, message) => {
  await analysis().load(course(design).files);
  expect((await faultOf(() => analysis().gp({ ...BASE, ...options }))).message).toMatch(message);
});

test("a Gaussian-process model saved in format 1 still opens and orders the example", async () => {
  await analysis().load(await openFiles("public/examples/guo"));
  const { cells, levels } = analysis().project(readFileSync("tests/fixtures/models/gp-1.json", "utf8"), {
    time: "stage",
  });
  const steps = cells.given.map((label, cell) =>
    Math.abs(levels.findIndex(({ name }) => name === label) - cells.predicted[cell]),
  );
  expect(steps.filter((step) => step <= 1).length / 428).toBeGreaterThan(0.9);
});
