import { countWhere, tally } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { utf8Bytes } from "./bytes.ts";
import type { InputFile } from "./file.ts";

export const FIELD_END = "\x1f";
const RECORD_END = "\x1e";

export interface TextRecord {
  line: number;
  fields: string[];
}

/** The start of a delimited file, or all of it, without its blank rows. */
export interface Records {
  delimiter: string;
  records: TextRecord[];
}

const DELIMITERS = ["\t", ";", ",", "|"];
const HEAD_CHARACTERS = 32 << 10;
const HEAD_LINES = 16;
const LONGEST_HEAD = 64 << 20;
const LONGEST_SIDE_TABLE = 400 << 20;

const filledCount = ({ fields }: TextRecord): number => countWhere(fields, (field) => field !== "");

/** Undoes the apostrophe with which a spreadsheet, or celldial's own tables, keep a name from becoming a formula. */
const unguard = (field: string): string => (field[0] === "'" && /^'+[=+\-@]/.test(field) ? field.slice(1) : field);

/** Takes apart the text that the core's readers keep. */
export const splitRecords = (joined: string): string[][] =>
  joined
    .split(RECORD_END)
    .slice(0, -1)
    .map((record) => record.split(FIELD_END).map(unguard));

/** The commonest of `counts`; of equally common ones, the largest. */
export const commonest = (counts: number[]): number =>
  [...tally(counts)].reduce(
    (best, next) => (next[1] > best[1] || (next[1] === best[1] && next[0] > best[0]) ? next : best),
    [0, 0],
  )[0];

function split({ core, job }: Engine, text: string, delimiter: string, whole: boolean): TextRecord[] {
  const joined = core.splitTable(new TextEncoder().encode(text), delimiter.charCodeAt(0), whole);
  const rows = new TextDecoder().decode(joined).split(RECORD_END);
  job.report(0);
  const records = rows.map((row) => {
    const fields = row.split(FIELD_END);
    return { line: Number(fields.shift()), fields: row.includes("'") ? fields.map(unguard) : fields };
  });
  return records.filter(({ fields }) => fields.some((field) => field !== ""));
}

/** Reads on until `enough` says so, and tells whether the file ended first. */
async function readText(
  file: InputFile,
  enough: (length: number, lines: number) => boolean,
): Promise<{ text: string; whole: boolean }> {
  const decoder = new TextDecoder();
  let text = "";
  let lines = 0;
  for await (const chunk of utf8Bytes(file)) {
    for (let start = 0; start < chunk.length; start += HEAD_CHARACTERS) {
      const piece = decoder.decode(chunk.subarray(start, start + HEAD_CHARACTERS), { stream: true });
      if (piece.includes("\0"))
        throw new CelldialError(
          "unsupported-input",
          "This is not a text table, nor another format that celldial reads.",
        );
      text += piece;
      if (lines < HEAD_LINES) lines += piece.match(/[^\r\n][\r\n]/g)?.length ?? 0;
      if (enough(text.length, lines)) return { text, whole: false };
    }
  }
  return { text, whole: true };
}

/** How well a delimiter fits: the share of records that it cuts into the same number of fields, if that is several. */
function regularity(records: TextRecord[]): number {
  const widths = records.filter(({ fields }) => !fields[0].startsWith("#")).map(({ fields }) => fields.length);
  const width = commonest(widths);
  return width > 1 ? countWhere(widths, (other) => other === width) / widths.length : 0;
}

/** Reads the first records of a table and finds its delimiter. Blanks count only when nothing else does. */
export async function readHead(engine: Engine, file: InputFile, { blanksDelimit = true } = {}): Promise<Records> {
  const { text, whole } = await readText(
    file,
    (length, lines) => length > HEAD_CHARACTERS && (lines >= HEAD_LINES || length > LONGEST_HEAD),
  );
  const attempt = (delimiter: string): Records & { fit: number } => {
    const records = split(engine, whole ? `${text}\n\n` : text, delimiter, false);
    return { delimiter, records, fit: regularity(records) };
  };
  const attempts = DELIMITERS.filter((delimiter) => delimiter === "\t" || text.includes(delimiter)).map(attempt);
  if (blanksDelimit && attempts.every(({ fit }) => fit === 0)) attempts.push(attempt(" "));
  const best = attempts.reduce((leader, next) => (next.fit > leader.fit ? next : leader));
  if (best.records.length > 0) return best;
  if (!whole)
    throw new CelldialError("too-large", "The first line is over 64 MB long, or has a quote that is never closed.");
  split(engine, text, best.delimiter, true);
  throw new CelldialError("malformed-file", "The file is empty.");
}

/** All the records of a side table, such as metadata or a list of genes. */
export async function readRecords(engine: Engine, file: InputFile, delimiter: string): Promise<TextRecord[]> {
  const { text, whole } = await readText(file, (length) => length > LONGEST_SIDE_TABLE);
  if (!whole)
    throw new CelldialError(
      "too-large",
      "A table of names or annotations may hold up to 400 MB. Keep only the columns that you need.",
    );
  return split(engine, text, delimiter, true);
}

/** Where a table starts, below any titles and comments. */
export function tableStart(records: TextRecord[]): number {
  const isComment = ({ fields }: TextRecord): boolean => fields[0].startsWith("#");
  const sample = records.slice(0, 200).filter((record) => !isComment(record));
  const filled = commonest(sample.map(filledCount));
  const start = records.findIndex((record, index) => {
    const count = filledCount(record);
    const aboveData = records[index + 1]?.fields.some(isNumeric) ?? true;
    if (isComment(record)) return count >= Math.max(filled, 2) && aboveData && !isComment(records[index + 1] ?? record);
    // A header may leave its first column unnamed. A short line with a fuller line of words below it is a title.
    return count >= filled || (count >= filled / 2 && (aboveData || record.fields[0] === ""));
  });
  return Math.max(start, 0);
}

export const isNumeric = (field: string): boolean =>
  /^[+-]?((\d+|\d{1,3}([.,' \u00a0\u202f]\d{3})+)([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(field);
