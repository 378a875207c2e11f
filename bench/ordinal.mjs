import { Analysis, openFiles } from "../dist/node.js";
import { celldial, medianOf, peerInR, report, SCRATCH, seconds, simulated } from "./support/measure.mjs";
import { timeOnPage } from "./support/page.mjs";

const folder = simulated(3000, 2000);
let memory = 0;

/** Each run has a new engine, so nothing is cached. */
async function timeInNode(threads) {
  const analysis = await Analysis.start({ threads });
  await analysis.load(await openFiles(folder));
  const taken = await seconds(() => analysis.ordinal({ time: "time" }));
  memory = Math.max(memory, analysis.memoryBytes);
  analysis.dispose();
  return taken;
}

console.log("Ordinal analysis of 3,000 cells × 2,000 genes × 7 labels");
const [glmnet] = peerInR("glmnet-paths.R", folder);
const one = await medianOf(7, () => timeInNode(1));
const two = await medianOf(7, () => timeInNode(2));
const page = await medianOf(3, async () => (await timeOnPage(folder, { threads: 2 })).fitting);
const command = await medianOf(3, () =>
  seconds(() => celldial("ordinal", folder, "--time", "time", "--threads", 2, "--out", `${SCRATCH}/out`)),
);

report("psupertime's six glmnet paths alone", glmnet, { unit: "s" });
report("library in Node, one thread", one, { unit: "s" });
report("library in Node, two threads", two, { unit: "s" });
report("page in Chromium, two threads, from Run to plots", page, { unit: "s" });
report("command line, two threads, from files to figures", command, { unit: "s" });
report("glmnet ÷ Node on one thread", glmnet / one, { atLeast: 20 });
report("glmnet ÷ Chromium", glmnet / page, { atLeast: 20 });
report("one thread ÷ two", one / two, { atLeast: 1.6 });
report("WebAssembly memory", memory / 1e6, { unit: "MB", atMost: 300 });
