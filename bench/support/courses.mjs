import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileFromBlob, openFiles } from "../../dist/node.js";
import { root } from "../../scripts/support/process.mjs";

/** Public time courses, one folder each with expression.csv and cells.csv. They are not part of the project. */
export const DATA = process.env.CELLDIAL_DATA ?? join(root, "../shared/data");
export const hasCourses = existsSync(join(DATA, "courses"));
export const SIX_COURSES = ["acinar", "chu", "guo", "kouno", "scgem", "semrau"];

export const coursePath = (name, file = "") => join(DATA, "courses", name, file);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The columns of a course's cells.csv, by name. */
export function courseCells(name) {
  const [header, ...rows] = readFileSync(coursePath(name, "cells.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return Object.fromEntries(header.map((column, index) => [column, rows.map((row) => row[index])]));
}

/** Loads a course with `labels` in place of its own times. */
export async function loadCourse(analysis, name, labels = courseCells(name).time) {
  const lines = courseCells(name).cell.map((cell, index) => `${cell},${labels[index]}\n`);
  const metadata = fileFromBlob(new Blob(["cell,time\n", ...lines]), "cells.csv");
  return analysis.load([...(await openFiles(coursePath(name, "expression.csv"))), metadata]);
}

/** Blanks every third cell's label, fits, and scores the blanked cells; over all three offsets. */
export async function labelAccuracy(analysis, name, fit) {
  const { time } = courseCells(name);
  let right = 0;
  for (const offset of [0, 1, 2]) {
    await loadCourse(
      analysis,
      name,
      time.map((label, cell) => (cell % 3 === offset ? "" : label)),
    );
    const { cells, levels } = fit();
    right += time.filter((label, cell) => cell % 3 === offset && levels[cells.predicted[cell]].name === label).length;
  }
  return right / time.length;
}

/** Merges time points in pairs, fits, and asks how often a cell of a pair's later point gets the later pseudotime. */
export async function hiddenTimeScore(analysis, name, fit) {
  const { time } = courseCells(name);
  const times = [...new Set(time)].sort((a, b) => a - b);
  const ranks = time.map((label) => times.indexOf(label));
  await loadCourse(
    analysis,
    name,
    ranks.map((rank) => rank >> 1),
  );
  const { pseudotime } = fit().cells;
  const areas = [];
  for (let rank = 0; rank + 1 < times.length; rank += 2) {
    const [earlier, later] = [rank, rank + 1].map((wanted) =>
      [...pseudotime].filter((_, cell) => ranks[cell] === wanted),
    );
    areas.push(mean(later.map((b) => mean(earlier.map((a) => (Math.sign(b - a) + 1) / 2)))));
  }
  return mean(areas);
}

/** For values without ties. */
export function spearman(a, b) {
  const [x, y] = [a, b].map((values) =>
    Array.from(values, (value) => values.filter((other) => Number(other) < Number(value)).length),
  );
  return 1 - (6 * x.reduce((sum, rank, index) => sum + (rank - y[index]) ** 2, 0)) / (x.length * (x.length ** 2 - 1));
}
