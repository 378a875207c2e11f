import { CelldialError } from "../errors.ts";

/** A file that can be read from its start any number of times. */
export interface InputFile {
  /** Its path, with forward slashes. Files of one sample share a folder. */
  name: string;
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
  /** Lets HDF5 files and archives be read in slices. Without it they are held in memory whole. */
  readAt?: ReadAt;
}

export type ReadAt = (position: number, length: number) => Uint8Array;

declare const FileReaderSync: (new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer }) | undefined;

const CHUNK_BYTES = 16 << 20;

/** Browsers read slices without waiting only in a worker. */
export function fileFromBlob(blob: Blob, name: string): InputFile {
  const reader = typeof FileReaderSync === "undefined" ? undefined : new FileReaderSync();
  return {
    name,
    size: blob.size,
    readAt:
      reader &&
      ((position, length) => new Uint8Array(reader.readAsArrayBuffer(blob.slice(position, position + length)))),
    async *chunks() {
      const read = (start: number): Promise<ArrayBuffer | undefined> =>
        blob
          .slice(start, start + CHUNK_BYTES)
          .arrayBuffer()
          .catch(() => undefined);
      // The browser fetches the next chunk while this one is parsed.
      for (let start = 0, next = read(0); start < blob.size; start += CHUNK_BYTES) {
        const bytes = await next;
        next = read(start + CHUNK_BYTES);
        if (!bytes)
          throw new CelldialError(
            "unreadable-file",
            "The file has changed or moved since it was chosen. Choose it again.",
          );
        yield new Uint8Array(bytes);
      }
    },
  };
}

/** A file that is a stretch of another. */
export function fileWithin(readAt: ReadAt, start: number, size: number, name: string): InputFile {
  const own: ReadAt = (position, length) => readAt(start + position, Math.max(Math.min(length, size - position), 0));
  return {
    name,
    size,
    readAt: own,
    async *chunks() {
      for (let position = 0; position < size; position += CHUNK_BYTES) yield own(position, CHUNK_BYTES);
    },
  };
}

export const fileFromBytes = (bytes: Uint8Array, name: string): InputFile =>
  fileWithin((position, length) => bytes.subarray(position, position + length), 0, bytes.length, name);

export const folderOf = ({ name }: Pick<InputFile, "name">): string => name.slice(0, name.lastIndexOf("/") + 1);

export const baseName = (file: Pick<InputFile, "name">): string => file.name.slice(folderOf(file).length);

/** The file's name in lower case, without its folder or ".gz". */
export const plainName = (file: Pick<InputFile, "name">): string =>
  baseName(file)
    .toLowerCase()
    .replace(/\.b?gz$/, "");
