import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Runs the built command line. */
export const celldial = (...args) =>
  spawnSync(process.execPath, ["dist/cli.js", ...args.map(String)], { encoding: "utf8" });

export const readText = (...path) => readFileSync(join(...path), "utf8");
export const readJson = (...path) => JSON.parse(readText(...path));

/** The rows of a table that has no quoted fields, as objects. */
export function readRows(...path) {
  const [header, ...rows] = readText(...path)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
