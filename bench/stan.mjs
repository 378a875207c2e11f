import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import createCore from "../dist/core.mjs";
import { Analysis } from "../dist/node.js";
import { findProgram, root, stop } from "../scripts/support/process.mjs";
import { condaPrefix } from "../scripts/support/toolchain.mjs";
import { courseCells, coursePath, hasCourses, loadCourse, mean } from "./support/courses.mjs";
import { peerInR, report, SCRATCH, seconds } from "./support/measure.mjs";

if (!hasCourses || !findProgram("micromamba"))
  stop("The Stan benchmark needs micromamba and the courses in CELLDIAL_DATA.");
const prefix = condaPrefix(["cmdstan=2.39.0"]);
const program = join(SCRATCH, "dense-gp");
const inPrefix = (...command) =>
  execFileSync("micromamba", ["run", "-p", prefix, ...command], { cwd: SCRATCH, encoding: "utf8" });

function readExpression(name) {
  const lines = readFileSync(coursePath(name, "expression.csv"), "utf8").trim().split("\n").slice(1);
  return lines.map((line) => line.split(",").slice(1).map(Number));
}

/** The course in Stan's format, with celldial's own priors. */
function writeStanData(name, { priors, cells, posterior }) {
  const centred = readExpression(name).map((gene) => gene.map((value) => value - mean(gene)));
  const data = {
    cells: cells.ids.length,
    genes: centred.length,
    centred,
    captures: [...cells.levels],
    time_sd: posterior.modelOptions.timeDeviation,
    length_scale: posterior.modelOptions.kernel.lengthScale,
    signal_prior: Object.values(priors.logSignal),
    noise_prior: Object.values(priors.logNoise),
  };
  writeFileSync(join(SCRATCH, `${name}.json`), JSON.stringify(data));
  return data;
}

/** Two runs of different lengths, so that start-up cancels. */
async function stanGradientSeconds(name, { cells, genes }) {
  const timeOf = (count) => {
    const point = Array.from({ length: cells + 2 * genes }, (_, index) => Math.sin(index) / 2);
    writeFileSync(join(SCRATCH, "points.json"), JSON.stringify({ params_r: Array(count).fill(point) }));
    return seconds(() =>
      inPrefix(program, "log_prob", "unconstrained_params=points.json", "data", `file=${name}.json`),
    );
  };
  return ((await timeOf(12)) - (await timeOf(2))) / 10;
}

async function ownGradientSeconds(name, { posterior }) {
  const core = await createCore({ poolSize: 0 });
  const job = new core.Job(1, () => true);
  const values = readExpression(name);
  const text = `%%MatrixMarket matrix array real general\n${values.length} ${values[0].length}\n${values[0].flatMap((_, cell) => values.map((gene) => gene[cell])).join("\n")}`;
  const reader = new core.MatrixMarketReader();
  reader.reserve(text.length).set(Buffer.from(text));
  const plain = { transform: "none", referenceTotal: 0, ctCeiling: 0, cofactor: 1, residualClip: 1 };
  const expression = new core.Expression(reader.finish(job), [...values[0].keys()], values[0], [], plain);
  const model = new core.GpModel(
    expression,
    [...values.keys()],
    posterior.fitted,
    posterior.fitted,
    posterior.modelOptions,
    job,
  );
  core.repeatGradient(model, 1000);
  return (await seconds(() => core.repeatGradient(model, 10_000))) / 10_000;
}

cpSync(join(root, "bench/peers/dense-gp.stan"), `${program}.stan`, { preserveTimestamps: true });
inPrefix("make", "-s", "-C", join(prefix, "bin/cmdstan"), program);
const analysis = await Analysis.start({ threads: 1 });

console.log(`One gradient on guo, ${courseCells("guo").cell.length} cells`);
await loadCourse(analysis, "guo");
const guo = analysis.gp({ time: "time" });
const dense = await stanGradientSeconds("guo", writeStanData("guo", guo));
const own = await ownGradientSeconds("guo", guo);
report("Stan, dense", 1000 * dense, { unit: "ms" });
report("celldial in WebAssembly", 1000 * own, { unit: "ms" });
report("Stan ÷ celldial", dense / own, { atLeast: 2000 });

console.log("Sampling guo-35 with four chains");
await loadCourse(analysis, "guo-35");
const usedBefore = process.cpuUsage();
const sampled = analysis.gp({ time: "time", inference: "sample" });
const { user, system } = process.cpuUsage(usedBefore);
analysis.dispose();
writeStanData("guo-35", sampled);
const outputs = [1, 2, 3, 4].map((chain) => join(SCRATCH, `chain-${chain}.csv`));
const stanSeconds = outputs
  .map((output, chain) =>
    inPrefix(
      program,
      "sample",
      `id=${chain + 1}`,
      "random",
      "seed=1",
      "data",
      "file=guo-35.json",
      "output",
      `file=${output}`,
    ),
  )
  .reduce((sum, log) => sum + Number(/([\d.]+) seconds \(Total\)/.exec(log)[1]), 0);
const [stanRHat, stanEss] = peerInR("stan-convergence.R", ...outputs);
report("Stan", stanSeconds, { unit: "s" });
report("Stan's largest R-hat", stanRHat);
report("Stan's least ESS", stanEss);
report("celldial, CPU time", (user + system) / 1e6, { unit: "s" });
report("celldial's largest R-hat", Math.max(...sampled.sampling.rHat), { atMost: 1.01 });
report("celldial's least ESS", Math.min(...sampled.sampling.effectiveSize), { atLeast: 400 });
report("Stan ÷ celldial", stanSeconds / ((user + system) / 1e6), { atLeast: 40 });
