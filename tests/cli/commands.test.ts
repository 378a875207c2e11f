import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { celldial, readJson, readRows, readText } from "../support/command.ts";
import { course, csv, scratchFolder } from "../support/data.ts";

const folder = scratchFolder();
const [data, out] = [join(folder, "data"), join(folder, "out")];

beforeAll(() => {
  expect(celldial("simulate", "--cells", 300, "--genes", 600, "--labels", 5, "--seed", 2, "--out", data).status).toBe(
    0,
  );
  expect(celldial("ordinal", data, "--time", "time", "--out", out).status).toBe(0);
});

test("inspect --json counts what the file holds", () => {
  const counts = readText(data, "matrix.mtx")
    .trim()
    .split("\n")
    .slice(2)
    .map((line) => Number(line.split(" ")[2]));
  const sum = counts.reduce((total, count) => total + count);
  expect(JSON.parse(celldial("inspect", data, "--json").stdout)).toMatchObject({
    cells: 300,
    genes: 600,
    nonzeros: counts.length,
    sum,
  });
});

test("ordinal writes the files that scripts rely on", () => {
  const cells = readRows(out, "cells.csv");
  expect(cells.map(({ cell, label }) => [cell, label])).toEqual(
    readRows(data, "cells.csv").map(({ cell, time }) => [cell, time]),
  );
  expect(Object.keys(cells[0]).slice(0, 4)).toEqual(["cell", "label", "pseudotime", "predicted_label"]);
  const sizes = readRows(out, "genes.csv").map(({ coefficient }) => Math.abs(coefficient));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(readJson(out, "summary.json")).toMatchObject({
    seed: 1,
    options: { time: "time" },
    genes_selected: sizes.filter(Boolean).length,
    test_accuracy: expect.any(Number),
    kendall_tau: expect.any(Number),
    order_check: { verdict: "supported" },
  });
  expect(readdirSync(join(out, "figures"))).toHaveLength(6);
  expect(readText(out, "report.html")).toContain("The data support this order.");
});

test("gp writes intervals, and its sampler's diagnostics", () => {
  const sampled = join(folder, "sampled");
  celldial(
    "gp",
    data,
    "--time",
    "time",
    "--inference",
    "sample",
    "--cells-per-label",
    5,
    "--top-genes",
    8,
    "--draws",
    200,
    "--out",
    sampled,
  );
  const cells = readRows(sampled, "cells.csv");
  expect(cells.filter(({ lower, upper }) => Number(lower) < Number(upper))).toHaveLength(300);
  const rHats = cells.filter(({ rhat }) => rhat).map(({ rhat }) => Number(rhat));
  expect(rHats).toHaveLength(25);
  expect(readJson(sampled, "summary.json")).toMatchObject({
    max_rhat: expect.closeTo(Math.max(...rHats), 4),
    min_ess: expect.any(Number),
  });
});

test.each([
  [["classify", data, "--time", "time"], "cells.csv", /^cell,label,pseudotime,predicted_label/],
  [["compare", data, "--time", "time", "--columns", "true_time"], "methods.csv", /\ntrue_time,false/],
  [["compare-genes", "--cells", 100, "--genes", 50, "--seeds", 1], "precision.csv", /Random forest/],
  [
    ["simulate", "--reference", data, "--generator", "counts", "--replicates", 2],
    "cells.csv",
    /^cell,time,true_time,sample/,
  ],
  [["simulate", "--generator", "gp", "--cells", 20, "--genes", 5], "matrix.mtx", /real general\n5 20 100\n1 1 \d+\.\d/],
])("the other commands write their tables: %#", (args, name, content) => {
  const own = join(folder, "other");
  expect(celldial(...args, "--out", own).status).toBe(0);
  expect(readText(own, name)).toMatch(content);
});

test("project places cells with the saved model", () => {
  const placed = join(folder, "placed");
  const { stdout, stderr } = celldial(
    "project",
    join(out, "model.json"),
    data,
    "--out",
    placed,
    "--quiet",
    "--no-figures",
  );
  expect(stdout + stderr).toBe("");
  const predicted = (place) => readRows(place, "cells.csv").map((row) => row.predicted_label);
  expect(predicted(placed)).toEqual(predicted(out));
  expect(existsSync(join(placed, "figures"))).toBe(false);
});

test("a flag overrides the preset, and the preset the defaults", () => {
  const paper = join(folder, "paper");
  celldial(
    "ordinal",
    data,
    "--time",
    "time",
    "--preset",
    "paper",
    "--genes",
    "all",
    "--order",
    "5,4,3,2,1",
    "--out",
    paper,
  );
  expect(readJson(paper, "summary.json")).toMatchObject({
    labels: [..."54321"],
    options: { genes: "all", likelihood: "stacked", trainOnTest: false },
  });
});

test("results never overwrite an input", () => {
  const before = readText(data, "cells.csv");
  expect(celldial("ordinal", data, "--time", "time", "--out", data).stderr).toContain("would overwrite");
  expect(readText(data, "cells.csv")).toBe(before);
});

test("a results folder inside the input folder can be written again", () => {
  const inner = join(folder, "again");
  cpSync(data, inner, { recursive: true });
  const run = () => celldial("ordinal", inner, "--time", "time", "--out", join(inner, "results")).status;
  expect([run(), run()]).toEqual([0, 0]);
});

test("words need --order, and the message says so", () => {
  const { table, metadata } = course({ sizes: [[20], [20], [20]] });
  const [matrix, labels] = [join(folder, "x.csv"), join(folder, "labels.csv")];
  writeFileSync(matrix, csv(table));
  writeFileSync(labels, csv(metadata.map(([cell, time]) => [cell, ["young", "adult", "old"][time] ?? time])));
  const args = ["ordinal", matrix, "--metadata", labels, "--time", "time", "--out", join(folder, "words")];
  expect(celldial(...args).stderr).toMatch(/no order of their own.*--order/);
  expect(celldial(...args, "--order", "young,adult,old").status).toBe(0);
});

test.each([
  [["inspect", "no-such-file.csv"], "no-such-file.csv: There is no such file"],
  [["ordinal", data, "--out", out], "--time"],
  [["ordinal", data, "--out", out, "--time", "time", "--alpha", "2"], "--alpha"],
  [["ordinal", data, "--out", out, "--time", "time", "--threads", "0"], "--threads"],
  [["project", join(out, "summary.json"), data, "--out", out], "not a celldial model"],
  [["simulate", "--cells", 3, "--labels", 5, "--out", out], "at least as many cells"],
])("a mistake exits non-zero with one line: %#", (args, message) => {
  const { status, stderr } = celldial(...args, "--quiet");
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(message)]);
});
