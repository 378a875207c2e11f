import type { CellTotals, SparseMatrix, Summary } from "../../wasm/index.ts";
import { sequence } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings, ValueScale } from "../options/schemas.ts";
import { counted, quote, quoteSome } from "../text.ts";
import { type Assembly, assemble, type Genes } from "./assemble.ts";
import { discover } from "./discover.ts";
import { inFile } from "./feed.ts";
import { baseName, type InputFile } from "./file.ts";
import type { CellsIn, Column, Grid, Guess } from "./grid.ts";
import { type Join, joinById, matchIds, type SideTable, sideTable } from "./metadata.ts";
import { findOrientation } from "./orientation.ts";
import { readHead, readRecords } from "./records.ts";
import { guessScale } from "./scale.ts";
import { describesGenes } from "./vocabulary.ts";

export interface Dataset {
  matrix: SparseMatrix;
  cells: string[];
  genes: Genes;
  /** What each gene really does, in simulated data. */
  profiles?: string[];
  columns: Column[];
  stored: Summary;
  totals: CellTotals;
  sources: { file: string; format: string }[];
  cellsIn: Guess<CellsIn>;
  scale: Guess<ValueScale | undefined>;
  joins: Omit<Join, "columns">[];
  notes: string[];
}

async function readSideTables(engine: Engine, files: InputFile[]): Promise<SideTable[]> {
  const tables: SideTable[] = [];
  for (const file of files.filter(({ size }) => size > 0 || files.length === 1)) {
    const records = await inFile(engine, file, async () =>
      readRecords(engine, file, (await readHead(engine, file)).delimiter),
    );
    tables.push(sideTable(file.name, records));
  }
  return tables;
}

function joinTables({ cells, notes }: Assembly, tables: SideTable[], required: boolean): Join[] {
  return tables.flatMap((table) => {
    const match = matchIds(table, cells);
    if (match.count > 0 && !describesGenes(table.first[match.column] ?? "")) return [joinById(table, cells, match)];
    const listed = quoteSome(table.rows.slice(0, 2).map(({ fields }) => fields[0]));
    const reason = `None of its IDs matches a cell: it starts with ${listed || "nothing"}, and the cells with ${quoteSome(cells.slice(0, 2))}.`;
    if (required) throw new CelldialError("unmatched-cells", reason, { file: table.file });
    if (!describesGenes(table.first[0])) notes.push(`${table.file} was not used. ${reason}`);
    return [];
  });
}

/** Keeps every column reachable when two share a name. */
function withDistinctNames(columns: Column[]): Column[] {
  const distinct = new Map<string, Column>();
  for (const column of columns) {
    if (distinct.get(column.name)?.values.every((value, cell) => value === column.values[cell])) continue;
    let name = column.name;
    for (let copy = 2; distinct.has(name); copy++) name = `${column.name} (${copy})`;
    distinct.set(name, { ...column, name });
  }
  return [...distinct.values()];
}

export function measure({ core, job }: Engine, matrix: SparseMatrix): Pick<Dataset, "stored" | "totals" | "scale"> {
  const stored = core.summarise(matrix, job);
  const totals = core.cellTotals(matrix, sequence(matrix.geneCount()), job);
  return { stored, totals, scale: guessScale(stored, matrix.cellCount() * matrix.geneCount()) };
}

function describeAssembly(
  engine: Engine,
  assembly: Assembly,
  tables: SideTable[],
  settings: InputSettings,
): Omit<Dataset, "sources" | "cellsIn"> {
  const { matrix, cells, genes, notes } = assembly;
  if (cells.length === 0 || genes.ids.length === 0)
    throw new CelldialError("malformed-file", "The matrix has no cells or no genes.");
  const joins = joinTables(assembly, tables, settings.metadata !== undefined);
  const distinct = new Set<string>();
  const repeated = cells.find((cell) => distinct.size === distinct.add(cell).size);
  if (repeated !== undefined && joins.length > 0) {
    throw new CelldialError(
      "malformed-file",
      `Several cells are named ${quote(repeated)}, so the metadata cannot be joined. Give each cell an ID of its own.`,
    );
  }
  for (const { file, matchedCells, loosely } of joins) {
    if (matchedCells < cells.length)
      notes.push(`${counted(cells.length - matchedCells, "cell")} not in ${file} will be scored but not trained on.`);
    if (loosely)
      notes.push(`The IDs in ${file} match only when punctuation, letter case and a final "-1" are set aside.`);
  }
  return {
    ...assembly,
    columns: withDistinctNames([...joins.flatMap(({ columns }) => columns), ...assembly.columns]),
    joins: joins.map(({ columns: _, ...join }) => join),
    ...measure(engine, matrix),
  };
}

/** Reads files into one data set. When it fails, it leaves nothing behind in the core. */
export async function loadDataset(engine: Engine, files: InputFile[], settings: InputSettings): Promise<Dataset> {
  const grids: Grid[] = [];
  let assembly: Assembly | undefined;
  try {
    const { sources, sideFiles, ignored } = await discover(engine, files, settings);
    const tables = await readSideTables(engine, sideFiles);
    for (const source of sources) grids.push(await source.read());
    const orientations = grids.map((grid) => findOrientation(grid, tables, settings.cellsIn));
    assembly = assemble(
      engine,
      grids,
      orientations.map(({ value }) => value),
    );
    if (ignored.length > 0) assembly.notes.push(`Not read: ${quoteSome(ignored.map(baseName))}.`);
    const described = describeAssembly(engine, assembly, tables, settings);
    return { ...described, sources: grids.map(({ file, format }) => ({ file, format })), cellsIn: orientations[0] };
  } catch (error) {
    assembly?.matrix.delete();
    throw engine.translate(error);
  } finally {
    for (const { matrix } of grids) matrix.delete();
  }
}
