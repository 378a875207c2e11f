import { analyse } from "chardet";
import { Gunzip } from "fflate";
import { CelldialError } from "../errors.ts";

/** A file that can be read from its start any number of times. */
export interface InputFile {
  /** Its path, with forward slashes. Files of one sample share a folder. */
  name: string;
  size: number;
  chunks(): AsyncIterable<Uint8Array>;
}

const CHUNK_BYTES = 4 << 20;
const COMPRESSED_SLICE_BYTES = 128 << 10;
const ENCODING_SAMPLE_BYTES = 256 << 10;
// Deflate cannot pass 1,032 to 1. A real table of nearly all zeros stays under 500.
const MOST_EXPANSION = 800;
const EXPANSION_GRACE_BYTES = 256 << 20;

export function fileFromBlob(blob: Blob, name: string): InputFile {
  return {
    name,
    size: blob.size,
    async *chunks() {
      for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
        try {
          yield new Uint8Array(await blob.slice(start, start + CHUNK_BYTES).arrayBuffer());
        } catch {
          throw new CelldialError(
            "unreadable-file",
            "The file has changed or moved since it was chosen. Choose it again.",
          );
        }
      }
    },
  };
}

export const baseName = (file: InputFile): string => file.name.slice(file.name.lastIndexOf("/") + 1);

/** The file's name in lower case, without its folder or ".gz". */
export const plainName = (file: InputFile): string =>
  baseName(file)
    .toLowerCase()
    .replace(/\.b?gz$/, "");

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

function gunzipFilter(first: Uint8Array): Filter | undefined {
  if (first[0] !== 0x1f || first[1] !== 0x8b) return undefined;
  const output: Uint8Array[] = [];
  let read = 0;
  let written = 0;
  const gunzip = new Gunzip((bytes) => {
    output.push(bytes);
    written += bytes.length;
  });
  return function* (chunk, last) {
    for (let start = 0; start < chunk.length || (last && start === 0); start += COMPRESSED_SLICE_BYTES) {
      const slice = chunk.subarray(start, start + COMPRESSED_SLICE_BYTES);
      try {
        gunzip.push(slice, last);
      } catch {
        throw new CelldialError(
          "malformed-file",
          "The gzip data are damaged or cut short. Copy or download the file again.",
        );
      }
      read += slice.length;
      if (written > EXPANSION_GRACE_BYTES && written > MOST_EXPANSION * read) {
        throw new CelldialError(
          "too-large",
          `The file expands over ${MOST_EXPANSION}-fold, which no expression data do.`,
        );
      }
      yield* output.splice(0);
    }
  };
}

function utf8Filter(first: Uint8Array): Filter | undefined {
  const matches = analyse(first.subarray(0, ENCODING_SAMPLE_BYTES));
  // The library is 80% sure of any valid UTF-8, but ranks it behind Latin-1 when accents are few.
  if (matches.some(({ name, confidence }) => (name === "ASCII" || name === "UTF-8") && confidence >= 80))
    return undefined;
  const decoder = new TextDecoder(matches[0].name);
  const encoder = new TextEncoder();
  return (chunk, last) => [encoder.encode(decoder.decode(chunk, { stream: !last }))];
}

export const plainBytes = (file: InputFile): AsyncIterable<Uint8Array> => filtered(file.chunks(), gunzipFilter);

/** The file's text as UTF-8, whatever its compression and encoding. */
export const utf8Bytes = (file: InputFile): AsyncIterable<Uint8Array> => filtered(plainBytes(file), utf8Filter);
