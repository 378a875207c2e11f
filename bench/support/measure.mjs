import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { findProgram, root } from "../../scripts/support/process.mjs";

export const SCRATCH = join(root, "build/bench");
mkdirSync(SCRATCH, { recursive: true });

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function medianOf(runs, measure) {
  const values = [];
  while (values.length < runs) values.push(await measure());
  return median(values);
}

export const celldial = (...args) =>
  execFileSync(process.execPath, ["dist/cli.js", ...args.map(String), "--quiet"], { cwd: root, encoding: "utf8" });

/** A simulated 10x folder. */
export function simulated(cells, genes, labels = 7) {
  const folder = join(SCRATCH, `${cells}x${genes}x${labels}`);
  celldial("simulate", "--cells", cells, "--genes", genes, "--labels", labels, "--seed", 11, "--out", folder);
  return folder;
}

/** The words that an R script in bench/peers prints, on one thread; none if R is not installed. */
export function peerInR(script, ...args) {
  if (!findProgram("Rscript")) return console.log(`  skipped: ${script} needs R`) ?? [];
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return execFileSync("Rscript", [`bench/peers/${script}`, ...args], { cwd: root, env, encoding: "utf8" })
    .trim()
    .split(/\s+/);
}

/** Prints one figure. A target that is missed fails the run. */
export function report(name, value, { unit = "", atLeast = -Infinity, atMost = Infinity } = {}) {
  if (Number.isNaN(Number(value))) return;
  const met = value >= atLeast && value <= atMost;
  const bounds = [atLeast > -Infinity && `≥ ${atLeast}`, atMost < Infinity && `≤ ${atMost}`].filter(Boolean).join(", ");
  console.log(
    `  ${name.padEnd(62)} ${`${Number(Number(value).toPrecision(4))} ${unit}`.padEnd(12)} ${bounds && `${met ? "meets" : "MISSES"} ${bounds}`}`,
  );
  if (!met) process.exitCode = 1;
}
