import { execFileSync, spawn } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { celldial, readText } from "../support/command.ts";
import { scratchFolder } from "../support/data.ts";
import { anndataOf, CELLS, CSR } from "../support/formats.ts";
import { usePage } from "../support/page.ts";

const open = usePage();
const folder = scratchFolder();
const [tsc, vite] = ["tsc", "vite"].map((name) => resolve("node_modules/.bin", name));
const installed = join(folder, "node_modules/.bin/celldial");
// Without what Vitest sets, which would put Vite in its test mode.
const env = { ...process.env, NODE_ENV: undefined, NO_COLOR: "1" };
let expected;

function run(program, ...args) {
  try {
    return execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Starts a server and gives the address that it prints. */
async function serve(program, ...args) {
  const server = spawn(program, [...args, "--port", "0"], { cwd: folder, env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error(`${program} did not start.`);
}

beforeAll(async () => {
  cpSync("tests/package/consumer", folder, { recursive: true });
  cpSync("public/examples/guo", join(folder, "public/guo"), { recursive: true });
  writeFileSync(join(folder, "public/small.h5ad"), await anndataOf({ X: CSR }));
  // The package is built already, and other tests are using it.
  const tarball = run("npm", "pack", "--ignore-scripts", resolve(".")).trim().split("\n").at(-1);
  run("npm", "install", "--prefer-offline", "--no-audit", `./${tarball}`);
  celldial("ordinal", "public/examples/guo", "--time", "stage", "--out", join(folder, "by-checkout"));
  expected = readText(folder, "by-checkout/cells.csv");
});

test("the installed command gives the checkout's result, and reads HDF5", () => {
  run(installed, "ordinal", "public/guo", "--time", "stage", "--out", "by-command");
  expect(readText(folder, "by-command/cells.csv")).toBe(expected);
  expect(JSON.parse(run(installed, "inspect", "public/small.h5ad", "--json")).cells).toBe(CELLS.length);
});

test("the installed command serves the page", async () => {
  const page = await open("?example=guo", { host: await serve(installed, "serve") });
  expect(await page.locator(".findings").textContent()).toContain("The data support this order.");
});

test("a script compiles strictly, with the package's own typings checked too, and runs", () => {
  run(tsc, "--strict", "--target", "es2023", "--module", "nodenext", "--outDir", "compiled", "script.ts");
  run(process.execPath, "compiled/script.js");
  expect(readText(folder, "by-import/cells.csv")).toBe(expected);
});

test.each(["dev", "preview"])("another app runs it on threads under vite %s", async (command) => {
  if (command === "preview") {
    run(tsc, "--strict", "--target", "es2023", "--module", "preserve", "--noEmit", "worker.ts");
    run(vite, "build");
  }
  const page = await open("", { host: await serve(vite, command) });
  const outcome = JSON.parse(await page.locator("output").textContent());
  expect(outcome).toEqual({ threads: 2, hdf5Cells: CELLS.length, table: expected });
});
