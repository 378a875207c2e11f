import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import * as hdf5 from "h5wasm";
import { csv, range, transposed } from "./data.ts";

/** Counts with a trend: a row for each gene. */
export const GENES = range(12).map((gene) => `Gene${gene}`);
export const CELLS = range(60).map((cell) => `cell${cell}`);
export const TIMES = CELLS.map((_, cell) => cell % 5);
export const COUNTS = GENES.map((_, gene) =>
  TIMES.map((time, cell) => Math.max(0, ((cell * 7 + gene * 13) % 11) - 4 + (gene < 3 ? 2 * time : 0))),
);
export const METADATA = [["cell", "time"], ...transposed([CELLS, TIMES])];

export function tenX(counts = COUNTS, cells = CELLS, genes = GENES, prefix = "") {
  const entries = counts.flatMap((row, gene) =>
    row.flatMap((count, cell) => (count ? [[gene + 1, cell + 1, count]] : [])),
  );
  return {
    [`${prefix}matrix.mtx`]: `%%MatrixMarket matrix coordinate integer general\n${csv([[genes.length, cells.length, entries.length], ...entries], " ")}`,
    [`${prefix}features.tsv`]: csv(
      genes.map((gene) => [gene, gene, "Gene Expression"]),
      "\t",
    ),
    [`${prefix}barcodes.tsv`]: csv(cells.map((cell) => [cell])),
  };
}

export function writeAll(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [name, typeof content === "string" ? strToU8(content) : content]),
    ),
  );

/** Made by the system's own tar. */
export function tarOf(scratch, files, ...flags) {
  spawnSync("tar", [
    ...flags,
    "-cf",
    join(scratch, "made.tar"),
    "-C",
    writeAll(join(scratch, "members"), files),
    ...Object.keys(files),
  ]);
  return readFileSync(join(scratch, "made.tar"));
}

export function workbookOf(rows) {
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    return typeof value === "number"
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const schemas = "http://schemas.openxmlformats.org";
  const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const relationships = `${schemas}/officeDocument/2006/relationships`;
  const data = rows.map(
    (values, row) => `<row r="${row + 1}">${values.map((value, column) => cell(value, column, row)).join("")}</row>`,
  );
  return zipOf({
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relationships}"><sheets><sheet name="Cells" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${relationships}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${main}><sheetData>${data.join("")}</sheetData></worksheet>`,
  });
}

let written = 0;

/** An HDF5 file from nested objects. Keys that start with "@" are attributes; an array of arrays is a matrix. */
export async function hdf5Of(tree) {
  const { FS } = await hdf5.ready;
  const fill = (group, members) => {
    for (const [name, data] of Object.entries(members)) {
      if (name.startsWith("@")) group.create_attribute(name.slice(1), data);
      else if (data.length === undefined) fill(group.create_group(name), data);
      else if (Array.isArray(data[0]))
        group.create_dataset({
          name,
          data: Float32Array.from(data.flat()),
          shape: [data.length, data[0].length],
          chunks: [5, 2],
          compression: "gzip",
        });
      else group.create_dataset({ name, data });
    }
  };
  const path = `/made-${++written}`;
  const file = new hdf5.File(path, "w");
  fill(file, tree);
  file.close();
  return FS.readFile(path);
}

export function compressed(lines) {
  const kept = lines.map((line) => [...line.entries()].filter(([, value]) => value));
  let total = 0;
  return {
    data: Float32Array.from(kept.flat(), ([, value]) => value),
    indices: BigInt64Array.from(kept.flat(), ([position]) => BigInt(position)),
    indptr: Int32Array.from([[], ...kept], ({ length }) => {
      total += length;
      return total;
    }),
  };
}

export const STAGES = ["egg", "larva", "pupa", "adult", "old"];

export function anndataOf(members) {
  const stage = { "@ordered": 1, categories: STAGES, codes: Int8Array.from(TIMES) };
  const obs = {
    "@_index": "_index",
    "@column-order": ["time", "stage"],
    _index: CELLS,
    time: Int32Array.from(TIMES),
    stage,
  };
  return hdf5Of({ obs, var: { "@_index": "_index", _index: GENES }, ...members });
}

export const CSR = { "@encoding-type": "csr_matrix", "@shape": [60, 12], ...compressed(transposed(COUNTS)) };
