import { appendFileSync, cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { randomLcg } from "d3-random";
import * as hdf5 from "h5wasm/node";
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

async function writeAnndata(cells, genes, perCell) {
  await hdf5.ready;
  const path = join(SCRATCH, "large.h5ad");
  const file = new hdf5.File(path, "w");
  for (const [name, length] of [
    ["obs", cells],
    ["var", genes],
  ]) {
    file
      .create_group(name)
      .create_dataset({ name: "_index", data: Array.from({ length }, (_, index) => `${name}${index}`) });
  }
  const matrix = file.create_group("X");
  matrix.create_attribute("encoding-type", "csr_matrix");
  matrix.create_attribute("shape", [cells, genes]);
  const step = Math.floor(genes / perCell);
  const parts = {
    data: new Float32Array(cells * perCell).map(() => Math.ceil(-2 * Math.log(1 - random()))),
    indices: new Int32Array(cells * perCell).map((_, entry) => (entry % perCell) * step + Math.floor(random() * step)),
    indptr: new Int32Array(cells + 1).map((_, cell) => cell * perCell),
  };
  for (const [name, data] of Object.entries(parts))
    matrix.create_dataset({ name, data, chunks: [Math.min(data.length, 1 << 16)], compression: "gzip" });
  file.close();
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
const packed = `${folder}-gzip`;
cpSync(folder, packed, { recursive: true });
writeFileSync(join(packed, "matrix.mtx"), gzipSync(readFileSync(join(folder, "matrix.mtx"))));
report("Matrix Market, gzipped", await timeLoad(packed), { unit: "s" });
report("h5ad, CSR with gzip", await timeLoad(await writeAnndata(15_000, 20_000, 2000)), { unit: "s" });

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
