import type { Job, SparseMatrix } from "../../wasm/index.ts";
import type { Engine } from "../engine.ts";
import type { InputFile } from "./file.ts";

interface ChunkReader {
  reserve(size: number): Uint8Array;
  consume(job: Job): void;
  finish(job: Job): SparseMatrix;
}

// Enough for threads to share, and little enough to stay in cache.
const BATCH_BYTES = 1 << 20;

/** Streams a file through one of the core's readers, so that its text is never held whole. */
export async function feed(
  { job }: Engine,
  reader: ChunkReader,
  file: InputFile,
  decode: (file: InputFile, chunks: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>,
): Promise<SparseMatrix> {
  let read = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.chunks()) {
      yield chunk;
      read += chunk.length;
    }
  }
  let pending = 0;
  for await (const chunk of decode(file, chunks())) {
    for (let start = 0; start < chunk.length; start += BATCH_BYTES) {
      const batch = chunk.subarray(start, start + BATCH_BYTES);
      reader.reserve(batch.length).set(batch);
      pending += batch.length;
      if (pending < BATCH_BYTES) continue;
      pending = 0;
      reader.consume(job);
      job.report(read / file.size);
    }
  }
  return reader.finish(job);
}

/** Runs `read`, and names `file` in any fault that it meets. */
export async function inFile<Result>(engine: Engine, file: InputFile, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw engine.translate(error, file.name);
  }
}
