import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Analysis, openFiles, outputFiles, writeFiles } from "../dist/node.js";
import { root } from "../scripts/support/process.mjs";
import { drawCourse, FORMATS, writeCourse } from "./support/inputs.mjs";
import { celldial, medianOf, report, SCRATCH, seconds } from "./support/measure.mjs";
import { onPage } from "./support/page.mjs";

const INPUTS = {
  "500 × 5,000, sparse, 3 even labels": { cells: 500, genes: 5000, labels: 3, meanCount: 0.2 },
  "3,000 × 60, dense, 30 uneven labels": { cells: 3000, genes: 60, labels: 30, meanCount: 20, skew: 1.5 },
  "10,000 × 2,000, dense, 7 even labels": { cells: 10_000, genes: 2000, labels: 7, meanCount: 1 },
  "30,000 × 8,000, sparse, 3 uneven labels": { cells: 30_000, genes: 8000, labels: 3, meanCount: 0.1, skew: 2 },
};

// Of the whole runs that the page and the command line are compared on. The rest are timed once.
const REPEATS = 3;
const OUT = join(SCRATCH, "out");
const METHODS = {
  ordinal: ["Ordinal", "#figure-gene svg"],
  gp: ["Gaussian process", "#figure-cell svg"],
  classify: ["Classifier", "#figure-calibration svg"],
};
const PREPROCESSING = ["labels", "normalise", "genes", "neighbours", "smoothing"];

/** Each row: the step, its options and its flags. */
const STEPS = {
  "gene table": ["genes", { resamples: 0 }, ["--resamples", 0]],
  programmes: ["programmes", {}, ["--also", "programmes"]],
  enrichment: ["enrichment", {}, ["--also", "enrichment"]],
  PCA: ["embedding", { embedding: "pca" }, ["--embedding", "pca"]],
  UMAP: ["embedding", {}, ["--also", "embedding"]],
  resampling: ["genes", {}, ["--also", "genes"]],
  delay: ["delay", { condition: "genotype" }, ["--condition", "genotype"]],
  groups: ["groups", { by: "genotype" }, ["--by", "genotype"]],
  robustness: ["robustness", {}, ["--also", "robustness"]],
};

/** Real symbols, so that enrichment has work to do. */
const SYMBOLS = String(gunzipSync(readFileSync(join(root, "lib/gene-sets/human/ensembl.tsv.gz"))))
  .split("\n")
  .filter((_, index) => index % 2 === 0)
  .map((line) => line.split("\t")[0]);

/** The time of each call alone. */
async function throughLibrary(folders, shape) {
  const times = {};
  const analysis = await Analysis.start();
  const load = async (format) => analysis.load(await openFiles(folders[format]));
  for (const format of FORMATS) times[`read ${format}`] = await seconds(() => load(format));
  let fit;
  for (const method of ["classify", "gp", "ordinal"]) {
    await load("mtx");
    times[method] = await seconds(() => {
      fit = analysis[method]({ time: "time" });
    });
  }
  times["of that, preprocessing"] = PREPROCESSING.reduce((sum, step) => sum + fit.seconds[step], 0);
  times.export = await seconds(() => writeFiles(OUT, outputFiles(fit)));
  times.projection = await seconds(() => analysis.project(fit.model));
  for (const [name, [step, options]] of Object.entries(STEPS)) {
    const { seconds: taken, failures } = await analysis.followUp(fit, { [step]: options });
    if (failures[step]) throw new Error(failures[step].message);
    times[name] = taken[step];
  }
  times.simulation = await seconds(() =>
    analysis.simulate({ cells: shape.cells, genes: shape.genes, labels: shape.labels }),
  );
  analysis.dispose();
  return times;
}

/** The time of each whole command, from start-up to figures; for a step, its own share as summary.json tells it. */
async function throughCommand(folders, { cells, genes, labels }) {
  const times = {};
  const timed = (...args) => seconds(() => celldial(...args));
  for (const format of FORMATS) times[`read ${format}`] = await timed("inspect", folders[format]);
  const fitting = [folders.mtx, "--time", "time", "--out", OUT];
  for (const method of ["classify", "gp", "ordinal"])
    times[method] = await medianOf(REPEATS, () => timed(method, ...fitting));
  times.projection = await timed("project", join(OUT, "model.json"), folders.mtx, "--out", join(OUT, "placed"));
  for (const [name, [step, , flags]] of Object.entries(STEPS)) {
    celldial("ordinal", ...fitting, ...flags);
    times[name] = JSON.parse(readFileSync(join(OUT, "summary.json"), "utf8")).steps[step].seconds;
  }
  times.simulation = await timed(
    "simulate",
    "--cells",
    cells,
    "--genes",
    genes,
    "--labels",
    labels,
    "--out",
    join(SCRATCH, "simulated"),
  );
  return times;
}

