import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { CelldialError } from "../errors.ts";
import { checkExpansion, seekable } from "./bytes.ts";
import type { InputFile } from "./file.ts";

const damaged = (cause: unknown): CelldialError =>
  cause instanceof CelldialError
    ? cause
    : new CelldialError(
        "malformed-file",
        `The zip archive is damaged, cut short or locked: ${(cause as Error).message}.`,
      );

class SliceReader extends Reader<unknown> {
  constructor(private readonly file: Required<InputFile>) {
    super(file);
    this.size = file.size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    return this.file.readAt(position, length).slice();
  }
}

async function* chunksOf(entry: FileEntry): AsyncGenerator<Uint8Array> {
  checkExpansion(entry.compressedSize, entry.uncompressedSize);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const reader = readable.getReader();
  const unpacked = entry.getData(writable, { checkSignature: true });
  const failure = unpacked.catch((cause) =>
    reader.cancel().then(
      () => cause,
      () => cause,
    ),
  );
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await unpacked;
  } catch (cause) {
    throw damaged((await failure) ?? cause);
  } finally {
    await reader.cancel().catch(() => {});
  }
}

export async function* zipMembers(archive: InputFile): AsyncGenerator<InputFile> {
  try {
    // Some writers disagree with themselves over flags. The checksums still have to hold.
    const reader = new ZipReader(new SliceReader(await seekable(archive)), {
      useWebWorkers: false,
      strictness: "tolerant",
    });
    for await (const entry of reader.getEntriesGenerator()) {
      if (!entry.directory)
        yield {
          name: `${archive.name}/${entry.filename}`,
          size: entry.uncompressedSize,
          chunks: () => chunksOf(entry),
        };
    }
  } catch (cause) {
    throw damaged(cause);
  }
}
