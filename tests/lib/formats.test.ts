import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DATA, hasCourses } from "../../bench/support/courses.mjs";
import { openFiles, present } from "../../lib/node/index.ts";
import { csv, faultOf, range, scratchFolder, sharedAnalysis, transposed } from "../support/data.ts";
import {
  anndataOf,
  CELLS,
  COUNTS,
  CSR,
  compressed,
  GENES,
  hdf5Of,
  METADATA,
  STAGES,
  TIMES,
  tarOf,
  tenX,
  workbookOf,
  writeAll,
  zipOf,
} from "../support/formats.ts";

const analysis = sharedAnalysis();
const scratch = scratchFolder();
const fresh = () => mkdtempSync(join(scratch, "case-"));
const load = async (files, options?) => analysis().load(await openFiles(writeAll(fresh(), files)), options);
const fit = (options?) => analysis().ordinal({ time: "time", ...options });

const TABLE = [["gene", ...CELLS], ...COUNTS.map((row, gene) => [GENES[gene], ...row])];
const LABELS = { "cells.csv": csv(METADATA) };
const LONG_FOLDER = "a-long-name-".repeat(10);
const TEN_X = { ...compressed(transposed(COUNTS)), shape: Int32Array.of(12, 60), barcodes: CELLS };
const zeros = COUNTS.map((row) => row.map(() => 0));

const FORMATS = {
  "a Cell Ranger folder with raw and filtered output": async () => ({
    ...tenX(COUNTS, CELLS, GENES, "outs/filtered_feature_bc_matrix/"),
    ...tenX(zeros, CELLS, GENES, "outs/raw_feature_bc_matrix/"),
    "outs/filtered_feature_bc_matrix.h5": await hdf5Of({ matrix: { ...TEN_X, features: { id: GENES } } }),
    ...LABELS,
  }),
  STARsolo: () => ({
    ...tenX(COUNTS, CELLS, GENES, "Solo.out/Gene/filtered/"),
    ...tenX(zeros, CELLS, GENES, "Solo.out/Gene/raw/"),
    ...tenX(zeros, CELLS, GENES, "Solo.out/GeneFull/filtered/"),
    ...LABELS,
  }),
  kallisto: () => ({
    "cells_x_genes.mtx": tenX(transposed(COUNTS), GENES, CELLS)["matrix.mtx"],
    "cells_x_genes.genes.txt": GENES.join("\n"),
    "cells_x_genes.barcodes.txt": CELLS.join("\n"),
    ...LABELS,
  }),
  Parse: () => ({
    "count_matrix.mtx": tenX(transposed(COUNTS), GENES, CELLS)["matrix.mtx"],
    "all_genes.csv": csv([["gene_id", "gene_name", "genome"], ...GENES.map((gene) => [gene, gene, "hg38"])]),
    "cell_metadata.csv": csv(METADATA.with(0, ["bc_wells", "time"])),
  }),
  "a zip": () => ({ "all.zip": zipOf({ ...tenX(), ...LABELS, "__MACOSX/._matrix.mtx": "junk" }) }),
  "a tar of gzipped files with long names": () => ({
    "all.tar": tarOf(fresh(), { [`${LONG_FOLDER}/x.csv.gz`]: gzipSync(csv(TABLE)), ...LABELS }),
  }),
  "a gzipped pax tar": () => ({
    "all.tar.gz": tarOf(fresh(), { ...tenX(COUNTS, CELLS, GENES, `${LONG_FOLDER}/`), ...LABELS }, "-z", "--format=pax"),
  }),
  "labels in a workbook": () => ({ "x.csv": csv(TABLE), "labels.xlsx": workbookOf([["My cells"], ...METADATA]) }),
  "a long table": () => ({
    "x.tsv": csv(
      [
        ["cell", "gene", "time", "count"],
        ...GENES.flatMap((gene, row) => CELLS.map((cell, column) => [cell, gene, TIMES[column], COUNTS[row][column]])),
      ],
      "\t",
    ),
  }),
  "a matrix without names, and side files": () => ({
    "data.txt": csv(COUNTS, "\t"),
    "genes.txt": GENES.join("\n"),
    "time.txt": TIMES.join("\n"),
  }),
  featureCounts: () => ({
    "x.txt": `# Program:featureCounts\n${csv(
      TABLE.map(([gene, ...counts], row) => [
        ...(row ? [gene, 1, 100 + row, 900, "+", 800] : ["Geneid", "Chr", "Start", "End", "Strand", "Length"]),
        ...counts,
      ]),
      "\t",
    )}`,
    ...LABELS,
  }),
  "h5ad, CSR": async () => ({ "x.h5ad": await anndataOf({ X: CSR }) }),
  "h5ad, CSC, gzipped": async () => ({
    "x.h5ad.gz": gzipSync(
      await anndataOf({ X: { "@encoding-type": "csc_matrix", "@shape": [60, 12], ...compressed(COUNTS) } }),
    ),
  }),
  "h5ad, dense, in a zip": async () => ({ "x.zip": zipOf({ "x.h5ad": await anndataOf({ X: transposed(COUNTS) }) }) }),
  "10x HDF5, old": async () => ({
    "x.h5": await hdf5Of({ mm10: { ...TEN_X, genes: GENES, gene_names: GENES } }),
    ...LABELS,
  }),
  loom: async () => ({
    "x.loom": await hdf5Of({
      matrix: COUNTS,
      row_attrs: { Gene: GENES },
      col_attrs: { CellID: CELLS, time: Int32Array.from(TIMES) },
    }),
  }),
};

