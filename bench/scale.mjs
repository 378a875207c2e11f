import { Analysis, openFiles, writeFiles } from "../dist/node.js";
import { report, SCRATCH, seconds, simulated } from "./support/measure.mjs";
import { timeOnPage } from "./support/page.mjs";

const LONGEST_CANCEL_WAIT = { unit: "ms", atMost: 200 };

/** An analysis, and a way to time its work and the longest stretch of that in which it never asks `shouldCancel`. */
async function watchedAnalysis() {
  let [asked, wait] = [0, 0];
  const shouldCancel = () => {
    const now = performance.now();
    [asked, wait] = [now, Math.max(wait, now - asked)];
    return false;
  };
  const watch = async (work) => {
    [asked, wait] = [performance.now(), 0];
    const taken = await seconds(work);
    shouldCancel();
    return { taken, wait };
  };
  return [await Analysis.start({ shouldCancel }), watch];
}

/** A new engine for each, so that its memory is this run's alone. */
async function measure(method, course) {
  const [analysis, watch] = await watchedAnalysis();
  analysis.simulate({ labels: 7, ...course });
  const timed = await watch(() => analysis[method]({ time: "time" }));
  const { memoryBytes } = analysis;
  analysis.dispose();
  return { ...timed, memoryBytes };
}

for (const [method, genes] of [
  ["ordinal", 2000],
  ["gp", 100],
  ["classify", 2000],
]) {
  console.log(`${method}, ${genes} genes`);
  const small = await measure(method, { cells: 10_000, genes });
  const large = await measure(method, { cells: 100_000, genes });
  report("10,000 cells", small.taken, { unit: "s" });
  report("100,000 cells", large.taken, { unit: "s" });
  report("memory at 100,000 cells", large.memoryBytes / 1e6, { unit: "MB" });
  report("growth in time", large.taken / small.taken, { atMost: 12 });
  report("growth in memory", large.memoryBytes / small.memoryBytes, { atMost: 12 });
  report("longest wait for cancel at 100,000 cells", large.wait, LONGEST_CANCEL_WAIT);
}

console.log("Ordinal, 40,000 cells × 2,000 genes");
report("fitting", (await measure("ordinal", { cells: 40_000, genes: 2000 })).taken, { unit: "s", atMost: 20 });
const midsize = await timeOnPage(simulated(40_000, 2000));
report("page: from files to plots", midsize.loading + midsize.fitting, { unit: "s", atMost: 20 });

for (const [genes, labels] of [
  [2000, 3],
  [2000, 30],
  [50, 7],
]) {
  console.log(`20,000 cells × ${genes} genes × ${labels} labels`);
  for (const method of ["ordinal", "gp", "classify"])
    report(method, (await measure(method, { cells: 20_000, genes, labels })).taken, { unit: "s" });
}

console.log("Ordinal, 100,000 cells × 20,000 genes, from files");
const folder = `${SCRATCH}/atlas`;
const analysis = await Analysis.start();
analysis.simulate({ genes: 3000 });
const { means, ...typical } = analysis.reference();
const { nonzeros } = analysis.simulate({
  cells: 100_000,
  genes: 20_000,
  reference: { ...typical, means: means.map((mean) => mean / 24) },
});
await writeFiles(folder, analysis.simulationFiles());
analysis.dispose();
report("non-zero values", nonzeros / 1e6, { unit: "M" });

const [fresh, watch] = await watchedAnalysis();
for (const [name, work] of Object.entries({
  reading: async () => fresh.load(await openFiles(folder)),
  fitting: () => fresh.ordinal({ time: "time" }),
})) {
  const { taken, wait } = await watch(work);
  report(`library: ${name}`, taken, { unit: "s" });
  report(`library: longest wait for cancel while ${name}`, wait, LONGEST_CANCEL_WAIT);
}
report("WebAssembly memory", fresh.memoryBytes / 1e6, { unit: "MB", atMost: 2500 });
fresh.dispose();
const { loading, fitting, megabytes } = await timeOnPage(folder);
report("page: reading", loading, { unit: "s" });
report("page: from Run to plots", fitting, { unit: "s" });
report("page: peak memory of its process", megabytes, { unit: "MB", atMost: 2500 });