async function stepsOnPage({ page, press, until, click }) {
  const gone = () => page.locator(".progress").waitFor({ state: "detached" });
  const times = {
    export: await seconds(() => Promise.all([page.waitForEvent("download"), click("Everything (.zip)")])),
  };
  // The page resamples small data at once, and large data when asked.
  const table = await press("Genes", ".gene-table");
  if (await page.locator('button:text-is("Resample")').count()) {
    times["gene table"] = table;
    times.resampling = await press("Resample", '.gene-table [title^="The share"]');
  } else times.resampling = table;
  times.enrichment = await press("Programmes", "#figure-heatmap svg");
  times.UMAP = await press("Embedding", "#figure-cells svg");
  await page.getByRole("combobox", { name: "Embedding" }).selectOption("pca");
  times.PCA = await press("Update", 'svg[aria-label^="PCA"]');
  await click("Robustness");
  times.robustness = await press("Test robustness", "#figure-refits svg");
  await click("Groups");
  await page.getByLabel("Condition column").selectOption("genotype");
  times.delay = await press("Measure the delay", "#figure-delay svg");
  await page.getByLabel("Group column").selectOption("genotype");
  times.groups = await press("Fit each", "#figure-projected-1 svg");
  await gone();
  await click("Data");
  const model = page.locator('input[aria-label="Apply a saved model"]');
  times.projection = await until("#figure-against-training svg", () => model.setInputFiles(join(OUT, "model.json")));
  return times;
}

/** From a click, or from choosing the files, until the screen shows the outcome. */
async function throughPage(folders) {
  const times = {};
  for (const format of FORMATS) times[`read ${format}`] = await onPage(({ load }) => load(folders[format]));
  const fitOn = async ({ page, load, press }, [name, sign]) => {
    const reading = await load(folders.mtx);
    await page.getByRole("radio", { name }).check();
    return reading + (await press("Run", sign));
  };
  for (const [method, controls] of Object.entries(METHODS))
    times[method] = await medianOf(REPEATS, () => onPage((tools) => fitOn(tools, controls)));
  await onPage(async (tools) => {
    await fitOn(tools, METHODS.ordinal);
    Object.assign(times, await stepsOnPage(tools));
  });
  return times;
}

const columns = [];
for (const [title, shape] of Object.entries(INPUTS)) {
  console.log(`${title} (cells × genes)`);
  const course = drawCourse(shape, SYMBOLS);
  const folders = {};
  for (const format of FORMATS) folders[format] = await writeCourse(course, format);
  const [library, command, page] = [
    await throughLibrary(folders, shape),
    await throughCommand(folders, shape),
    await throughPage(folders),
  ];
  columns.push([library, command, page]);
  for (const method of Object.keys(METHODS))
    report(`${method} from files to plots: page ÷ command line`, page[method] / command[method], { atMost: 1.2 });
  if (shape.cells !== 10_000) continue;
  for (const step of ["projection", "gene table", "programmes", "enrichment", "PCA", "export"])
    report(`${step} ÷ the ordinal fit`, library[step] / library.ordinal, { atMost: 1 });
  report("enrichment with the first reading of GO ÷ the ordinal fit", command.enrichment / library.ordinal, {
    atMost: 1,
  });
}

console.log(
  `\nSeconds: library / command line / page\n\n| | ${Object.keys(INPUTS).join(" | ")} |\n${"|---".repeat(columns.length + 1)}|`,
);
const shown = (taken) => (taken === undefined ? "–" : taken.toFixed(taken < 1 ? 2 : 1));
for (const feature of Object.keys(columns[0][0]))
  console.log(
    `| ${feature} | ${columns.map((doors) => doors.map((times) => shown(times[feature])).join(" / ")).join(" | ")} |`,
  );
