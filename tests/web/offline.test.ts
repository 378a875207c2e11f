import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { CONTENT_POLICY } from "../../lib/page-headers.ts";
import { serveSite } from "../../scripts/support/site.mjs";
import { writeManifest } from "../../scripts/support/write-manifest.ts";
import { course, csv, scratchFolder } from "../support/data.ts";
import { anndataOf, CSR } from "../support/formats.ts";
import { filesNotStored } from "../support/offline.ts";
import { drop, runFit, usePage } from "../support/page.ts";
import { serveFolder } from "../support/static-host.ts";

const open = usePage();
const scratch = scratchFolder();

/** Writes the built site as a release of its own: its page, its note and the name of its HDF5 chunk are unique. */
function release(folder, name) {
  rmSync(folder, { recursive: true, force: true });
  cpSync("dist/site", folder, { recursive: true });
  const scripts = readdirSync(join(folder, "assets"))
    .filter((file) => file.endsWith(".js"))
    .map((file) => join("assets", file));
  const hdf5 = scripts.find((file) => readFileSync(join(folder, file), "utf8").includes("H5Fopen"));
  const [before, after] = [relative("assets", hdf5), `hdf5-${name}.js`];
  cpSync(join(folder, hdf5), join(folder, "assets", after));
  rmSync(join(folder, hdf5));
  const edit = (file, from, to) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replaceAll(from, to));
  for (const file of scripts) if (file !== hdf5) edit(file, before, after);
  edit("index.html", "<html", `<html data-release="${name}"`);
  writeFileSync(join(folder, "note.txt"), name);
  writeManifest(folder);
}

async function startHost(...sites) {
  const folder = mkdtempSync(join(scratch, "host-"));
  for (const site of sites) release(join(folder, site), "first");
  const host = await serveFolder(folder);
  onTestFinished(host.stop);
  return { ...host, folder, lab: `${host.url}lab/` };
}

async function untilStored(page) {
  await page.locator("main").waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller?.scriptURL.startsWith(new URL(".", location)));
  await expect.poll(() => page.evaluate(filesNotStored)).toEqual([]);
}

async function anotherTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** The release of the tab's page, and that of a file which it fetches now. */
const releasesIn = (page) =>
  page.evaluate(async () => [document.documentElement.dataset.release, await (await fetch("note.txt")).text()]);

async function reloadUntil(page, name) {
  await expect.poll(() => page.reload().then(() => releasesIn(page))).toEqual([name, name]);
}

async function analyseHdf5(page) {
  const buffer = Buffer.from(await anndataOf({ X: CSR }));
  await page.locator("input[type=file]").first().setInputFiles({ name: "x.h5ad", mimeType: "", buffer });
  await runFit(page);
  await page.locator("figure svg").first().waitFor();
}

const storedUrls = (page) =>
  page.evaluate(async () => {
    const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map(({ url }) => url);
  });

function countLoads(page, loads) {
  page.on("request", (request) => request.isNavigationRequest() && loads.push(request.url()));
}

test("a host without headers gets threads and the policy by one reload, before the page starts", async () => {
  const host = await startHost("lab");
  const loads = [];
  const page = await open("?example=guo&threads=3", { host: host.lab, before: (page) => countLoads(page, loads) });
  await page.locator(".findings").waitFor();
  expect(loads).toEqual(Array(2).fill(`${host.lab}?example=guo&threads=3`));
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  const threads = page.workers().filter((worker) => /assets\/core-/.test(worker.url()));
  expect(threads).toHaveLength(2);
  expect((await page.reload()).headers()["content-security-policy"]).toBe(CONTENT_POLICY);
  await page.locator(".findings").waitFor();
  expect(loads).toHaveLength(3);
});

test("the page is never shown before its reload", async () => {
  const shown = [];
  const before = async (page) => {
    await page.exposeFunction("reportShown", (isolated) => shown.push(isolated));
    await page.addInitScript(() =>
      new MutationObserver(() => document.querySelector("main") && reportShown(crossOriginIsolated)).observe(document, {
        childList: true,
        subtree: true,
      }),
    );
  };
  await (await open("?example=guo", { host: "plain", before })).locator(".findings").waitFor();
  expect(new Set(shown)).toEqual(new Set([true]));
});

