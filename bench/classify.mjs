import { execFileSync } from "node:child_process";
import { Analysis } from "../dist/node.js";
import { condaPrefix } from "../scripts/support/toolchain.mjs";
import { coursePath, hasCourses, loadCourse } from "./support/courses.mjs";
import { medianOf, peerInR, report, seconds, simulated } from "./support/measure.mjs";

const analysis = await Analysis.start({ threads: 1 });
const python = hasCourses && condaPrefix(["scikit-learn=1.9.1"]);

console.log("Classifying semrau, on one thread");
if (python) {
  const files = ["expression.csv", "cells.csv"].map((file) => coursePath("semrau", file));
  const svc = Number(execFileSync(`${python}/bin/python`, ["bench/peers/svc.py", ...files], { encoding: "utf8" }));
  const own = await medianOf(3, () =>
    loadCourse(analysis, "semrau").then(() => seconds(() => analysis.classify({ time: "time" }))),
  );
  report("scikit-learn's SVC", svc, { unit: "s" });
  report("celldial", own, { unit: "s" });
  report("SVC ÷ celldial", svc / own, { atLeast: 5 });
} else {
  console.log("  skipped: needs micromamba and CELLDIAL_DATA");
}

console.log("Simulating 10,000 cells × 2,000 genes, on one thread");
const [rnbinom] = peerInR("rnbinom.R", simulated(10_000, 2000, 10));
const own = await medianOf(3, () => seconds(() => analysis.simulate({ cells: 10_000, genes: 2000, seed: 11 })));
report("R's rnbinom", rnbinom, { unit: "s" });
report("celldial", own, { unit: "s" });
report("rnbinom ÷ celldial", rnbinom / own, { atLeast: 2 });
analysis.dispose();
