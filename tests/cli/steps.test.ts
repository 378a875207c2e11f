import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addFlags, givenFlags } from "../../cli/flags.ts";
import { flagWords, shellWord } from "../../lib/options/command.ts";
import { resolveOptions } from "../../lib/options/resolve.ts";
import { ordinalSchema } from "../../lib/options/schemas.ts";
import { celldial, readJson, readRows, readText } from "../support/command.ts";
import { scratchFolder, twoGenotypes } from "../support/data.ts";

const folder = scratchFolder();
const at = (...path) => join(folder, ...path);
writeFileSync(at("genotypes.csv"), twoGenotypes({ delay: 1 }));
const ordinal = (out, ...flags) =>
  celldial("ordinal", at("genotypes.csv"), "--time", "time", "--out", at(out), ...flags);

test("steps are asked for by name or by any of their flags, and one that fails leaves the rest", () => {
  const { status, stdout, stderr } = ordinal(
    "steps",
    "--sample",
    "sample",
    "--also",
    "genes,enrichment",
    "--programmes",
    3,
    "--condition",
    "genotype",
    "--by",
    "genotype",
  );
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringMatching(/mut is .* behind wt/),
    expect.stringMatching(/enrichment failed: .*--gene-sets/),
  ]);
  expect(Object.keys(readJson(at("steps", "summary.json")).steps)).toEqual([
    "genes",
    "programmes",
    "enrichment",
    "delay",
    "groups",
  ]);
  expect(new Set(readRows(at("steps", "programmes.csv")).map(({ programme }) => programme))).toEqual(
    new Set(["1", "2", "3"]),
  );
  expect(Object.keys(readRows(at("steps", "gene-trends.csv"))[0]).join()).toBe(
    "gene,coefficient,selection_frequency,kendall_tau,amplitude,peak_time,detected,correlated_genes",
  );
  expect(readRows(at("steps", "groups", "2-mut", "cells.csv"))).toHaveLength(300);
});

test.each([
  [["--also", "heatmaps"], "Choose from genes"],
  [["--with-data"], "needs --save"],
  [["--also", "delay"], "--condition"],
  [["--gene-sets", "nowhere.gmt"], "nowhere.gmt: There is no such file"],
])("%j is refused before anything is written", (flags, message) => {
  const { status, stderr } = ordinal("refused", ...flags);
  expect([status, stderr, existsSync(at("refused"))]).toEqual([1, expect.stringContaining(message), false]);
});

test("project plots new against training cells", () => {
  ordinal("trained", "--where", "genotype=wt");
  celldial("project", at("trained", "model.json"), at("genotypes.csv"), "--time", "time", "--out", at("placed"));
  expect(readText(at("placed", "figures", "against-training.svg"))).toMatch(/4, training cells.*4, new cells/s);
});

test("run replays a project to the same files, with the data in it, where they were, or given again", () => {
  mkdirSync(at("data"));
  writeFileSync(at("data", "own.csv"), twoGenotypes());
  const fit = (...flags) =>
    celldial(
      "ordinal",
      at("data"),
      "--time",
      "time",
      "--seed",
      4,
      "--also",
      "embedding",
      "--out",
      at("first"),
      ...flags,
    );
  fit("--save", at("light"));
  fit("--save", at("whole.celldial"), "--with-data");
  const replays = (...args) => {
    expect(celldial("run", ...args, "--threads", 1, "--out", at("again")).stdout).toContain(
      "are the same as the saved ones",
    );
    for (const name of ["cells.csv", "embedding.csv"])
      expect(readText(at("again", name))).toBe(readText(at("first", name)));
  };
  replays(at("light.celldial"));
  renameSync(at("data"), at("moved"));
  expect(celldial("run", at("light.celldial")).stderr).toContain('"own.csv" was not found');
  replays(at("light.celldial"), at("moved"));
  replays(at("whole.celldial"));
});

test("any options survive being spelled as flags and passed through a shell", () => {
  const name = fc.stringMatching(/^[-@$`'"*,;&<>()!#~ é\w]{1,6}$/).filter((text) => text === text.trim());
  const names = fc.array(name, { minLength: 1, maxLength: 3 });
  const given = fc.record(
    {
      time: name,
      order: names,
      merge: fc.array(names, { maxLength: 2 }),
      where: fc.array(fc.record({ column: name, values: names }), { maxLength: 2 }),
      preset: fc.constantFrom("default", "paper"),
      likelihood: fc.constantFrom("proportional-odds", "stacked"),
      ctCeiling: fc.integer({ min: -5, max: 40 }),
      trainOnTest: fc.boolean(),
    },
    { requiredKeys: ["time"] },
  );
  fc.assert(
    fc.property(given, (options) => {
      const settings = resolveOptions(ordinalSchema, options);
      const line = flagWords(ordinalSchema, settings).map(shellWord).join(" ");
      const words = execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })
        .slice(0, -1)
        .split("\n");
      const command = addFlags(new Command().exitOverride(), ordinalSchema).parse(words, { from: "user" });
      expect(resolveOptions(ordinalSchema, givenFlags(command))).toEqual(settings);
    }),
    { seed: 1, numRuns: 200 },
  );
});