test.each(Object.keys(FORMATS))("%s gives the fit of the plain table", async (format) => {
  await load({ "x.csv": csv(TABLE), ...LABELS });
  const expected = fit();
  await load(await FORMATS[format]());
  const found = fit();
  expect(found.cells.pseudotime).toEqual(expected.cells.pseudotime);
  expect(found.genes).toEqual(expected.genes);
});

test("an h5ad's category order and embedding are used", async () => {
  await load({ "x.h5ad": await anndataOf({ X: CSR, obsm: { X_umap: TIMES.map((time, cell) => [time, cell]) } }) });
  const result = fit({ time: "stage" });
  expect(result.levels.map(({ name }) => name)).toEqual(STAGES);
  expect([
    ...present(result)
      .figures.find(({ id }) => id === "embedding-pseudotime")
      .table().x,
  ]).toEqual(TIMES);
});

test("a scaled X is not fitted unasked, and the other layers are offered", async () => {
  const files = {
    "x.h5ad": await anndataOf({
      X: transposed(COUNTS).map((row) => row.map((count) => (count - 3) / 2.5)),
      layers: { counts: CSR },
    }),
  };
  await load(files);
  expect((await faultOf(fit)).remedy).toEqual({ option: "layer", choices: ["counts"] });
  expect((await load(files, { layer: "counts" })).scale.value).toBe("counts");
});

test("Ct values are recognised when each cell has its own ceiling, and their label column is no gene", async () => {
  const rows = TIMES.map((time, cell) => [
    ...COUNTS.map((row) => (row[cell] ? 5.5 - row[cell] : 10.01 + cell / 50)),
    time + 1,
  ]);
  const overview = await load({ "x.csv": csv([[...GENES, "h"], ...rows]) });
  expect(overview).toMatchObject({ genes: 12, scale: { value: undefined }, columns: [{ name: "h" }] });
});

describe("an experiment from many samples", () => {
  const barcodes = range(12).map((cell) => `AAACCTGAGA${cell}-1`);
  const samples = Object.assign(
    {},
    ...range(5).map((time) => {
      const counts = COUNTS.map((row) => row.filter((_, cell) => TIMES[cell] === time));
      const [own, genes] = time === 3 ? [counts.slice(0, 11).reverse(), GENES.slice(0, 11).reverse()] : [counts, GENES];
      return tenX(own, barcodes, genes, `GSM${time}_day${time}_`);
    }),
  );

  test("matches genes by ID, never pads, and keeps repeated barcodes apart", async () => {
    const sheet = csv([
      ["Sample", "time", "donor"],
      ...range(5)
        .map((time) => [`day${time}`, `${time}d`, "a"])
        .reverse(),
    ]);
    const { genes, sum, notes } = await load({ ...samples, "design.csv": sheet }, { sampleSheet: "design.csv" });
    expect([genes, sum]).toEqual([
      11,
      COUNTS.slice(0, 11)
        .flat()
        .reduce((a, b) => a + b),
    ]);
    expect(notes.join()).toContain("1 gene that some lack");
    const { cells } = fit();
    expect(new Set(cells.ids).size).toBe(60);
    expect(cells.given.map((label) => `GSM${label[0]}`)).toEqual(cells.ids.map((id) => id.slice(0, 4)));
  });

  test("refuses a sheet that names other samples", async () => {
    const fault = await faultOf(() =>
      load({ ...samples, "design.csv": "sample,time\nx,1\ny,2\n" }, { sampleSheet: "design.csv" }),
    );
    expect(fault.message).toMatch(/matches a sample.*GSM0_day0/);
  });
});

test("labels can come from part of the cell ID", async () => {
  const files = { "x.csv": csv(TABLE.with(0, ["gene", ...CELLS.map((cell, index) => `E1${TIMES[index]}.5_${cell}`)])) };
  await load(files);
  expect(fit({ time: "id1" }).levels.map(({ time }) => time)).toEqual([10.5, 11.5, 12.5, 13.5, 14.5]);
  await load(files, { idPattern: "E1(\\d)" });
  expect(fit({ time: "id" }).cells.given).toEqual(TIMES.map(String));
});

