import { CelldialError } from "../errors.ts";
import { isSeekable, plainBytes } from "./bytes.ts";
import { fileWithin, type InputFile } from "./file.ts";

const BLOCK = 512;
const LONGEST_NAME_RECORD = 1 << 20;

/** Reads a stream forwards, by position. */
class Tape {
  private readonly source: AsyncIterator<Uint8Array>;
  private chunk: Uint8Array = new Uint8Array();
  private chunkStart = 0;

  constructor(file: InputFile) {
    this.source = plainBytes(file)[Symbol.asyncIterator]();
  }

  async *stretch(start: number, size: number): AsyncGenerator<Uint8Array> {
    for (let position = start; position < start + size; ) {
      if (position >= this.chunkStart + this.chunk.length) {
        const { done, value } = await this.source.next();
        if (done) throw new CelldialError("malformed-file", "The tar archive is cut short. Copy or download it again.");
        [this.chunkStart, this.chunk] = [this.chunkStart + this.chunk.length, value];
        continue;
      }
      const piece = this.chunk.subarray(position - this.chunkStart, start + size - this.chunkStart);
      position += piece.length;
      yield piece;
    }
  }

  async bytes(start: number, size: number): Promise<Uint8Array> {
    const pieces: number[] = [];
    for await (const piece of this.stretch(start, size)) for (const byte of piece) pieces.push(byte);
    return Uint8Array.from(pieces);
  }

  async close(): Promise<void> {
    await this.source.return?.();
  }
}

const textAt = (bytes: Uint8Array, start: number, length: number): string =>
  new TextDecoder().decode(bytes.subarray(start, start + length)).split("\0")[0];

/** Octal, or base 256 when the top bit is set. */
const sizeIn = (header: Uint8Array): number =>
  header[124] & 0x80
    ? header.subarray(125, 136).reduce((size, byte) => size * 256 + byte, 0)
    : Number.parseInt(textAt(header, 124, 12), 8);

function memberOf(archive: InputFile, start: number, size: number, name: string): InputFile {
  if (isSeekable(archive)) return fileWithin(archive.readAt, start, size, name);
  // A gzipped archive is unpacked again for each reading, so that its text is never held.
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const tape = new Tape(archive);
    try {
      yield* tape.stretch(start, size);
    } finally {
      await tape.close();
    }
  }
  return { name, size, chunks };
}

/** The regular files of a ustar, GNU or pax archive. Nothing is written to disk, so their paths can do no harm. */
export async function* tarMembers(archive: InputFile): AsyncGenerator<InputFile> {
  const tape = new Tape(archive);
  try {
    let longName: string | undefined;
    for (let position = 0; ; ) {
      const header = await tape.bytes(position, BLOCK);
      if (header[0] === 0) return;
      const [size, kind, start] = [sizeIn(header), textAt(header, 156, 1), position + BLOCK];
      if (!(size >= 0)) throw new CelldialError("malformed-file", "The tar archive is damaged.");
      if ((kind === "L" || kind === "x") && size < LONGEST_NAME_RECORD) {
        const text = textAt(await tape.bytes(start, size), 0, size);
        longName = kind === "L" ? text : /^\d+ path=(.*)$/m.exec(text)?.[1];
      } else {
        const prefix = textAt(header, 257, 6) === "ustar" ? textAt(header, 345, 155) : "";
        const path = longName ?? [prefix, textAt(header, 0, 100)].filter(Boolean).join("/");
        if (kind === "0" || kind === "")
          yield memberOf(archive, start, size, `${archive.name}/${path.replace(/^\.\//, "")}`);
        longName = undefined;
      }
      position = start + Math.ceil(size / BLOCK) * BLOCK;
    }
  } finally {
    await tape.close();
  }
}
