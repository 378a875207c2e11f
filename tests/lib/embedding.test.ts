import { mean, variance } from "d3-array";
import { expect, test } from "vitest";
import { outputFiles, present } from "../../lib/node/index.ts";
import { course, csv, file, range, sharedAnalysis } from "../support/data.ts";
import { anndataOf, CSR, TIMES } from "../support/formats.ts";

const analysis = sharedAnalysis();

async function embedded(embedding, files = course().files, options = { time: "time" }) {
  await analysis().load(files);
  const { result, steps } = await analysis().run({ method: "ordinal", options, steps: { embedding } });
  return { fit: result, ...steps };
}

test("PCA of the selected genes lays the cells out along time, with the variance that it claims", async () => {
  const { fit, embedding } = await embedded({ embedding: "pca", embedOn: "selected" });
  expect(embedding.genes).toBe(fit.genesSelected);
  expect(Math.abs(analysis().kendallTau(embedding.x, Float32Array.from(fit.cells.levels)))).toBeGreaterThan(0.8);
  expect(variance(embedding.x) / embedding.genes).toBeCloseTo(embedding.explained[0], 3);
});

test("UMAP puts cells beside others of their label, and takes any column or gene as colour", async () => {
  const { cells, files } = course({ trend: 3, genes: 8 });
  const { embedding } = await embedded({ colourBy: ["SAMPLE", "g7"] }, files);
  const { x, y, colourings } = embedding;
  const nearest = (cell) =>
    range(x.length).sort(
      (a, b) => Math.hypot(x[a] - x[cell], y[a] - y[cell]) - Math.hypot(x[b] - x[cell], y[b] - y[cell]),
    )[1];
  expect(mean(cells, ({ time }, cell) => Number(cells[nearest(cell)].time === time))).toBeGreaterThan(0.6);
  expect(Array.from(colourings[0].levels, (level) => colourings[0].names[level])).toEqual(
    cells.map(({ sample }) => sample),
  );
  expect(colourings[1].values).toEqual(Float32Array.from(cells, ({ values }) => values[7]));
});

test("a stored embedding is used as it is, and a missing one fails alone", async () => {
  const h5ad = await anndataOf({ X: CSR, obsm: { X_umap: TIMES.map((time, cell) => [time, cell]) } });
  expect([...(await embedded({ embedding: "stored" }, [file("x.h5ad", h5ad)], { time: "stage" })).embedding.x]).toEqual(
    TIMES,
  );
  const { fit, ...steps } = await embedded({ embedding: "stored" });
  expect(steps.failures.embedding.message).toBe("The file has no embedding.");
  expect(outputFiles(fit, { steps }).map(({ name }) => name)).toContain("cells.csv");
});

test("clusters of unlabelled cells become labels, to which the order check does not apply", async () => {
  const { table, cells } = course({ trend: 8, genes: 5 });
  const matrix = file("expression.csv", csv(table));
  await analysis().load([matrix]);
  const result = analysis().embed({ clusters: 6, embedding: "pca" });
  const found = [...result.cells.clusters];
  expect(found[0] === 0 ? found : found.map((cluster) => 5 - cluster)).toEqual(cells.map(({ time }) => time));

  await analysis().load([matrix, file("clusters.csv", outputFiles(result)[0].content())]);
  const fit = analysis().ordinal({ time: "celldial_cluster", order: ["c3", "c2", "c1"], exclude: ["c4", "c5", "c6"] });
  expect(fit.orderCheck).toMatchObject({ verdict: "not-applicable", p: Number.NaN });
  expect(present(fit).findings[0].headline).toBe("The order check does not apply.");
});
