import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomLcg } from "d3-random";
import { Analysis, openFiles } from "../dist/node.js";
import { medianOf, peerInR, report, SCRATCH, seconds, simulated } from "./support/measure.mjs";

const random = randomLcg(1);

function timeLoad(path, threads = 1) {
  return medianOf(3, async () => {
    const analysis = await Analysis.start({ threads });
    const taken = await seconds(async () => analysis.load(await openFiles(path)));
    analysis.dispose();
    return taken;
  });
}

/** 200 MB with genes in rows. */
function writeTable(name, cells, drawValue) {
  const path = join(SCRATCH, name);
  writeFileSync(path, `gene,${Array.from({ length: cells }, (_, cell) => `cell${cell}`)}\n`);
  for (let gene = 0; statSync(path).size < 200e6; gene++)
    appendFileSync(path, `gene${gene},${Array.from({ length: cells }, drawValue)}\n`);
  return path;
}

console.log("Reading 30 million entries, on one thread");
const folder = simulated(15_000, 5000);
const own = await timeLoad(folder);
const [readMM] = peerInR("read.R", join(folder, "matrix.mtx"));
report("entries", Number(readFileSync(join(folder, "matrix.mtx")).subarray(0, 99).toString().split(/\s/)[7]) / 1e6, {
  unit: "M",
});
report("Matrix Market", own, { unit: "s" });
report("Matrix Market, two threads", await timeLoad(folder, 2), { unit: "s" });
report("Matrix::readMM", readMM, { unit: "s" });
report("readMM ÷ celldial", readMM / own, { atLeast: 3 });

for (const [title, path] of [
  [
    "counts, 15% non-zero",
    writeTable("counts.csv", 5000, () => (random() < 0.15 ? Math.ceil(-3 * Math.log(1 - random())) : 0)),
  ],
  ["decimals, 60% non-zero", writeTable("decimals.csv", 2000, () => (random() < 0.6 ? (10 * random()).toFixed(4) : 0))],
]) {
  console.log(`Reading a 200 MB CSV of ${title}, on one thread`);
  const taken = await timeLoad(path);
  const fread = await medianOf(3, () => Number(peerInR("read.R", path)[0]));
  report("celldial", taken, { unit: "s" });
  report("data.table::fread", fread, { unit: "s" });
  report("fread ÷ celldial", fread / taken, { atLeast: 1 });
}
