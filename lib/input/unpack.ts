import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { inFile } from "./feed.ts";
import { type InputFile, plainName } from "./file.ts";
import { tarMembers } from "./tar.ts";

const MOST_FILES = 20_000;
const DEEPEST_NESTING = 3;

/** Readers of zip and xlsx are fetched only when such a file comes. */
async function membersOf(file: InputFile): Promise<AsyncIterable<InputFile> | undefined> {
  const name = plainName(file);
  if (/\.(tar|tgz)$/.test(name)) return tarMembers(file);
  if (name.endsWith(".zip")) return (await import("./zip.ts")).zipMembers(file);
  if (/\.xls[xm]$/.test(name)) return (await import("./workbook.ts")).workbookSheets(file);
  return undefined;
}

const isClutter = ({ name }: InputFile): boolean => /(^|\/)(\.[^/.]|~\$)[^/]*$|(^|\/)__MACOSX\//.test(name);

/** The files with archives and workbooks opened as folders, and without repeats or the clutter that systems leave. */
export async function unpack(engine: Engine, given: InputFile[]): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  let seen = 0;
  const add = (file: InputFile, depth: number): Promise<void> =>
    inFile(engine, file, async () => {
      if (++seen > MOST_FILES || depth > DEEPEST_NESTING) {
        throw new CelldialError(
          "too-large",
          "There are over 20,000 files, or archives four deep. Give the files of one experiment.",
        );
      }
      if (isClutter(file)) return;
      const members = await membersOf(file);
      if (!members) files.set(file.name, file);
      else for await (const member of members) await add(member, depth + 1);
    });
  for (const file of given) await add(file, 0);
  return [...files.values()];
}
