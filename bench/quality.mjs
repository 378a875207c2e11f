import { Analysis, fileFromBlob, openFiles } from "../dist/node.js";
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
} from "./support/courses.mjs";
import { twoGenotypes } from "./support/genotypes.mjs";
import { coverage, drawFromGp } from "./support/gp-draw.mjs";
import { peerInR, report, SCRATCH } from "./support/measure.mjs";

const analysis = await Analysis.start();
const time = "time";

async function overCourses(title, score, fit, atLeast) {
  console.log(title);
  const scores = [];
  for (const name of SIX_COURSES) {
    scores.push(await score(analysis, name, fit));
    report(name, scores.at(-1));
  }
  report("mean", mean(scores), { atLeast });
}

async function paperPreset() {
  console.log("acinar with --preset paper --genes all, over ten seeds");
  await loadCourse(analysis, "acinar");
  const fits = Array.from({ length: 10 }, (_, seed) =>
    analysis.ordinal({ time, preset: "paper", genes: "all", seed: seed + 1 }),
  );
  const leading = ({ genes }) => ["CLU", "ITM2A"].every((name) => genes.slice(0, 15).some(({ id }) => id === name));
  report("mean Kendall τ", mean(fits.map(({ kendallTau }) => kendallTau)), { atLeast: 0.85 });
  report("mean test accuracy", mean(fits.map(({ heldOut }) => heldOut.testAccuracy)), { atLeast: 0.71 });
  report("seeds with CLU and ITM2A in the top 15", fits.filter(leading).length, { atLeast: 7 });
}

async function projectionOfTraining() {
  console.log("Training cells projected on their own model");
  for (const name of SIX_COURSES) {
    await loadCourse(analysis, name);
    for (const method of ["ordinal", "classify", "gp"]) {
      const { model, cells } = analysis[method]({ time });
      const projected = analysis.project(JSON.stringify(model)).cells.pseudotime;
      const gap = Math.max(...projected.map((placed, cell) => Math.abs(placed - cells.pseudotime[cell])));
      if (method === "gp") report(`${name}, gp: Spearman`, spearman([...projected], [...cells.pseudotime]));
      else report(`${name}, ${method}: largest difference`, gap, { atMost: 0.01 });
    }
  }
}

async function delays() {
  console.log("Delays between conditions, over 200 simulations each");
  for (const [delay, replicates] of [
    [0, 2],
    [0, 3],
    [0.5, 3],
    [1, 3],
    [-1, 3],
  ]) {
    const found = [];
    for (let seed = 1; seed <= 200; seed++) {
      await analysis.load([fileFromBlob(new Blob([twoGenotypes({ delay, replicates, seed })]), "genotypes.csv")]);
      const steps = await analysis.followUp(analysis.ordinal({ time, sample: "sample" }), {
        delay: { condition: "genotype" },
      });
      found.push(steps.delay.delays[0]);
    }
    const share = (holds) => found.filter(holds).length / found.length;
    const name = `${delay} labels, ${replicates} replicates`;
    report(
      `${name}: reported`,
      share(({ p }) => p <= 0.05),
      delay === 0 ? { atMost: 0.08 } : { atLeast: 0.8 },
    );
    report(`${name}: mean estimate`, mean(found.map((own) => own.delay)), {
      atLeast: delay - 0.15,
      atMost: delay + 0.15,
    });
    report(
      `${name}: cover of the 95% interval`,
      share(({ lower, upper }) => lower <= delay && delay <= upper),
    );
  }
}

async function scranOverlap() {
  console.log("Variable genes against scran, on all of Trapnell et al. 2014");
  const theirs = new Set(peerInR("scran-genes.R", `${SCRATCH}/myoblasts.csv`));
  if (theirs.size === 0) return;
  await analysis.load(await openFiles(`${SCRATCH}/myoblasts.csv`));
  const ours = analysis.ordinal({ time: "hours", genes: "variable", minDetected: 0 }).genes.map(({ id }) => id);
  report(
    `shared ÷ all, of ${ours.length} and ${theirs.size}`,
    ours.filter((id) => theirs.has(id)).length / new Set([...ours, ...theirs]).size,
    { atLeast: 0.95 },
  );
}

async function intervals(inference, sizes) {
  console.log(`Cover of 90% intervals on data drawn from the model, ${inference}`);
  for (const [cells, runs] of sizes) {
    const shares = [];
    for (let seed = 1; seed <= runs; seed++) {
      const { files, times } = drawFromGp({ cells, genes: 20, seed });
      await analysis.load(files);
      shares.push(coverage(analysis.gp({ time, values: "log", inference, draws: 500 }).cells, times));
    }
    report(`${cells} cells, ${runs} data sets`, mean(shares), { atLeast: 0.85, atMost: 0.95 });
  }
}

function simulations() {
  for (const labels of [undefined, 7]) {
    console.log(`Ordinal fits to ten simulations with ${labels ?? "the default"} labels`);
    const fits = Array.from(
      { length: 10 },
      (_, seed) => analysis.simulate({ labels, seed: seed + 1 }) && analysis.ordinal({ time }),
    );
    const real = ({ genes, profiles }) =>
      genes.slice(0, 20).filter(({ id }) => profiles.get(id) === "time-series").length;
    report(
      "mean Spearman with true time",
      mean(fits.map((fit) => spearman(fit.cells.pseudotime, fit.trueTimes))),
      labels ? {} : { atLeast: 0.9 },
    );
    report("time-series genes in the top 20", mean(fits.map(real)), labels ? {} : { atLeast: 14 });
  }
}

if (hasCourses) {
  await paperPreset();
  await projectionOfTraining();
  await overCourses("Label accuracy, ordinal", labelAccuracy, () => analysis.ordinal({ time }), 0.703);
  await overCourses("Label accuracy, classifier", labelAccuracy, () => analysis.classify({ time }), 0.85);
  await overCourses("Hidden time, ordinal", hiddenTimeScore, () => analysis.ordinal({ time }));
  await overCourses("Hidden time, Gaussian process", hiddenTimeScore, () => analysis.gp({ time }), 0.85);
  await analysis.load(await openFiles(coursePath("windram")));
  report(
    "windram, Spearman with true time",
    spearman(analysis.gp({ time }).cells.pseudotime, courseCells("windram").true_time),
    { atLeast: 0.99 },
  );
} else {
  console.log("Skipped the published courses: set CELLDIAL_DATA.");
}
await scranOverlap();
await delays();
simulations();
await intervals("variational", [
  [60, 30],
  [300, 10],
  [2000, 5],
]);
await intervals("sample", [
  [60, 10],
  [300, 3],
]);
analysis.dispose();
