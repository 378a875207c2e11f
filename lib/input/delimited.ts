import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { InputSettings } from "../options/schemas.ts";
import { counted } from "../text.ts";
import { utf8Bytes } from "./bytes.ts";
import { feed } from "./feed.ts";
import type { InputFile } from "./file.ts";
import type { Axis, Column, Grid } from "./grid.ts";
import { FIELD_END, isNumeric, splitRecords } from "./records.ts";
import { findNumberStyle, type Layout } from "./table-layout.ts";
import {
  CELL_ID_NAMES,
  describesCells,
  GENE_ANNOTATION_NAMES,
  GENE_ID_NAMES,
  NON_VALUE_NAMES,
  SUMMARY_NAMES,
} from "./vocabulary.ts";

/** The column of names is the one headed as such, or else the first that is not plainly an annotation. */
function rowAxis(length: number, columns: Column[]): Axis {
  const filled = columns.filter(
    ({ name, values }) => values.some((value) => value !== "") && !SUMMARY_NAMES.has(name.toLowerCase()),
  );
  const isId = ({ name }: Column): boolean =>
    GENE_ID_NAMES.has(name.toLowerCase()) || CELL_ID_NAMES.has(name.toLowerCase());
  const couldName = ({ name, values }: Column): boolean =>
    !GENE_ANNOTATION_NAMES.has(name.toLowerCase()) &&
    (!(describesCells(name) || values.every(isNumeric)) || new Set(values).size > 0.9 * length);
  const names = filled.find(isId) ?? filled.find(couldName);
  return { length, names: names?.values, title: names?.name, annotations: filled.filter((column) => column !== names) };
}

export async function readDelimited(
  engine: Engine,
  file: InputFile,
  layout: Layout,
  settings: InputSettings,
): Promise<Grid> {
  const { header, body, columnCount, textColumns } = layout;
  if (body.length === 0 || textColumns.length === columnCount) {
    throw new CelldialError(
      "malformed-file",
      "There are no expression values: no rows of numbers were found under the header.",
    );
  }
  const { decimalMark, grouped } = findNumberStyle(layout, settings);
  const reader = new engine.core.TableReader({
    delimiter: layout.delimiter.charCodeAt(0),
    decimalMark: decimalMark.charCodeAt(0),
    grouped,
    firstLine: body[0].line,
    columnCount,
    textColumns: Int32Array.from(textColumns),
    annotationNames: FIELD_END + [...NON_VALUE_NAMES].join(FIELD_END) + FIELD_END,
    missingAsZero: settings.missing === "zero",
  });
  try {
    const matrix = await feed(engine, reader, file, utf8Bytes);
    const text = reader.text();
    const isText = new Set(textColumns);
    const valuesOf = (fields: string[]): string[] =>
      fields.slice(0, columnCount).filter((_, column) => !isText.has(column));
    const rowTexts = splitRecords(text.textColumns as string);
    const annotationRows = splitRecords(text.annotationRows as string)
      .map((fields) => ({
        name: textColumns.map((column) => fields[column]).find(Boolean) ?? "",
        values: valuesOf(fields),
      }))
      .filter(({ name }) => name !== header?.[textColumns[0]]);
    return {
      file: file.name,
      format: "table",
      matrix,
      rows: rowAxis(
        matrix.geneCount(),
        textColumns.map((column, index) => ({
          name: header?.[column] ?? "",
          values: rowTexts.map((fields) => fields[index]),
        })),
      ),
      columns: { length: matrix.cellCount(), names: header && valuesOf(header), annotations: annotationRows },
      notes: text.missingValues > 0 ? [`${counted(text.missingValues, "missing value")} counted as zero.`] : [],
    };
  } finally {
    reader.delete();
  }
}
