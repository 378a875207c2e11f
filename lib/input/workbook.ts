import readWorkbook from "read-excel-file/universal";
import { CelldialError } from "../errors.ts";
import { seekable } from "./bytes.ts";
import { fileFromBytes, type InputFile } from "./file.ts";
import { zipMembers } from "./zip.ts";

const MOST_UNPACKED_BYTES = 300 << 20;

function fieldOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  return typeof value === "string" ? `"${value.replaceAll('"', '""')}"` : String(value ?? "");
}

/** Each sheet that has any rows, as a tab-separated file. */
export async function* workbookSheets(file: InputFile): AsyncGenerator<InputFile> {
  let unpacked = 0;
  for await (const { size } of zipMembers(file)) unpacked += size;
  if (unpacked > MOST_UNPACKED_BYTES)
    throw new CelldialError("too-large", "A workbook may unpack to 300 MB. Save the sheet as CSV.");
  const whole = await seekable(file);
  const sheets = await readWorkbook(whole.readAt(0, whole.size)).catch((cause) => {
    throw new CelldialError("malformed-file", `This is not a readable xlsx workbook: ${cause.message}`);
  });
  for (const { sheet, data } of sheets.filter(({ data }) => data.length > 0)) {
    const text = data.map((row) => `${row.map(fieldOf).join("\t")}\n`).join("");
    yield fileFromBytes(new TextEncoder().encode(text), `${file.name}/${sheet}.tsv`);
  }
}
