import type { Engine } from "../engine.ts";
import type { InputSettings } from "../options/schemas.ts";
import { utf8Bytes } from "./bytes.ts";
import { feed } from "./feed.ts";
import type { InputFile } from "./file.ts";
import type { Grid } from "./grid.ts";
import { splitRecords } from "./records.ts";
import { findNumberStyle, type Layout } from "./table-layout.ts";
import { CELL_ID_NAMES, describesGenes, GENE_ID_NAMES, GENE_SYMBOL_NAMES } from "./vocabulary.ts";

interface LongColumns {
  geneColumn: number;
  cellColumn: number;
  valueColumn: number;
}

const VALUE_NAME = /^(counts?|values?|expr(ession)?|umis?|umi_counts?|n|tpm|fpkm|ct|logcounts)$/;

/** A long table is known by having columns headed as genes, cells and values. */
export function longColumns({ header = [] }: Layout): LongColumns | undefined {
  const names = header.map((name) => name.toLowerCase());
  const firstOf = (...tests: ((name: string) => boolean)[]): number =>
    tests.map((test) => names.findIndex(test)).find((column) => column >= 0) ?? -1;
  const columns = {
    geneColumn: firstOf(
      (name) => GENE_ID_NAMES.has(name),
      (name) => GENE_SYMBOL_NAMES.has(name),
    ),
    cellColumn: firstOf(
      (name) => CELL_ID_NAMES.has(name),
      (name) => name === "sample",
    ),
    valueColumn: firstOf((name) => VALUE_NAME.test(name)),
  };
  return Object.values(columns).includes(-1) ? undefined : columns;
}

export async function readLongTable(
  engine: Engine,
  file: InputFile,
  layout: Layout,
  columns: LongColumns,
  settings: InputSettings,
): Promise<Grid> {
  const { header = [], delimiter, body } = layout;
  const { decimalMark, grouped } = findNumberStyle(
    { ...layout, textColumns: [...header.keys()].filter((column) => column !== columns.valueColumn) },
    settings,
  );
  const reader = new engine.core.LongTableReader({
    ...columns,
    delimiter: delimiter.charCodeAt(0),
    decimalMark: decimalMark.charCodeAt(0),
    grouped,
    firstLine: body[0]?.line ?? 2,
    missingAsZero: settings.missing === "zero",
  });
  try {
    const matrix = await feed(engine, reader, file, utf8Bytes);
    const text = reader.text();
    const [genes, cells] = [splitRecords(text.genes as string), splitRecords(text.cells as string)];
    const valuesIn = (column: number): string[] => cells.map((fields) => fields[column] ?? "");
    const annotations = header.flatMap((name, column) =>
      !name || describesGenes(name) || Object.values(columns).includes(column)
        ? []
        : [{ name, values: valuesIn(column) }],
    );
    return {
      file: file.name,
      format: "long table",
      matrix,
      rows: { length: genes.length, names: genes.map(([name]) => name), annotations: [] },
      columns: { length: cells.length, names: valuesIn(columns.cellColumn), annotations },
      cellsIn: { value: "columns", reason: "each row names its cell and gene" },
      notes: [],
    };
  } finally {
    reader.delete();
  }
}
