import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { randomLcg, randomNormal, randomPoisson } from "d3-random";
import { zipSync } from "fflate";
import * as hdf5 from "h5wasm/node";
import { SCRATCH } from "./measure.mjs";

const range = (count) => [...Array(count).keys()];

/**
 * Counts from a model that celldial's own simulator does not use: Poisson, with genes that are bumps in time. They come
 * cell by cell, as compressed rows. With `skew`, late labels have more cells.
 */
export function drawCourse({ cells, genes, labels, meanCount, skew = 1 }, symbols) {
  const random = randomLcg(0.37);
  const [normal, poisson] = [randomNormal.source(random)(), randomPoisson.source(random)];
  const curves = range(genes).map(() => {
    const [level, peak, height] = [
      meanCount * Math.exp(normal() - 0.5),
      1.4 * random() - 0.2,
      random() < 0.3 ? 1.5 * normal() : 0,
    ];
    return range(101).map((step) => poisson(level * Math.exp(height * Math.exp(-(((step / 100 - peak) / 0.3) ** 2)))));
  });
  const [indices, data, indptr, rows] = [[], [], [0], []];
  for (const cell of range(cells)) {
    const label = Math.floor(labels * (cell / cells) ** (1 / skew));
    const step = Math.min(Math.max(Math.round((100 * (label + 0.5 + 0.5 * normal())) / labels), 0), 100);
    for (let gene = 0; gene < genes; gene++) {
      const count = curves[gene][step]();
      if (count === 0) continue;
      indices.push(gene);
      data.push(count);
    }
    indptr.push(indices.length);
    rows.push(`cell${cell},${label},${cell % 2 ? "mutant" : "control"},s${label}_${cell % 4}\n`);
  }
  return {
    cells: range(cells).map((cell) => `cell${cell}`),
    genes: symbols.slice(0, genes),
    parts: { data: Float32Array.from(data), indices: Int32Array.from(indices), indptr: Int32Array.from(indptr) },
    metadata: `cell,time,genotype,sample\n${rows.join("")}`,
  };
}

function denseRow({ genes, parts: { data, indices, indptr } }, cell) {
  const row = new Float32Array(genes.length);
  for (let entry = indptr[cell]; entry < indptr[cell + 1]; entry++) row[indices[entry]] = data[entry];
  return row;
}

function tenXFiles({ cells, genes, parts: { data, indices, indptr } }) {
  const linesOf = (_, cell) =>
    Buffer.from(
      Array.from(
        indices.subarray(indptr[cell], indptr[cell + 1]),
        (gene, at) => `${gene + 1} ${cell + 1} ${data[indptr[cell] + at]}\n`,
      ).join(""),
    );
  const header = `%%MatrixMarket matrix coordinate integer general\n${genes.length} ${cells.length} ${data.length}\n`;
  return {
    "matrix.mtx": Buffer.concat([Buffer.from(header), ...cells.map(linesOf)]),
    "features.tsv": Buffer.from(genes.map((gene) => `${gene}\t${gene}\n`).join("")),
    "barcodes.tsv": Buffer.from(cells.join("\n")),
  };
}

function writeHdf5(path, fill) {
  const file = new hdf5.File(path, "w");
  fill(file);
  file.close();
}

function addParts(group, parts) {
  for (const [name, data] of Object.entries(parts))
    group.create_dataset({ name, data, chunks: [Math.min(data.length, 1 << 16)], compression: "gzip" });
}

const writeAnndata = (folder, { cells, genes, parts }) =>
  writeHdf5(join(folder, "data.h5ad"), (file) => {
    file.create_group("obs").create_dataset({ name: "_index", data: cells });
    file.create_group("var").create_dataset({ name: "_index", data: genes });
    const matrix = file.create_group("X");
    matrix.create_attribute("encoding-type", "csr_matrix");
    matrix.create_attribute("shape", [cells.length, genes.length]);
    addParts(matrix, parts);
  });

const WRITERS = {
  mtx: (folder, course) => {
    for (const [name, bytes] of Object.entries(tenXFiles(course))) writeFileSync(join(folder, name), bytes);
  },
  "mtx.gz": (folder, course) => {
    for (const [name, bytes] of Object.entries(tenXFiles(course)))
      writeFileSync(join(folder, `${name}.gz`), gzipSync(bytes));
  },
  zip: (folder, course) => writeFileSync(join(folder, "data.zip"), zipSync(tenXFiles(course), { level: 3 })),
  h5ad: writeAnndata,
  "10x h5": (folder, { cells, genes, parts }) =>
    writeHdf5(join(folder, "data.h5"), (file) => {
      const matrix = file.create_group("matrix");
      addParts(matrix, parts);
      matrix.create_dataset({ name: "shape", data: Int32Array.of(genes.length, cells.length) });
      matrix.create_dataset({ name: "barcodes", data: cells });
      matrix.create_group("features").create_dataset({ name: "id", data: genes });
    }),
  loom: (folder, course) =>
    writeHdf5(join(folder, "data.loom"), (file) => {
      const { cells, genes } = course;
      const data = new Float32Array(genes.length * cells.length);
      for (const cell of cells.keys())
        for (const [gene, value] of denseRow(course, cell).entries()) data[gene * cells.length + cell] = value;
      file.create_dataset({
        name: "matrix",
        data,
        shape: [genes.length, cells.length],
        chunks: [32, 64],
        compression: "gzip",
        compression_opts: 2,
      });
      file.create_group("row_attrs").create_dataset({ name: "Gene", data: genes });
      file.create_group("col_attrs").create_dataset({ name: "CellID", data: cells });
    }),
  csv: (folder, course) => {
    const path = join(folder, "expression.csv");
    writeFileSync(path, `cell,${course.genes}\n`);
    for (const [cell, name] of course.cells.entries())
      appendFileSync(path, `${name},${denseRow(course, cell).join()}\n`);
  },
};

export const FORMATS = Object.keys(WRITERS);

/** A folder with the course in that format, and its metadata. */
export async function writeCourse(course, format) {
  await hdf5.ready;
  const folder = join(SCRATCH, `${course.cells.length}x${course.genes.length}-${format.replace(/\W/, "-")}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  WRITERS[format](folder, course);
  writeFileSync(join(folder, "cells.csv"), course.metadata);
  return folder;
}
