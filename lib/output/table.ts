export type Value = string | number | boolean | undefined;

/** Named columns of equal length. Absent ones are left out. */
export type Table = Record<string, ArrayLike<Value> | undefined>;

const SIGNIFICANT_DIGITS = 7;

function textField(text: string): string {
  // A spreadsheet would run these as formulas. celldial's readers take the apostrophe off again.
  const guarded = /^'*[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",;\t\r\n]|^[\s#]|\s$/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function field(value: Value): string {
  if (typeof value === "string") return textField(value);
  if (typeof value !== "number") return String(value ?? "");
  return Number.isNaN(value)
    ? ""
    : String(Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

export function toCsv(table: Table): string {
  const columns = Object.values(table).filter((column) => column !== undefined);
  const lines = [
    Object.keys(table)
      .filter((name) => table[name])
      .map(textField)
      .join(","),
  ];
  for (let row = 0; row < columns[0].length; row++) lines.push(columns.map((column) => field(column[row])).join(","));
  return `${lines.join("\n")}\n`;
}

/** The rows at these positions. */
export const rowsOf = (table: Table, rows: number[]): Table =>
  Object.fromEntries(Object.entries(table).map(([name, column]) => [name, column && rows.map((row) => column[row])]));

export const rowCount = (table: Table): number => Object.values(table).find(Boolean)?.length ?? 0;

export const leadingRows = (table: Table, most = 25): Table =>
  rowsOf(table, [...Array(Math.min(rowCount(table), most)).keys()]);
