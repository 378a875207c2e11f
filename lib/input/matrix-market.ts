import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { counted, grouped } from "../text.ts";
import { plainBytes } from "./bytes.ts";
import { feed, inFile } from "./feed.ts";
import { baseName, type InputFile } from "./file.ts";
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
async function readNameList(engine: Engine, file: InputFile, unheadedColumns: string[]): Promise<Axis> {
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

export async function readMatrixMarket(engine: Engine, files: Triplet, { cellsIn }: InputSettings): Promise<Grid> {
  const genes = await readNameList(engine, files.genes, FEATURE_COLUMNS);
  const cells = await readNameList(engine, files.cells, ["barcode"]);
  const reader = new engine.core.MatrixMarketReader();
  const matrix = await inFile(engine, files.matrix, () => feed(engine, reader, files.matrix, plainBytes)).finally(() =>
    reader.delete(),
  );
  const [rows, columns] = [matrix.geneCount(), matrix.cellCount()];
  const grid = { file: files.matrix.name, format: "Matrix Market", matrix, notes: [] };
  // Cell Ranger and STARsolo put cells in columns. kallisto and Parse, known by their lists' types, put them in rows.
  const squareWithCellsInRows =
    rows === columns && (cellsIn ?? (/\.(txt|csv)/i.test(files.genes.name) ? "rows" : "columns")) === "rows";
  const square = cellsIn ? "as you chose" : "the matrix is square, and such files have it so";
  const reasonFor = (side: string): string =>
    rows === columns ? square : `the ${side} match ${baseName(files.cells)}`;
  if (rows === genes.length && columns === cells.length && !squareWithCellsInRows) {
    return { ...grid, rows: genes, columns: cells, cellsIn: { value: "columns", reason: reasonFor("columns") } };
  }
  if (rows === cells.length && columns === genes.length) {
    return {
      ...grid,
      rows: cells,
      columns: genes,
      cellsIn: { value: "rows", reason: reasonFor("rows") },
    };
  }
  matrix.delete();
  throw new CelldialError(
    "malformed-file",
    `The matrix is ${grouped(rows)} × ${grouped(columns)}, but ${baseName(files.genes)} lists ${counted(genes.length, "gene")} and ${baseName(files.cells)} ${counted(cells.length, "cell")}. The three files must come from the same run.`,
    { file: files.matrix.name },
  );
}
