import { Analysis, openFiles, writeFiles } from "../dist/node.js";
import { report, SCRATCH, seconds } from "./support/measure.mjs";
import { timeOnPage } from "./support/page.mjs";

/** A new engine for each, so that its memory is this run's alone. */
async function measure(method, cells, genes) {
  const analysis = await Analysis.start();
  analysis.simulate({ cells, genes, labels: 7 });
  const taken = await seconds(() => analysis[method]({ time: "time" }));
  const { memoryBytes } = analysis;
  analysis.dispose();
  return { taken, memoryBytes };
}

for (const [method, genes] of [
  ["ordinal", 2000],
  ["gp", 100],
  ["classify", 2000],
]) {
  console.log(`${method}, ${genes} genes`);
  const [small, large] = [await measure(method, 10_000, genes), await measure(method, 100_000, genes)];
  report("10,000 cells", small.taken, { unit: "s" });
  report("100,000 cells", large.taken, { unit: "s" });
  report("memory at 100,000 cells", large.memoryBytes / 1e6, { unit: "MB" });
  report("growth in time", large.taken / small.taken, { atMost: 12 });
  report("growth in memory", large.memoryBytes / small.memoryBytes, { atMost: 12 });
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

const fresh = await Analysis.start();
report("library: reading", await seconds(async () => fresh.load(await openFiles(folder))), { unit: "s" });
report("library: fitting", await seconds(() => fresh.ordinal({ time: "time" })), { unit: "s" });
report("WebAssembly memory", fresh.memoryBytes / 1e6, { unit: "MB", atMost: 2500 });
fresh.dispose();
const { loading, fitting } = await timeOnPage(folder);
report("page: reading", loading, { unit: "s" });
report("page: from Run to plots", fitting, { unit: "s" });
