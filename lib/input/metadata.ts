import { countWhere, NONE } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import { quote } from "../text.ts";
import type { Column } from "./grid.ts";
import { commonest, type TextRecord, tableStart } from "./records.ts";
import { CELL_ID_NAMES, describesCells } from "./vocabulary.ts";

/** A table of annotations, with its first row not yet known to be a header. */
export interface SideTable {
  file: string;
  first: string[];
  rows: TextRecord[];
  width: number;
  namedAs?: "metadata" | "sampleSheet";
}

export interface Join {
  file: string;
  by: "cell" | "sample" | "position";
  matchedCells: number;
  unmatchedRows: number;
  /** Whether IDs had to be compared without their punctuation, letter case or "-1". */
  loosely: boolean;
  columns: Column[];
}

export function sideTable(file: string, records: TextRecord[]): SideTable {
  const start = tableStart(records);
  const hasKnownName = (record?: TextRecord): boolean => record?.fields.some(describesCells) ?? false;
  // A row of group headings may stand above the header.
  const [first, ...rows] = records.slice(
    !hasKnownName(records[start]) && hasKnownName(records[start + 1]) && !hasKnownName(records[start + 2])
      ? start + 1
      : start,
  );
  const width = Math.max(commonest(rows.slice(0, 200).map(({ fields }) => fields.length)), first.fields.length);
  const unnamedFirst = first.fields.length === width - 1 && rows.some(({ fields }) => fields[width - 1]);
  return { file, first: unnamedFirst ? ["", ...first.fields] : first.fields, rows, width };
}

/** What is left of an ID once R, Seurat or a spreadsheet has rewritten it. */
const looseId = (id: string): string =>
  id
    .replace(/^X(?=\d)/, "")
    .replace(/(?<=[ACGT]{8})[-.]1$/, "")
    .replace(/[^\p{L}\p{N}]/gu, ".")
    .toLowerCase();

interface IdMatch {
  column: number;
  count: number;
  key: (id: string) => string;
}

function bestIdColumn({ first, rows, width }: SideTable, names: string[], key: (id: string) => string): IdMatch {
  const known = new Set(names.map(key));
  const matches = Array.from({ length: Math.min(width, 200) }, (_, column) => {
    const found = new Set<string>();
    for (const { fields } of rows) if (fields[column] && known.has(key(fields[column]))) found.add(fields[column]);
    return { column, count: found.size, key };
  });
  // Row numbers can match numeric IDs by accident, so a column headed as IDs goes first.
  const headed = matches.filter(({ column, count }) => count > 0 && CELL_ID_NAMES.has(first[column]?.toLowerCase()));
  return (headed.length > 0 ? headed : matches).reduce((best, next) => (next.count > best.count ? next : best));
}

/** The column of `table` that holds most of `names`. */
export function matchIds(table: SideTable, names: string[]): IdMatch {
  const exact = bestIdColumn(table, names, String);
  if (exact.count >= Math.min(names.length, table.rows.length)) return exact;
  if (new Set(names.map(looseId)).size < names.length) return exact;
  const loose = bestIdColumn(table, names, looseId);
  return loose.count > exact.count ? loose : exact;
}

function checkWidth({ file, first }: SideTable, { line, fields }: TextRecord): void {
  if (!fields.slice(first.length).some(Boolean)) return;
  throw new CelldialError(
    "malformed-file",
    `The row has ${fields.length} fields, but the header has ${first.length}. Look for a separator inside a value.`,
    { file, line },
  );
}

/** Gives each of `cells` its row of `table`, by ID and never by position. */
export function joinById(table: SideTable, cells: string[], { column: idColumn, key }: IdMatch): Join {
  const { file, first } = table;
  const wanted = new Set(cells.map(key));
  const headed = !wanted.has(key(first[idColumn] ?? ""));
  const rows = headed ? table.rows : [{ line: 1, fields: first }, ...table.rows];
  const rowOfId = new Map<string, number>();
  for (const [index, row] of rows.entries()) {
    const id = key(row.fields[idColumn] ?? "");
    if (!wanted.has(id)) continue;
    checkWidth(table, row);
    const earlier = rows[rowOfId.get(id) ?? index];
    if (earlier !== row && earlier.fields.join() !== row.fields.join()) {
      const reason = `The ID ${quote(row.fields[idColumn])} is also on line ${earlier.line}, with other values. Keep one of the two.`;
      throw new CelldialError("malformed-file", reason, { file, line: row.line });
    }
    rowOfId.set(id, index);
  }
  const rowOfCell = cells.map((cell) => rowOfId.get(key(cell)) ?? NONE);
  const nameOf = (column: number): string => (headed && first[column]) || `column ${column + 1}`;
  const columns = first
    .map((_, column) => ({ name: nameOf(column), values: rowOfCell.map((row) => rows[row]?.fields[column] ?? "") }))
    .filter(({ values }, column) => column !== idColumn && (first[column] !== "" || values.some(Boolean)));
  const matchedCells = countWhere(rowOfCell, (row) => row !== NONE);
  return {
    file,
    by: "cell",
    matchedCells,
    unmatchedRows: rows.length - rowOfId.size,
    loosely: key === looseId,
    columns,
  };
}
