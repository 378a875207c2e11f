import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { celldial, readText } from "../support/command.ts";
import { scratchFolder, twoGenotypes } from "../support/data.ts";
import { button, downloaded, drop, runFit, usePage } from "../support/page.ts";

const open = usePage();
const folder = scratchFolder();
const FILES = { "my cells.csv": twoGenotypes() };
writeFileSync(join(folder, "my cells.csv"), FILES["my cells.csv"]);
const choose = (page, name, buffer) =>
  page.locator('input[aria-label="Choose files"]').setInputFiles({ name, mimeType: "application/zip", buffer });

async function fitted(options?) {
  const page = await open("", options);
  await drop(page, FILES);
  await page.getByLabel("Train on").selectOption("genotype");
  await page.getByLabel("mut").uncheck();
  await runFit(page);
  await button(page, "Programmes").click();
  await page.locator("#figure-heatmap svg").waitFor();
  return { page, cells: String(await downloaded(page, "cells.csv")) };
}

/** How many records all of this origin's databases hold, and what its other stores do. */
const storedBy = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    let records = 0;
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        records += await done(database.transaction(store).objectStore(store).count());
    }
    return { records, other: localStorage.length + sessionStorage.length + document.cookie.length };
  });

test("the command that the page shows gives the page's files", async () => {
  const { page, cells } = await fitted();
  const programmes = String(await downloaded(page, "programmes.csv"));
  await button(page, "Save").click();
  const command = await page.locator("code").textContent();
  execFileSync("sh", ["-c", `celldial() { "$0" "$CLI" "$@"; }; ${command}`, process.execPath], {
    cwd: folder,
    env: { CLI: resolve("dist/cli.js") },
    stdio: "pipe",
  });
  expect([readText(folder, "results", "cells.csv"), readText(folder, "results", "programmes.csv")]).toEqual([
    cells,
    programmes,
  ]);
});

test("a project without its data restores the results and settings, and takes the right files back", async () => {
  const { page, cells } = await fitted();
  await button(page, "Save").click();
  const project = await downloaded(page, "Save project");

  const later = await open();
  await choose(later, "work.celldial", project);
  expect(String(await downloaded(later, "cells.csv"))).toBe(cells);
  await button(later, "Programmes").click();
  await later.locator("#figure-heatmap svg").waitFor();
  expect([await later.getByLabel("mut").isChecked(), await button(later, "Run").isDisabled()]).toEqual([false, true]);

  await drop(later, { "my cells.csv": twoGenotypes({ seed: 2 }) });
  expect(await later.getByRole("alert").textContent()).toContain("has changed since");
  await drop(later, { "renamed.csv": FILES["my cells.csv"] });
  await button(later, "Run").click();
  await later.getByLabel("Earlier runs").waitFor();
  expect(String(await downloaded(later, "cells.csv"))).toBe(cells);
});

test("a project with its data and a selection replays on the command line", async () => {
  const { page } = await fitted();
  await button(page, "Fit").click();
  await page.getByLabel("Highest pseudotime").fill("1");
  await page.keyboard.press("Enter");
  await button(page, "Fit only these").click();
  await page.getByLabel("Earlier runs").waitFor();
  const cells = String(await downloaded(page, "cells.csv"));
  await button(page, "Save").click();
  expect(await page.locator("code").textContent()).toBe("celldial run my-cells.celldial --out results");
  await page.getByLabel("Include the data").check();
  writeFileSync(join(folder, "whole.celldial"), await downloaded(page, "Save project"));
  const { stdout } = celldial("run", join(folder, "whole.celldial"), "--out", join(folder, "replayed"));
  expect(stdout.match(/are the same/g)).toHaveLength(2);
  expect(readText(folder, "replayed", "cells.csv")).toBe(cells);
});

test("a project of format 1 shows every one of its runs, and a damaged copy says so", async () => {
  const saved = readFileSync("tests/fixtures/projects/every-kind-1.celldial");
  const page = await open();
  await choose(page, "cut.celldial", saved.subarray(0, 9000));
  expect(await page.getByRole("alert").textContent()).toContain("damaged or cut short");
  await choose(page, "whole.celldial", saved);
  for (const [index, figure] of [
    "coefficients",
    "pseudotime",
    "r-hat",
    "calibration",
    "kendall-tau",
    "clusters",
    "against-training",
  ].entries()) {
    await page.getByLabel("Earlier runs").selectOption({ index });
    await page.locator(`#figure-${figure} svg`).waitFor();
  }
});

test("nothing is stored unasked, and a reload warns before it loses work", async () => {
  const { page } = await fitted();
  expect(await storedBy(page)).toEqual({ records: 0, other: 0 });
  const warned = page.waitForEvent("dialog");
  page.evaluate(() => location.reload()).catch(() => {});
  expect((await warned).type()).toBe("beforeunload");
  await (await warned).dismiss();
  expect(await page.locator("#figure-heatmap").isVisible()).toBe(true);
});

test("the Save tab is marked only while there is something to lose", async () => {
  const page = await open("?example=guo");
  const remark = () => button(page, "Save").getAttribute("title");
  await page.locator("#figure-gene svg").waitFor();
  expect(await remark()).toBe("");
  await button(page, "Genes").click();
  await expect.poll(remark).toBe("Not saved yet");
  await button(page, "Save").click();
  await downloaded(page, "Save project");
  await expect.poll(remark).toBe("");
});

test("kept work survives a reload with its data, and can be erased", async () => {
  const { page, cells } = await fitted();
  await button(page, "Save").click();
  await page.getByLabel("Keep these data and results").check();
  await page.getByText("Stored", { exact: true }).waitFor();
  await page.reload();
  await button(page, "Run").click();
  await page.getByLabel("Earlier runs").waitFor();
  expect(String(await downloaded(page, "cells.csv"))).toBe(cells);

  await button(page, "Save").click();
  await button(page, "Erase all").click();
  await expect.poll(() => storedBy(page)).toEqual({ records: 0, other: 0 });
  expect(await page.getByLabel("Keep these data and results").isChecked()).toBe(false);
});

test("a crashed worker says so, and the results and data are still there", async () => {
  const { page, cells } = await fitted();
  const engine = page.workers().find((worker) => /worker-/.test(worker.url()));
  await engine.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await button(page, "Run").click();
  expect(await page.getByRole("alert").textContent()).toContain("through no fault of yours");
  expect(await page.locator("#figure-heatmap").isVisible()).toBe(true);
  await button(page, "Run").click();
  await page.getByLabel("Earlier runs").waitFor();
  expect(String(await downloaded(page, "cells.csv"))).toBe(cells);
});