test("a table of other cells is never joined by position", async () => {
  const { columns, notes } = await load({
    "x.csv": csv(TABLE),
    "cells.csv": csv(METADATA).replaceAll(/cell(?=\d)/g, "other"),
  });
  expect([columns, notes]).toEqual([[], [expect.stringContaining("was not used")]]);
});

test("empty droplets stop a fit until they are filtered, and each filter says what it removed", async () => {
  const cells = range(200).map((cell) => `cell${cell}`);
  const genes = range(2000).map((gene) => (gene < 10 ? `MT-${gene}` : `G${gene}`));
  const countOf = (gene, cell) =>
    cell >= 60 ? Number(gene === cell) : cell < 4 && gene < 10 ? 500 : (gene * 31 + cell * 17) % 3;
  await load({
    ...tenX(
      genes.map((_, gene) => cells.map((_, cell) => countOf(gene, cell))),
      cells,
      genes,
    ),
    ...LABELS,
  });
  const { message, remedy } = await faultOf(fit);
  expect(message).toMatch(/140 of 200 cells .* may be empty droplets/);
  const result = fit({ minCounts: Number(remedy.choices[0]), maxMito: 0.2 });
  expect(result.cells.ids).toEqual(cells.slice(4, 60));
  expect(result.notes).toContain("Cells left out: 140 for few counts, 4 for their mitochondrial share.");
});

const cut = (bytes) => bytes.subarray(0, bytes.length >> 1);
const flipped = (bytes, at) => Uint8Array.from(bytes).with(bytes.length + at, bytes.at(at) ^ 1);

test.each([
  ["a cut h5ad", async () => ({ "x.h5ad": cut(await anndataOf({ X: CSR })) }), /damaged or cut short/],
  [
    "an h5ad with too small a shape",
    async () => ({ "x.h5ad": await anndataOf({ X: { ...CSR, "@shape": [60, 5] } }) }),
    /outside its own shape/,
  ],
  [
    "an h5ad with a huge shape",
    async () => ({ "x.h5ad": await anndataOf({ X: { ...CSR, "@shape": [2e9, 2e9] } }) }),
    /past the limit/,
  ],
  [
    "an h5ad with NaN",
    async () => ({ "x.h5ad": await anndataOf({ X: transposed(COUNTS).with(3, Array(12).fill(Number.NaN)) }) }),
    /Gene 1 of cell 4 has no value/,
  ],
  ["a cut zip", () => ({ "x.zip": cut(zipOf(tenX())) }), /zip archive is damaged/],
  ["a cut tar", () => ({ "x.tar": tarOf(fresh(), tenX()).subarray(0, 1500) }), /cut short/],
  ["a gzip file with a wrong checksum", () => ({ "x.csv.gz": flipped(gzipSync(csv(TABLE)), -6) }), /damaged/],
  [
    "a gzip bomb",
    () => ({ ...tenX(), "matrix.mtx": gzipSync(Buffer.alloc(200 << 20, "\n")) }),
    /expands over 800-fold/,
  ],
  [
    "a header that promises too much",
    () => ({ ...tenX(), "matrix.mtx": tenX()["matrix.mtx"].replace(/12 60 \d+/, "12 60 9000000000") }),
    /over 500 million/,
  ],
  ["an R object", () => ({ "x.rds": gzipSync("X\n") }), /only R can read[\s\S]*writeMM/],
  [
    "two matrices of the same cells",
    () => ({ "counts.csv": csv(TABLE), "lognorm.csv": csv(TABLE) }),
    /hold the same cells/,
  ],
])("%s is refused with its cause, in little memory", async (_, make, cause) => {
  expect((await faultOf(async () => load(await make()))).message).toMatch(cause);
  expect(analysis().memoryBytes).toBeLessThan(200e6);
});

describe.skipIf(!hasCourses)("published files (skipped without CELLDIAL_DATA)", () => {
  const folder = join(DATA, "formats");
  const rows = hasCourses
    ? readFileSync(join(folder, "expected.tsv"), "utf8")
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => line.split("\t"))
    : [];
  // The table leaves out this file's entry "1 4 4000", a gene's count. These are Matrix::readMM's figures.
  const CORRECTED = { "cr3-antibody-mtx": [5, 3, 4, 5610] };

  test.each(rows)("%s", async (command, ...listed) => {
    const [path, flag, value] = command.split(" ");
    const [cells, genes, nonzeros, sum] = CORRECTED[path] ?? listed.map(Number);
    const overview = await analysis().load(
      await openFiles(join(folder, path)),
      flag ? { [flag === "--layer" ? "layer" : "cellsIn"]: value } : {},
    );
    expect(overview).toMatchObject({ cells, genes, nonzeros, sum: expect.closeTo(sum, 2) });
  });
});
