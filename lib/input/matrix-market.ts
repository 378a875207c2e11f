import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { counted, grouped } from "../text.ts";
import { feed, inFile } from "./feed.ts";
import { baseName, type InputFile, plainBytes } from "./file.ts";
import type { Axis, Grid } from "./grid.ts";
import { readHead, readRecords, type TextRecord } from "./records.ts";
import { CELL_ID_NAMES, GENE_ID_NAMES, NON_VALUE_NAMES } from "./vocabulary.ts";

export interface Triplet {
  matrix: InputFile;
  genes: InputFile;
  cells: InputFile;
}

const FEATURE_COLUMNS = ["gene_id", "gene_symbol", "feature_type"];

/** A list of genes or cells, one on each line, with or without a header. */
export async function readNameList(engine: Engine, file: InputFile, unheadedColumns: string[]): Promise<Axis> {
  const records: TextRecord[] = await inFile(engine, file, async () => {
    const { delimiter } = await readHead(engine, file, { blanksDelimit: false });
    return readRecords(engine, file, /\.csv/i.test(file.name) ? delimiter : "\t");
  });
  const first = records[0].fields;
  const headed = first.some((field) => field === "x" || NON_VALUE_NAMES.has(field.toLowerCase())) || first[0] === "";
  const body = headed ? records.slice(1) : records;
  const width = body[0]?.fields.length ?? 1;
  const names = headed
    ? [...Array(Math.max(width - first.length, 0)).fill(""), ...first]
    : unheadedColumns.slice(0, width);
  const columns = names.map((name, column) => ({ name, values: body.map(({ fields }) => fields[column] ?? "") }));
  const isId = (name: string): boolean =>
    name === "x" || GENE_ID_NAMES.has(name.toLowerCase()) || CELL_ID_NAMES.has(name.toLowerCase());
  const ids = columns.find(({ name }) => isId(name)) ?? columns[0];
  return { length: body.length, names: ids.values, annotations: columns.filter((column) => column !== ids) };
}

export async function readMatrixMarket(engine: Engine, files: Triplet): Promise<Grid> {
  const genes = await readNameList(engine, files.genes, FEATURE_COLUMNS);
  const cells = await readNameList(engine, files.cells, ["barcode"]);
  const reader = new engine.core.MatrixMarketReader();
  const matrix = await inFile(engine, files.matrix, () => feed(engine, reader, files.matrix, plainBytes)).finally(() =>
    reader.delete(),
  );
  const [rows, columns] = [matrix.geneCount(), matrix.cellCount()];
  const grid = { file: files.matrix.name, format: "Matrix Market", matrix, notes: [] };
  if (rows === genes.length && columns === cells.length) {
    const reason =
      rows === columns
        ? "as Cell Ranger writes it; the matrix is square"
        : `the columns match ${baseName(files.cells)}`;
    return { ...grid, rows: genes, columns: cells, cellsIn: { value: "columns", reason } };
  }
  if (rows === cells.length && columns === genes.length) {
    return {
      ...grid,
      rows: cells,
      columns: genes,
      cellsIn: { value: "rows", reason: `the rows match ${baseName(files.cells)}` },
    };
  }
  matrix.delete();
  throw new CelldialError(
    "malformed-file",
    `The matrix is ${grouped(rows)} × ${grouped(columns)}, but ${baseName(files.genes)} lists ${counted(genes.length, "gene")} and ${baseName(files.cells)} ${counted(cells.length, "cell")}. The three files must come from the same run.`,
    { file: files.matrix.name },
  );
}
