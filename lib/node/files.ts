import { closeSync, openSync, readSync } from "node:fs";
import { access, constants, mkdir, open, readdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { CelldialError } from "../errors.ts";
import type { InputFile } from "../input/file.ts";
import type { OutputFile } from "../output/files.ts";

const CHUNK_BYTES = 1 << 20;
const MOST_FILES = 20_000;
const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  EACCES: "Permission was denied.",
  EISDIR: "This is a folder, not a file.",
  ENOTDIR: "Part of this path is a file, not a folder.",
  EEXIST: "This is a file, not a folder.",
  ENOSPC: "The disk is full.",
};

/** Runs a file operation, and turns the system's refusal into a fault that names the path. */
export async function atPath<Result>(path: string, operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code && !(error instanceof CelldialError)
      ? new CelldialError("unreadable-file", CAUSES[code] ?? message, { file: path })
      : error;
  }
}

function fileAt(path: string, size: number): InputFile {
  return {
    name: path.replaceAll(sep, "/"),
    size,
    readAt(position, length) {
      const bytes = new Uint8Array(Math.max(Math.min(length, size - position), 0));
      const descriptor = openSync(path, "r");
      try {
        return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
      } finally {
        closeSync(descriptor);
      }
    },
    async *chunks() {
      yield* (await atPath(path, () => open(path))).createReadStream({ highWaterMark: CHUNK_BYTES });
    },
  };
}

/** The files at these paths, and in these folders at any depth, ready for `Analysis.load`. */
export async function openFiles(...paths: string[]): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  const visit = async (path: string): Promise<void> => {
    const entry = await atPath(path, () => access(path, constants.R_OK).then(() => stat(path)));
    if (files.size > MOST_FILES)
      throw new CelldialError("too-large", "There are over 20,000 files. Give the folder of one experiment.", {
        file: paths[0],
      });
    if (entry.isFile()) files.set(join(path), fileAt(path, entry.size));
    else if (!entry.isDirectory())
      throw new CelldialError("unreadable-file", "This is a pipe or a device. Save it as a file first.", {
        file: path,
      });
    else
      for (const name of (await atPath(path, () => readdir(path))).sort())
        if (!name.startsWith(".")) await visit(join(path, name));
  };
  for (const path of paths) await visit(path);
  return [...files.values()];
}

/** Writes what `outputFiles` returns into a folder, which is made if need be. */
export async function writeFiles(folder: string, files: OutputFile[]): Promise<void> {
  for (const { name, content } of files) {
    const path = join(folder, name);
    await atPath(path, async () => {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content() as Parameters<typeof writeFile>[1]);
    });
  }
}
