import type { SparseMatrix, Summary } from "../../wasm/index.ts";
import { sequence } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { quote, quoteSome } from "../text.ts";
import { type Assembly, assemble, type Genes } from "./assemble.ts";
import { discover } from "./discover.ts";
import { baseName, type InputFile } from "./file.ts";
import type { CellsIn, Column, Grid, Guess, Layer } from "./grid.ts";
import { idMatches, idParts } from "./id-parts.ts";
import type { Join, SideTable } from "./metadata.ts";
import { findOrientation } from "./orientation.ts";
import { nameByPosition } from "./positions.ts";
import { type Quality, qualityOf } from "./quality.ts";
import { guessScale, type Scale } from "./scale.ts";
import { joinTables, readSideTables } from "./side-tables.ts";

export interface Dataset extends Omit<Assembly, "cellsNamed"> {
  /** What each gene really does, in simulated data. */
  profiles?: string[];
  stored: Summary;
  quality: Quality;
  /** The names of the files that were passed over. */
  unread: string[];
  sources: { file: string; format: string }[];
  /** `fixed` when the format leaves no choice. */
  cellsIn: Guess<CellsIn> & { fixed: boolean };
  layer?: Layer;
  scale: Scale;
  joins: Omit<Join, "columns">[];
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

/** `otherLayers` is given when a layer was picked for the user. */
export function measure(
  engine: Engine,
  matrix: SparseMatrix,
  genes: Genes,
  otherLayers?: string[],
): Pick<Dataset, "stored" | "quality" | "scale"> {
  const { core, job } = engine;
  const stored = core.summarise(matrix, job);
  const quality = qualityOf(engine, matrix, genes, core.cellTotals(matrix, sequence(matrix.geneCount()), job));
  return { stored, quality, scale: guessScale(engine, matrix, stored, otherLayers) };
}

function annotate(
  assembly: Assembly,
  tables: SideTable[],
  { idPattern }: InputSettings,
): Pick<Dataset, "columns" | "joins"> {
  const { cells, genes, cellsNamed, sampleFiles } = assembly;
  if (cells.length === 0 || genes.ids.length === 0)
    throw new CelldialError("malformed-file", "The matrix has no cells or no genes.");
  const joins = joinTables(assembly, tables);
  const distinct = new Set<string>();
  const repeated = joins.some(({ by }) => by === "cell")
    ? cells.find((cell) => distinct.size === distinct.add(cell).size)
    : undefined;
  if (repeated !== undefined) {
    throw new CelldialError(
      "malformed-file",
      `Several cells are named ${quote(repeated)}, so the metadata cannot be joined. Give each cell an ID of its own.`,
    );
  }
  const fromIds = idPattern
    ? [idMatches(cells, idPattern)]
    : cellsNamed && sampleFiles.size === 0
      ? idParts(cells)
      : [];
  return {
    columns: withDistinctNames([...joins.flatMap(({ columns }) => columns), ...assembly.columns, ...fromIds]),
    joins: joins.map(({ columns: _, ...join }) => join),
  };
}

/** The truth that `celldial simulate` writes beside its data. */
function profilesIn(tables: SideTable[], { ids }: Genes): string[] | undefined {
  const truth = tables.find(({ first }) => first.join() === "gene,profile");
  const profiles = new Map(truth?.rows.map(({ fields: [gene, profile] }) => [gene, profile]));
  return truth && ids.map((id) => profiles.get(id) ?? "");
}

/** Reads files into one data set. When it fails, it leaves nothing behind in the core. */
export async function loadDataset(engine: Engine, files: InputFile[], settings: InputSettings): Promise<Dataset> {
  const grids: Grid[] = [];
  let assembly: Assembly | undefined;
  try {
    const { sources, sideFiles, ignored } = await discover(engine, files, settings);
    const notes = ignored.length > 0 ? [`Not read: ${quoteSome(ignored.map(baseName))}.`] : [];
    const sideTables = await readSideTables(engine, sideFiles, notes);
    for (const read of sources) grids.push(await read());
    const [{ layer, cellsIn: settled, rows, columns, format }] = grids;
    if (settings.layer && !layer)
      throw new CelldialError("bad-option", `A ${format} has no layers.`, { remedy: { option: "layer" } });
    const orientations = grids.map((grid) => findOrientation(grid, sideTables, settings.cellsIn));
    const tables = grids.length === 1 ? nameByPosition(grids[0], orientations[0].value, sideTables) : sideTables;
    assembly = assemble(
      engine,
      grids,
      orientations.map(({ value }) => value),
    );
    assembly.notes.push(...notes);
    engine.job.report(1);
    return {
      ...assembly,
      ...annotate(assembly, tables, settings),
      ...measure(
        engine,
        assembly.matrix,
        assembly.genes,
        settings.layer ? undefined : layer?.choices.filter((name) => name !== layer.value),
      ),
      unread: ignored.map(({ name }) => name),
      sources: grids.map(({ file, format }) => ({ file, format })),
      cellsIn: {
        ...orientations[0],
        fixed: settled !== undefined && !(format === "Matrix Market" && rows.length === columns.length),
      },
      layer,
      profiles: profilesIn(tables, assembly.genes),
    };
  } catch (error) {
    assembly?.matrix.delete();
    throw engine.translate(error);
  } finally {
    for (const { matrix } of grids) matrix.delete();
  }
}
