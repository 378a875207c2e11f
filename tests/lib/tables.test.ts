import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toCsv } from "../../lib/output/table.ts";
import { csv, faultOf, file, sharedAnalysis, transposed } from "../support/data.ts";

const analysis = sharedAnalysis();

const TABLE = [
  ["gene", "a", "b", "c", "d"],
  ["Gène", 1.5, 0, 2, 0],
  ["H2-Aa", 0, 3.25, 0, 1],
  ["007", 4, 0, 0, 7],
];
const METADATA = [
  ["cell", "time"],
  ["d", 2],
  ["a", 0],
  ["b", 1],
  ["c", 1],
];
const PREVIEW = {
  cells: ["a", "b", "c", "d"],
  genes: ["Gène", "H2-Aa", "007"],
  values: TABLE.slice(1).map((row) => row.slice(1)),
};
const clean = csv(TABLE);
const load = (content, options?) =>
  analysis().load([file("x.csv", content), file("cells.csv", csv(METADATA))], options);

describe("a table as people save it reads as the clean one", () => {
  test.each(
    Object.entries({
      clean,
      tabs: csv(TABLE, "\t"),
      spaces: csv(TABLE, "  "),
      "semicolons and decimal commas": csv(TABLE, ";").replaceAll(".", ","),
      "cells in rows": csv(transposed(TABLE)).replace("gene", ""),
      "a byte-order mark and CRLF": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
      "CR alone": clean.replaceAll("\n", "\r"),
      "UTF-16": Buffer.from(`\ufeff${csv(TABLE, "\t")}`, "utf16le"),
      "Latin-1": Buffer.from(clean, "latin1"),
      "quotes everywhere": csv(TABLE.map((row) => row.map((value) => `"${value}"`))),
      "a title and comments": `Table S1,,,,\n\n# made by a script\n${clean}# the end\n`,
      "empty rows and columns": `,,,,,,\n${csv(TABLE.map(([name, ...values]) => ["", name, ...values, ""]))},,,,,,\n\n`,
      "a short header": clean.replace("gene,", ""),
      "no final line end": clean.trim(),
      "a row of totals": `${clean}Total,5.5,3.25,2,8\n`,
      gzip: gzipSync(clean),
      "gzip in several members": Buffer.concat([gzipSync(clean.slice(0, 20)), gzipSync(clean.slice(20))]),
    }),
  )("%s", async (_, content) => {
    expect((await load(content)).preview).toEqual(PREVIEW);
  });
});

test.each([
  ['"1,234.5"', '"2,000"'],
  ['"1.234,5"', "2.000"],
  ['"1 234,5"', "2 000"],
])("thousands may be grouped as in %s", async (first, second) => {
  expect((await load(`gene,a,b\nx,${first},${second}\n`)).preview.values).toEqual([[1234.5, 2000]]);
});

test("a long table may have grouped thousands and a row of totals", async () => {
  const { preview } = await analysis().load([file("x.csv", 'gene,cell,count\nA,a,1.5\nB,b,"1,200"\nTotal,,1201.5\n')]);
  expect(preview).toEqual({
    cells: ["a", "b"],
    genes: ["A", "B"],
    values: [
      [1.5, 0],
      [0, 1200],
    ],
  });
});

test("a Matrix Market folder reads in either orientation, without its antibodies", async () => {
  const entries = [
    [1, 1, 5],
    [2, 4, 7],
    [3, 2, 900],
  ];
  const names = [
    file("s/features.tsv.gz", gzipSync("E1\tA\tGene Expression\nE2\tB\tGene Expression\nCD3\tCD3\tAntibody Capture\n")),
    file("s/barcodes.tsv", "a\nb\nc\nd\n"),
  ];
  for (const lines of [
    [[3, 4, 3], ...entries],
    [[4, 3, 3], ...entries.map(([gene, cell, count]) => [cell, gene, count])],
  ]) {
    const matrix = file("s/matrix.mtx", `%%MatrixMarket matrix coordinate integer general\n${csv(lines, " ")}`);
    const { preview, sum } = await analysis().load([matrix, ...names]);
    expect(preview).toEqual({
      cells: ["a", "b", "c", "d"],
      genes: ["A", "B"],
      values: [
        [5, 0, 0, 0],
        [0, 0, 0, 7],
      ],
    });
    expect(sum).toBe(12);
  }
});

test("labels inside the table never become a gene or a cell", async () => {
  const labelled = TABLE.toSpliced(1, 0, ["time", 0, 1, 1, 2], ["kind", "x", "y", "x", "y"]);
  for (const rows of [labelled, transposed(labelled).with(0, ["cell", "time", "kind", ...PREVIEW.genes])]) {
    const { preview, columns } = await analysis().load([file("x.csv", csv(rows))]);
    expect(preview).toEqual(PREVIEW);
    expect(columns.map(({ name }) => name)).toEqual(["time", "kind"]);
  }
});

test("metadata is joined by ID, and may be partial", async () => {
  const { joins } = await analysis().load([file("x.csv", clean), file("cells.csv", "Time,ID\n5,d\n9,stranger\n3,a\n")]);
  expect(joins).toMatchObject([{ matchedCells: 2, unmatchedRows: 1 }]);
  expect(analysis().levels({ time: "time" }).levels).toMatchObject([
    { name: "3", cells: 1 },
    { name: "5", cells: 1 },
  ]);
});

test("a fault names its file, line and cause, and leaves the loaded data alone", async () => {
  await load(clean);
  const fault = await faultOf(() => load(`${clean}X,1,oops,2,3\n`));
  expect(fault).toMatchObject({
    code: "malformed-file",
    file: "x.csv",
    line: 5,
    message: expect.stringContaining('"oops"'),
  });
  expect(analysis().searchGenes("h2")).toEqual([{ id: "H2-Aa" }]);
});

test.each([
  ["missing values", clean.replace("3.25", "NA"), "missing"],
  ["thousands or decimals", csv(TABLE, "\t").replace("1.5", "1,500").replace("3.25", "3"), "decimal"],
  ["an unknown orientation", ",p,q\nr,1,2\ns,3,4\n", "cellsIn"],
])("%s: celldial asks instead of guessing", async (_, content, option) => {
  const { remedy } = await faultOf(() => load(content));
  expect(remedy.option).toBe(option);
  await expect(load(content, { [option]: remedy.choices[0] })).resolves.toHaveProperty("cells");
});

test.each([
  ["an empty file", "", /empty/],
  ["a header alone", "gene,a,b\n", /no expression values/],
  ["a cut gzip file", gzipSync(clean).subarray(0, 40), /cut short/],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), /not a text table/],
  ["a cell named twice", clean.replace("c,d", "c,c"), /Several cells are named "c"/],
])("%s is refused with its cause", async (_, content, cause) => {
  expect((await faultOf(() => load(content))).message).toMatch(cause);
});

test("any name that celldial writes is no formula, and reads back as it was", async () => {
  const character = fc.constantFrom(..."ab =+-@'\",;#<é\n1");
  const name = fc.string({ unit: character, maxLength: 6 }).map((text) => `${text}x`);
  const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 4, maxLength: 4 }), async (names) => {
    const text = toCsv({ cell: names, g1: [1, 2, 3, 4], g2: [0, 2, 0, 4], g3: [5, 0, 0, 1] });
    expect(text).not.toMatch(/\d\n"?[=+\-@]/);
    expect((await analysis().load([file("x.csv", text)])).preview.cells).toEqual(names);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
