import { cpus } from "node:os";
import { stop } from "../scripts/support/process.mjs";

const SUITES = [
  "ordinal",
  "classify",
  "features",
  "interaction",
  "native",
  "quality",
  "reading",
  "scale",
  "stan",
  "umap",
];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["ordinal"];
if (!wanted.every((suite) => SUITES.includes(suite))) stop(`The benchmarks are: ${SUITES.join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const suite of wanted) await import(`./${suite}.mjs`);
