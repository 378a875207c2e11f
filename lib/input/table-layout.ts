import { countWhere, shareWhere } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { quote } from "../text.ts";
import { commonest, isNumeric, type Records, type TextRecord, tableStart } from "./records.ts";
import { isMissing, NON_VALUE_NAMES } from "./vocabulary.ts";

/** How a delimited matrix is laid out, going by its first records. */
export interface Layout {
  delimiter: string;
  /** One name for each column, or none when the table has no header. */
  header?: string[];
  body: TextRecord[];
  columnCount: number;
  /** Columns of names and annotations. */
  textColumns: number[];
}

const isText = (field = ""): boolean =>
  !isMissing(field) && !isNumeric(field) && !/^(-?inf(inity)?|[-.])$/i.test(field);
const isKnownName = (name = ""): boolean => NON_VALUE_NAMES.has(name.toLowerCase());
const isWhole = (field: string): boolean => /^\d+$/.test(field);

const countsUp = (fields: string[]): boolean =>
  fields.length > 3 && fields.every((field, index) => isWhole(field) && Number(field) === Number(fields[0]) + index);

function isHeader({ fields }: TextRecord, body: TextRecord[]): boolean {
  if (fields[0] === "" || isKnownName(fields[0]) || countsUp(fields.slice(1))) return true;
  return fields.some((field, column) => isText(field) && body.some((record) => isNumeric(record.fields[column] ?? "")));
}

/** An outer column of whole numbers, in a table whose other values have decimals, holds labels or IDs. */
function standsApart(column: number, name: string | undefined, rows: TextRecord[], columnCount: number): boolean {
  if (name === undefined || rows.length < 8 || (column > 1 && column < columnCount - 1)) return false;
  const own = rows.map(({ fields }) => fields[column] ?? "");
  const others = rows
    .slice(0, 20)
    .flatMap(({ fields }) => fields.filter((field, at) => at !== column && at < 50 && isNumeric(field)));
  const labelLike = /^(h|hrs?|t|tp|d)$/i.test(name) || own.some((field) => field !== "0");
  return own.every(isWhole) && labelLike && shareWhere(others, isWhole) < 0.1;
}

function findTextColumns(
  header: string[] | undefined,
  body: TextRecord[],
  columnCount: number,
  { missing }: InputSettings,
): number[] {
  const valueRows = body.filter(
    ({ fields }) => fields.some(isNumeric) && !isKnownName(fields[0]) && !fields[0].startsWith("#"),
  );
  const textColumns: number[] = [];
  for (let column = 0; column < columnCount; column++) {
    const fields = valueRows.map((record) => record.fields[column] ?? "");
    const numbers = countWhere(fields, isNumeric);
    const name = header?.[column];
    const empty = numbers === 0 && fields.every((field) => field === "") && (!name || missing === "refuse");
    const numericIds = (): boolean =>
      column === 0 &&
      header !== undefined &&
      (name === "" || (fields.length >= 8 && fields.every(isWhole) && countsUp(fields)));
    if (
      isKnownName(name) ||
      empty ||
      standsApart(column, name, valueRows, columnCount) ||
      numericIds() ||
      (numbers < fields.length && countWhere(fields, isText) > numbers)
    ) {
      textColumns.push(column);
    }
  }
  return textColumns;
}

export function findLayout({ delimiter, records }: Records, settings: InputSettings): Layout {
  const [first, ...rest] = records.slice(tableStart(records));
  const width = commonest((rest.length > 0 ? rest : [first]).map(({ fields }) => fields.length));
  // R leaves the column of row names out of its header. A separator at the end of each row does not count.
  const shortHeader = first.fields.length === width - 1 && rest.some(({ fields }) => fields[width - 1]);
  const hasHeader = shortHeader || rest.length === 0 || isHeader(first, rest);
  const names = shortHeader ? ["", ...first.fields] : first.fields.with(0, first.fields[0].replace(/^#\s*/, ""));
  const header = hasHeader ? names : undefined;
  const body = hasHeader ? rest : [first, ...rest];
  const columnCount = header ? header.findLastIndex((name) => name !== "") + 1 : width;
  return { delimiter, header, body, columnCount, textColumns: findTextColumns(header, body, columnCount, settings) };
}

export interface NumberStyle {
  decimalMark: string;
  /** Whether the decimal mark is certain, so that the other mark can only separate thousands. */
  grouped: boolean;
}

export function findNumberStyle({ delimiter, body, textColumns }: Layout, { decimal }: InputSettings): NumberStyle {
  if (decimal) return { decimalMark: decimal === "comma" ? "," : ".", grouped: true };
  const skipped = new Set(textColumns);
  let doubtful: { line: number; field: string } | undefined;
  for (const { line, fields } of body) {
    for (const [column, field] of fields.entries()) {
      const [mark] = /[.,](?=[^.,]*$)/.exec(field) ?? [];
      if (!mark || skipped.has(column) || !isNumeric(field)) continue;
      if (field.indexOf(mark) < field.lastIndexOf(mark))
        return { decimalMark: mark === "." ? "," : ".", grouped: true };
      const couldBeThousands = /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(field) && (mark === "," || delimiter === ";");
      if (!couldBeThousands) return { decimalMark: mark, grouped: true };
      doubtful ??= { line, field };
    }
  }
  if (!doubtful) return { decimalMark: delimiter === ";" ? "," : ".", grouped: false };
  throw new CelldialError(
    "ambiguous-input",
    `${quote(doubtful.field)} could be a decimal or a number in the thousands. Which mark is the decimal one?`,
    {
      line: doubtful.line,
      remedy: { option: "decimal", choices: ["point", "comma"] },
    },
  );
}
