import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { CelldialError } from "../errors.ts";
import { baseName, type InputFile } from "../input/file.ts";
import { quote } from "../text.ts";
import type { FileRecord } from "./project.ts";

/** Hears of each chunk's size, and may throw to stop. */
type Watcher = (bytes: number) => void;

export async function recordOf(file: InputFile, watch?: Watcher): Promise<FileRecord> {
  const hash = sha256.create();
  for await (const chunk of file.chunks()) {
    hash.update(chunk);
    watch?.(chunk.length);
  }
  return { name: file.name, size: file.size, sha256: bytesToHex(hash.digest()) };
}

/** The position among `candidates` of each recorded file. Content decides, so files may have been moved or renamed. */
export async function findRecorded(records: FileRecord[], candidates: InputFile[], watch?: Watcher): Promise<number[]> {
  const positions = new Map<string, number>();
  for (const [position, file] of candidates.entries()) {
    if (records.some(({ size }) => size === file.size)) positions.set((await recordOf(file, watch)).sha256, position);
  }
  return records.map((record) => {
    const position = positions.get(record.sha256);
    if (position !== undefined) return position;
    const name = quote(baseName(record));
    const reason = candidates.some((file) => baseName(file) === baseName(record))
      ? `${name} has changed since the project was saved, so it would not give the same numbers.`
      : `The project was saved without its data, and ${name} was not found. Give the files that it was made from.`;
    throw new CelldialError("bad-project", reason);
  });
}
