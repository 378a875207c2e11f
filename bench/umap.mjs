import { readFileSync, writeFileSync } from "node:fs";
import { Analysis, openFiles } from "../dist/node.js";
import { coreInputs } from "./support/core.mjs";
import { coursePath, hasCourses, mean, SIX_COURSES } from "./support/courses.mjs";
import { peerInR, report, SCRATCH, seconds } from "./support/measure.mjs";

const OPTIONS = { embedding: "umap", components: 30, umapNeighbours: 15, minDistance: 0.1, seed: 1 };
const MOST_SCORED_CELLS = 2500;

/** The nearest other cells by exhaustive search. `points` has a column for each dimension. */
function nearest(points, cells, cell) {
  const squares = new Float64Array(cells);
  for (let start = 0; start < points.length; start += cells) {
    for (let other = 0; other < cells; other++) squares[other] += (points[start + other] - points[start + cell]) ** 2;
  }
  squares[cell] = Infinity;
  const found = [];
  for (let other = 0; other < cells; other++) {
    if (found.length === OPTIONS.umapNeighbours && squares[other] >= squares[found.at(-1)]) continue;
    found.splice(found.findLastIndex((kept) => squares[kept] <= squares[other]) + 1, 0, other);
    found.length = Math.min(found.length, OPTIONS.umapNeighbours);
  }
  return found;
}

/** For each picture, the share of a cell's nearest in `points` that are its nearest there too. */
function neighboursKept(points, cells, pictures) {
  const step = Math.ceil(cells / MOST_SCORED_CELLS);
  const scored = Array.from({ length: Math.ceil(cells / step) }, (_, index) => index * step);
  const truth = scored.map((cell) => new Set(nearest(points, cells, cell)));
  return pictures.map((picture) =>
    mean(scored.map((cell, index) => mean(nearest(picture, cells, cell).map((other) => +truth[index].has(other))))),
  );
}

/** uwot is given our principal components, so our time includes finding them and its time does not. */
async function compare(analysis) {
  const { core, job, expression, genes, cells } = coreInputs(analysis);
  const { components, umapNeighbours, minDistance, seed } = OPTIONS;
  const points = core.componentScores(expression, genes, components, seed, job);
  let map;
  const own = await seconds(() => {
    map = core.embedCells(expression, genes, OPTIONS, job);
  });
  expression.delete();

  const [given, drawn] = ["components", "uwot"].map((name) => `${SCRATCH}/${name}.f32`);
  writeFileSync(given, points);
  const [uwot] = peerInR("uwot.R", given, drawn, cells, umapNeighbours, minDistance, analysis.threads, seed);
  const pictures = [Float32Array.from([...map.x, ...map.y])];
  if (uwot) pictures.push(new Float32Array(Uint8Array.from(readFileSync(drawn)).buffer));
  const [kept, keptByUwot] = neighboursKept(points, cells, pictures);
  return { own, uwot, kept, keptByUwot };
}

function reportKept(name, { kept, keptByUwot }) {
  report(`${name}: neighbours kept by uwot`, keptByUwot);
  report(`${name}: neighbours kept by celldial`, kept);
}

const analysis = await Analysis.start();
console.log(`UMAP of 20,000 simulated cells × 2,000 genes, on ${analysis.threads} threads`);
analysis.simulate({ cells: 20_000, genes: 2000, labels: 7, cellTypes: 4, typeSeriesShare: 0.2, transientShare: 0.1 });
const large = await compare(analysis);
report("uwot, from the components", large.uwot, { unit: "s" });
report("celldial, from the counts", large.own, { unit: "s" });
report("uwot ÷ celldial", large.uwot / large.own, { atLeast: 2 });
reportKept("simulated", large);
report("neighbours kept, celldial ÷ uwot", large.kept / large.keptByUwot, { atLeast: 1 });

console.log("UMAP of published courses");
if (hasCourses) {
  const ratios = [];
  for (const name of [...SIX_COURSES, "worm"]) {
    await analysis.load(await openFiles(coursePath(name, name === "worm" ? "" : "expression.csv")));
    const result = await compare(analysis);
    reportKept(name, result);
    ratios.push(result.kept / result.keptByUwot);
  }
  report("neighbours kept, mean of celldial ÷ uwot", mean(ratios), { atLeast: 1 });
} else {
  console.log("  skipped: needs CELLDIAL_DATA");
}
analysis.dispose();
