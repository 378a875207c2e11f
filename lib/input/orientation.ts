import { CelldialError } from "../errors.ts";
import { grouped, quote } from "../text.ts";
import type { Axis, CellsIn, Grid, Guess } from "./grid.ts";
import { matchIds, type SideTable } from "./metadata.ts";
import { orientationByLength } from "./positions.ts";
import { describesCells, describesGenes, geneLikeness } from "./vocabulary.ts";

type Clue = Guess<CellsIn> | undefined;

function fromMetadata({ rows, columns }: Grid, tables: SideTable[]): Clue {
  for (const table of tables.filter(({ first }) => !describesGenes(first[0]))) {
    const matches = ({ names }: Axis): number => (names ? matchIds(table, names).count : 0);
    const inColumns = matches(columns);
    const inRows = inColumns === table.rows.length && rows.names?.[0] !== columns.names?.[0] ? 0 : matches(rows);
    if (inRows === 0 && inColumns > 0) return { value: "columns", reason: "the column names match the metadata" };
    if (inColumns === 0 && inRows > 0) return { value: "rows", reason: "the row names match the metadata" };
  }
  return undefined;
}

function fromNames({ rows, columns }: Grid): Clue {
  const [inRows, inColumns] = [geneLikeness(rows.names), geneLikeness(columns.names)];
  if (inRows === inColumns) return undefined;
  const value = inRows > inColumns ? "columns" : "rows";
  const [side, likeness] = inRows === 0 ? ["column", inColumns] : ["row", inRows];
  return { value, reason: `the ${side} names look like ${likeness > 0 ? "genes" : "cell IDs"}` };
}

function fromHeadings({ rows, columns }: Grid): Clue {
  for (const heading of [rows.title ?? "", ...rows.annotations.map(({ name }) => name)]) {
    const reason = `there is a column headed ${quote(heading)}`;
    if (describesGenes(heading)) return { value: "columns", reason };
    if (describesCells(heading)) return { value: "rows", reason };
  }
  const labels = columns.annotations.find(({ name }) => describesCells(name));
  return labels && { value: "columns", reason: `there is a row headed ${quote(labels.name)}` };
}

export function findOrientation(grid: Grid, tables: SideTable[], chosen?: CellsIn): Guess<CellsIn> {
  if (grid.cellsIn) return grid.cellsIn;
  if (chosen) return { value: chosen, reason: "as you chose" };
  const clue = fromMetadata(grid, tables) ?? fromNames(grid) ?? fromHeadings(grid) ?? orientationByLength(grid, tables);
  if (clue) return clue;
  throw new CelldialError(
    "ambiguous-input",
    `Nothing in this table of ${grouped(grid.rows.length)} rows and ${grouped(grid.columns.length)} columns tells which are the cells.`,
    { file: grid.file, remedy: { option: "cellsIn", choices: ["rows", "columns"] } },
  );
}
