import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { openFiles, outputFiles, projectBytes, readProject } from "../../lib/node/index.ts";
import { course, faultOf, file, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();
const { files } = course();
const bytesOf = async (...args) => new Uint8Array(await new Response(await projectBytes(...args)).arrayBuffer());
const opened = (bytes) => readProject(file("work.celldial", bytes));
let project;

beforeAll(async () => {
  const overview = await analysis().load(files);
  const recipes = [
    { method: "ordinal", options: { time: "time", seed: 7 }, steps: { genes: {}, embedding: {}, enrichment: {} } },
    { method: "gp", options: { time: "time" } },
  ];
  const runs = [await analysis().run(recipes[0]), await analysis().run(recipes[1])];
  project = { name: "Work", files: await analysis().recordFiles(files), input: {}, annotations: [], overview, runs };
});

test("a project comes back as it was saved, and holds the data only if asked", async () => {
  expect(await opened(await bytesOf(project))).toEqual({ project, data: undefined });
  const { data, project: read } = await opened(await bytesOf(project, files));
  await analysis().restore(read, data);
  for (const { recipe, result } of read.runs) expect((await analysis().run(recipe)).result.cells).toEqual(result.cells);
});

test("files are known by their SHA-256, whatever they are called", async () => {
  const [record] = await analysis().recordFiles([file("a.csv", "abc")]);
  expect(record.sha256).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  expect(await analysis().findFiles([record], [file("a.csv", "abd"), file("b.csv", "abc")])).toEqual([1]);
  expect((await faultOf(() => analysis().findFiles([record], [file("a.csv", "abd")]))).message).toContain(
    "has changed",
  );
});

test("a damaged, newer or foreign file gets a clear message", async () => {
  const bytes = await bytesOf(project);
  const members = unzipSync(bytes);
  const withMember = (name, text) => zipSync({ ...members, [name]: strToU8(text) });
  const messageOf = async (content) => (await faultOf(() => opened(content))).message;
  for (const damaged of [bytes.slice(0, 5000), bytes.with(9000, bytes[9000] ^ 1), withMember("results.json", "[{}]")])
    expect(await messageOf(damaged)).toBe(
      "work.celldial: The project file is damaged or cut short. Copy or save it again.",
    );
  expect(await messageOf(withMember("project.json", '{"format":"celldial-project","formatVersion":2}'))).toContain(
    "newer celldial",
  );
  for (const foreign of ["", "gene,cell", zipSync({ "a.txt": strToU8("a") })])
    expect(await messageOf(foreign)).toContain("not a celldial project");
});

test("a project saved in format 1 still opens whole, draws and replays", async () => {
  const [saved] = await openFiles("tests/fixtures/projects/every-kind-1.celldial");
  const { project: read, data } = await readProject(saved);
  const written = read.runs.map(({ result, steps }) => outputFiles(result, { steps }));
  expect(written.map((own) => own.map(({ name }) => name))).toMatchObject(
    JSON.parse(readFileSync("tests/fixtures/projects/every-kind-1.json", "utf8")).map((names) =>
      expect.arrayContaining(names),
    ),
  );
  for (const { name, content } of written.flat()) expect(content(), name).not.toMatch(/undefined|NaN/);

  await analysis().restore(read, data);
  const [{ recipe, result }] = read.runs;
  const replayed = await analysis().run(recipe);
  expect(analysis().kendallTau(replayed.result.cells.pseudotime, result.cells.pseudotime)).toBeGreaterThan(0.95);
  expect(replayed.steps.failures).toEqual({});
});