test.each([
  ["blocked", 1, { serviceWorkers: "block" }, () => {}],
  ["absent", 1, {}, (page) => page.addInitScript(() => delete Navigator.prototype.serviceWorker)],
  [
    "bypassed",
    2,
    {},
    async (page) => {
      const tools = await page.context().newCDPSession(page);
      await tools.send("Network.enable");
      await tools.send("Network.setBypassServiceWorker", { bypass: true });
    },
  ],
])("with service workers %s, the page runs on one thread after %i loads", async (_, count, options, prepare) => {
  const loads = [];
  const before = (page) => Promise.all([countLoads(page, loads), prepare(page)]);
  const page = await open("?example=guo", { host: "plain", before, ...options });
  await page.locator(".findings").waitFor();
  expect([loads.length, await page.evaluate(() => crossOriginIsolated)]).toEqual([count, false]);
});

test.each([
  ["celldial serve", serveSite],
  ["a host without headers", () => serveFolder("dist/site", "/lab")],
])("after one visit to %s, HDF5 files, examples, gene sets and lessons run with the host gone", async (_, serve) => {
  const host = await serve();
  onTestFinished(host.stop);
  const page = await open("", { host: host.url });
  await untilStored(page);
  host.stop();
  await expect.poll(() => fetch(host.url).catch(() => "gone")).toBe("gone");
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await analyseHdf5(page);
  await page.goto(`${host.url}lessons.html?lesson=batches`);
  await page.locator("figure svg").first().waitFor();
  await page.goto(`${host.url}?example=myoblasts`);
  await page.getByRole("button", { name: "Programmes" }).click();
  await page.locator("#figure-enrichment svg").waitFor();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test("the manifest lists every file that a browser can ask for", () => {
  const { files } = JSON.parse(readFileSync("dist/site/build.json", "utf8"));
  const built = readdirSync("dist/site", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative("dist/site", join(entry.parentPath, entry.name)));
  expect(built.filter((path) => !(path in files)).sort()).toEqual(["_headers", "build.json"]);
});

test("an open tab keeps its release whole while new tabs get the next, which in time replaces it", async () => {
  const host = await startHost("lab");
  const old = await open("", { host: host.lab });
  await untilStored(old);
  await old.reload();
  release(join(host.folder, "lab"), "second");
  const fresh = await anotherTab(old, host.lab);
  await reloadUntil(fresh, "second");

  // Browsers stop an idle service worker, so what it knows must outlive it.
  const tools = await old.context().newCDPSession(old);
  await tools.send("ServiceWorker.enable");
  await tools.send("ServiceWorker.stopAllWorkers");
  await tools.send("Network.clearBrowserCache");
  expect(await releasesIn(old)).toEqual(["first", "first"]);
  await analyseHdf5(old);
  await analyseHdf5(fresh);

  await old.close();
  const hdf5Chunks = async () => (await storedUrls(fresh)).flatMap((url) => /hdf5-\w+(?=\.js)/.exec(url) ?? []).sort();
  expect(await hdf5Chunks()).toEqual(["hdf5-first", "hdf5-second"]);
  await fresh
    .context()
    .serviceWorkers()
    .at(-1)
    .evaluate(() => {
      const tomorrow = Date.now() + 86_400_000;
      Date.now = () => tomorrow;
    });
  await fresh.reload();
  await expect.poll(hdf5Chunks).toEqual(["hdf5-second"]);
});

test.each([
  ["a file is missing", (site) => rmSync(join(site, "assets/hdf5-second.js"))],
  ["a file is still the old one", (site) => writeFileSync(join(site, "note.txt"), "first")],
  ["the manifest is missing", (site) => rmSync(join(site, "build.json"))],
])("an update is not used while %s", async (_, damage) => {
  const host = await startHost("lab");
  const site = join(host.folder, "lab");
  const page = await open("", { host: host.lab });
  await untilStored(page);
  release(site, "second");
  damage(site);
  for (let visit = 0; visit < 3; visit++) {
    await page.reload();
    expect(await releasesIn(page)).toEqual(["first", "first"]);
  }
  release(site, "second");
  await reloadUntil(page, "second");
});

test("while an update is still downloading, visits get the stored release", async () => {
  const host = await startHost("lab");
  const page = await open("", { host: host.lab });
  await untilStored(page);
  release(join(host.folder, "lab"), "second");
  const held = [];
  await page.context().route("**/hdf5-second.js", (route) => held.push(route));
  await page.reload();
  await expect.poll(() => held.length).toBe(1);
  expect(await releasesIn(page)).toEqual(["first", "first"]);
  await held[0].continue();
  await reloadUntil(page, "second");
});

test("sites on one origin leave each other alone, even one inside the other", async () => {
  const host = await startHost("lab", "lab/inner", "class");
  const page = await open("", { host: host.lab });
  for (const site of ["lab/", "lab/inner/", "class/"]) {
    await page.goto(host.url + site);
    await untilStored(page);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  }
  writeFileSync(join(host.folder, "lab/other.html"), '<link rel="icon" href="data:,">Another page');
  expect((await page.goto(`${host.lab}other.html`)).headers()).not.toHaveProperty("content-security-policy");
  release(join(host.folder, "class"), "second");
  await page.goto(`${host.url}class/`);
  await reloadUntil(page, "second");
  host.stop();
  for (const site of ["lab/", "lab/inner/"]) {
    await page.goto(host.url + site);
    expect(await releasesIn(page)).toEqual(["first", "first"]);
  }
});

test("when another site takes the address, the service worker makes way", async () => {
  const host = await startHost("lab");
  const page = await open("", { host: host.lab });
  await untilStored(page);
  rmSync(join(host.folder, "lab/build.json"));
  writeFileSync(join(host.folder, "lab/index.html"), '<link rel="icon" href="data:,"><title>Another site</title>');
  await expect.poll(() => page.reload().then(() => page.title())).toBe("Another site");
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.getRegistration())).toBeUndefined();
  await expect.poll(() => storedUrls(page)).toEqual([]);
});

