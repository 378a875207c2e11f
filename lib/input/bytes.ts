import { analyse } from "chardet";
import { Inflate } from "pako";
import { CelldialError } from "../errors.ts";
import { fileFromBytes, type InputFile } from "./file.ts";

const COMPRESSED_SLICE_BYTES = 64 << 10;
const INFLATED_CHUNK_BYTES = 256 << 10;
const ENCODING_SAMPLE_BYTES = 256 << 10;
const MOST_BYTES_IN_MEMORY = 2 ** 31 - 1;
// Deflate cannot pass 1,032 to 1. A real table of nearly all zeros stays under 500.
const MOST_EXPANSION = 800;
const EXPANSION_GRACE_BYTES = 128 << 20;

export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked <= EXPANSION_GRACE_BYTES || unpacked <= MOST_EXPANSION * packed) return;
  throw new CelldialError(
    "too-large",
    `The file expands over ${MOST_EXPANSION}-fold, which no expression data do. If it is sound, unpack it first.`,
  );
}

type Filter = (chunk: Uint8Array, last: boolean) => Iterable<Uint8Array>;

/** Passes `source` through the filter that `choose` picks on seeing its first chunk, if any. */
async function* filtered(
  source: AsyncIterable<Uint8Array>,
  choose: (first: Uint8Array) => Filter | undefined,
): AsyncGenerator<Uint8Array> {
  let filter: Filter | undefined;
  let started = false;
  for await (const chunk of source) {
    if (chunk.length === 0) continue;
    if (!started) filter = choose(chunk);
    started = true;
    yield* filter ? filter(chunk, false) : [chunk];
  }
  if (filter) yield* filter(new Uint8Array(), true);
}

const isGzip = (start: Uint8Array): boolean => start[0] === 0x1f && start[1] === 0x8b;

// Not DecompressionStream, which fails on the many members of bgzip, nor fflate, which skips the checksum.
function gunzipFilter(first: Uint8Array): Filter | undefined {
  if (!isGzip(first)) return undefined;
  const output: Uint8Array[] = [];
  const onData = (bytes: Uint8Array): number => output.push(bytes);
  const newMember = (): Inflate => Object.assign(new Inflate({ chunkSize: INFLATED_CHUNK_BYTES }), { onData });
  const damaged = (): Error =>
    new CelldialError("malformed-file", "The gzip data are damaged or cut short. Copy or download the file again.");
  let member = newMember();
  let [read, written] = [0, 0];
  return function* (chunk, last) {
    if (last && !member.ended) throw damaged();
    for (let start = 0; start < chunk.length; start += COMPRESSED_SLICE_BYTES) {
      const slice = chunk.subarray(start, start + COMPRESSED_SLICE_BYTES);
      if (member.ended && slice[0] !== 0) member = newMember();
      if (!member.push(slice)) throw damaged();
      read += slice.length;
      for (const bytes of output.splice(0)) {
        written += bytes.length;
        checkExpansion(read, written);
        yield bytes;
      }
    }
  };
}

function encodingOf(sample: Uint8Array): string {
  const matches = analyse(sample.subarray(0, ENCODING_SAMPLE_BYTES));
  // The library is 80% sure of any valid UTF-8, but ranks it behind Latin-1 when accents are few.
  return matches.some(({ name, confidence }) => (name === "ASCII" || name === "UTF-8") && confidence >= 80)
    ? "UTF-8"
    : matches[0].name;
}

const encodings = new WeakMap<InputFile, string>();

export const plainBytes = (file: InputFile, chunks = file.chunks()): AsyncIterable<Uint8Array> =>
  filtered(chunks, gunzipFilter);

/** The file's text as UTF-8, whatever its compression and encoding. */
export function utf8Bytes(file: InputFile, chunks = file.chunks()): AsyncIterable<Uint8Array> {
  return filtered(plainBytes(file, chunks), (first) => {
    const encoding = encodings.get(file) ?? encodingOf(first);
    encodings.set(file, encoding);
    if (encoding === "UTF-8") return undefined;
    const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
    return (chunk, last) => [encoder.encode(decoder.decode(chunk, { stream: !last }))];
  });
}

/** The first few hundred bytes, after any gzip. */
export async function firstBytes(file: InputFile): Promise<Uint8Array> {
  for await (const chunk of plainBytes(file)) return chunk.subarray(0, 512);
  return new Uint8Array();
}

export const isSeekable = (file: InputFile): file is Required<InputFile> =>
  file.readAt !== undefined && !isGzip(file.readAt(0, 2));

/** The file with random access. One that is gzipped, or inside a zip, has to be unpacked into memory for that. */
export async function seekable(file: InputFile): Promise<Required<InputFile>> {
  if (isSeekable(file)) return file;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of plainBytes(file)) {
    size += chunk.length;
    if (size > MOST_BYTES_IN_MEMORY)
      throw new CelldialError("too-large", "A packed file of this kind is read whole, up to 2 GB. Unpack it first.");
    chunks.push(chunk);
  }
  return fileFromBytes(
    new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer()),
    file.name,
  ) as Required<InputFile>;
}
