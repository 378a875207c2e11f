import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { wrongIncludes } from "../../scripts/support/includes.mjs";
import { scratchFolder } from "../support/data.ts";

const scratch = scratchFolder();

function projectWith(file, text) {
  const project = mkdtempSync(join(scratch, "project-"));
  mkdirSync(dirname(join(project, file)), { recursive: true });
  writeFileSync(join(project, file), text);
  cpSync("biome.json", join(project, "biome.json"));
  return project;
}

test.each([
  ["web/state/a.ts", "../../lib/text.ts", true],
  ["cli/a.ts", "node:fs", true],
  ["lib/node/a.ts", "node:fs", true],
  ["lib/a.ts", "../wasm/index.ts", true],
  ["web/state/a.ts", "../../cli/flags.ts", false],
  ["web/a.ts", "../wasm/index.ts", false],
  ["web/a.ts", "../lib/node/index.ts", false],
  ["web/a.ts", "node:fs", false],
  ["cli/a.ts", "../web/state/data.ts", false],
  ["lib/input/a.ts", "../../web/state/data.ts", false],
  ["lib/a.ts", "./node/files.ts", false],
  ["lib/a.ts", "node:fs", false],
  ["lib/node/a.ts", "../../cli/flags.ts", false],
  ["wasm/a.ts", "../lib/errors.ts", false],
])("the linter lets %s import %s: %s", (file, target, allowed) => {
  for (const text of [`import { a } from "${target}";\na();`, `await import("${target}");`]) {
    const { status, stderr } = spawnSync(resolve("node_modules/.bin/biome"), ["lint", "--vcs-enabled=false", file], {
      cwd: projectWith(file, text),
      encoding: "utf8",
    });
    expect([status, /noRestrictedImports|noNodejsModules/.test(stderr)]).toEqual(allowed ? [0, false] : [1, true]);
  }
});

test.each([
  ["gp/a.cpp", '"gp/model.hpp"', true],
  ["ordinal/a.cpp", '"validate/split.hpp"', true],
  ["gp/a.cpp", '"ordinal/solver.hpp"', false],
  ["compare/a.hpp", '"../classify/forest.hpp"', false],
  ["embed/a.hpp", "<simulate/reference.hpp>", false],
  ["base/a.cpp", '"../../wasm/conversions.hpp"', false],
  ["base/a.cpp", "<emscripten/val.h>", false],
])("the linter lets core/%s include %s: %s", (file, header, allowed) => {
  const project = projectWith(`core/${file}`, `#include <vector>\n#include ${header}\n`);
  expect(wrongIncludes(join(project, "core"))).toHaveLength(allowed ? 0 : 1);
});