test("the page, its workers and the service worker ask for and store nothing but the site's own files", async () => {
  const host = await startHost("lab");
  const requests = [];
  const before = (page) => page.context().on("request", (request) => requests.push(request));
  const page = await open("", { host: host.lab, before });
  await page.locator("main").waitFor();
  const { table, metadata } = course();
  await drop(page, { "secret.csv": csv(table).replace("g0", "secret"), "cells.csv": csv(metadata) });
  await runFit(page);
  await untilStored(page);

  const isSiteFile = (url) => url.startsWith(host.lab) && existsSync(join(host.folder, url.slice(host.url.length)));
  expect(requests.some((request) => request.serviceWorker())).toBe(true);
  expect(requests.map((request) => request.url()).filter((url) => !isSiteFile(url))).toEqual([]);
  const carrying = host.requests.filter(
    ({ method, url, headers }) =>
      method !== "GET" ||
      !isSiteFile(new URL(url, host.url).href) ||
      /secret|content-length|cookie/.test(JSON.stringify(headers)),
  );
  expect(carrying).toEqual([]);
  expect((await storedUrls(page)).filter((url) => !isSiteFile(url.split("?")[0]))).toEqual([]);
});

test("the first load is under 1 MB compressed, engine included", async ({ annotate }) => {
  const host = await serveFolder("dist/site");
  onTestFinished(host.stop);
  // Blocking the service worker keeps its later downloads out. A fit shows that the engine has come.
  const page = await open("", { host: host.url, serviceWorkers: "block" });
  const { table, metadata } = course();
  await drop(page, { "expression.csv": csv(table), "cells.csv": csv(metadata) });
  await runFit(page);
  const { files } = JSON.parse(readFileSync("dist/site/build.json", "utf8"));
  const asked = host.requests.map(({ url }) => url.slice(1) || "index.html");
  const threadScripts = Object.keys(files).filter((path) => /assets\/core-/.test(path));
  const paths = new Set([...asked, ...threadScripts, "service-worker.js", "build.json"]);
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join("dist/site", path))).length, 0);
  await annotate(`${bytes} bytes with gzip`);
  expect(asked.some((path) => path.endsWith(".wasm"))).toBe(true);
  expect(bytes).toBeLessThan(1e6);
});
