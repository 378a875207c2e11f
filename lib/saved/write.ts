import { ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { stringify } from "devalue";
import type { InputFile } from "../input/file.ts";
import { VERSION } from "../version.ts";
import {
  dataMember,
  MANIFEST_MEMBER,
  PROJECT_FORMAT,
  PROJECT_FORMAT_VERSION,
  type Project,
  RESULTS_MEMBER,
} from "./project.ts";

const withPlainArrays = (_: string, value: unknown): unknown => (value instanceof Float64Array ? [...value] : value);

function streamOf(file: InputFile): ReadableStream<Uint8Array> {
  const chunks = file.chunks()[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

export function projectBytes({ overview, runs, ...rest }: Project, data: InputFile[] = []): ReadableStream<Uint8Array> {
  const manifest = {
    format: PROJECT_FORMAT,
    formatVersion: PROJECT_FORMAT_VERSION,
    celldialVersion: VERSION,
    ...rest,
    recipes: runs.map(({ recipe }) => recipe),
  };
  const results = { overview, runs: runs.map(({ result, steps }) => ({ result, steps })) };
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const write = async (): Promise<void> => {
    const archive = new ZipWriter(writable, { useWebWorkers: false });
    await archive.add(MANIFEST_MEMBER, new Blob([JSON.stringify(manifest, withPlainArrays, 1)]).stream());
    await archive.add(RESULTS_MEMBER, new Blob([stringify(results)]).stream());
    // Large data are mostly compressed already.
    for (const [index, file] of data.entries()) await archive.add(dataMember(index), streamOf(file), { level: 0 });
    await archive.close();
  };
  return readable.pipeThrough(
    new TransformStream({ start: (controller) => void write().catch((error) => controller.error(error)) }),
  );
}
