import { plainName } from "./file.ts";
import type { Axis, CellsIn, Column, Grid, Guess } from "./grid.ts";
import type { SideTable } from "./metadata.ts";
import { isNumeric } from "./records.ts";
import { geneLikeness, METADATA_NAME, NON_VALUE_NAMES } from "./vocabulary.ts";

/** A side table's columns if it has exactly `length` rows. Without a header, the first is named after the file. */
export function columnsByPosition({ file, first, rows }: SideTable, length: number): Column[] | undefined {
  const headed = first.some(
    (field, column) =>
      NON_VALUE_NAMES.has(field.toLowerCase()) || (!isNumeric(field) && isNumeric(rows[0]?.fields[column] ?? "")),
  );
  const body = headed ? rows : [{ fields: first }, ...rows];
  if (body.length !== length) return undefined;
  const stem = plainName({ name: file }).replace(/\.\w+$/, "");
  return first.map((name, column) => ({
    name: (headed ? name : column === 0 && stem) || `column ${column + 1}`,
    values: body.map(({ fields }) => fields[column] ?? ""),
  }));
}

const areDistinct = ({ values }: Column): boolean => new Set(values).size === values.length;

export const holdsIds = (column: Column): boolean =>
  areDistinct(column) && column.values.every((value) => !isNumeric(value) || /^\d+$/.test(value));

const namesIn = (table: SideTable, { length }: Axis): Column | undefined =>
  columnsByPosition(table, length)?.find(
    ({ values }, column) => column === 0 && new Set(values).size > 0.9 * length && !values.some(isNumeric),
  );

/** For a matrix without names: the side whose length a file of labels, or of genes, has. */
export function orientationByLength({ rows, columns }: Grid, tables: SideTable[]): Guess<CellsIn> | undefined {
  if (rows.length === columns.length) return undefined;
  for (const table of tables) {
    const [side] = (["rows", "columns"] as const).filter((name) =>
      columnsByPosition(table, { rows, columns }[name].length),
    );
    if (!side) continue;
    const reason = `there are as many ${side} as lines in ${table.file}`;
    if (table.namedAs === "metadata" || METADATA_NAME.test(plainName({ name: table.file })))
      return { value: side, reason };
    if (
      /gene/.test(plainName({ name: table.file })) ||
      geneLikeness(namesIn(table, { rows, columns }[side])?.values) > 0
    ) {
      return { value: side === "rows" ? "columns" : "rows", reason };
    }
  }
  return undefined;
}

/** Gives a matrix's unnamed sides the names that side files list. Returns the tables that are left to join. */
export function nameByPosition(grid: Grid, cellsIn: CellsIn, tables: SideTable[]): SideTable[] {
  const [cells, genes] = cellsIn === "rows" ? [grid.rows, grid.columns] : [grid.columns, grid.rows];
  const adopt = (axis: Axis, noun: string, candidates: SideTable[]): SideTable | undefined => {
    const table = axis.names ? undefined : candidates.find((table) => namesIn(table, axis));
    if (!table) return undefined;
    axis.names = namesIn(table, axis)?.values;
    grid.notes.push(`The ${noun} take their names from ${table.file}, by position.`);
    return table;
  };
  const ofCells = (table: SideTable): boolean =>
    table.namedAs !== undefined || /cell|barcode|meta/.test(plainName({ name: table.file }));
  const geneTable = adopt(
    genes,
    "genes",
    tables.filter((table) => !ofCells(table)),
  );
  const rest = tables.filter((table) => table !== geneTable);
  const cellTable = adopt(cells, "cells", rest);
  return rest.filter((table) => table !== cellTable || table.width > 1);
}
