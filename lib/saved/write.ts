import { stringify } from "devalue";
import { strToU8, Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { CelldialError } from "../errors.ts";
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

// Beyond 4 GiB a zip archive needs extensions that the writer lacks.
const MOST_DATA_BYTES = 3.5e9;

const withPlainArrays = (_: string, value: unknown): unknown => (value instanceof Float64Array ? [...value] : value);

async function* zipped(
  members: [ZipPassThrough | ZipDeflate, AsyncIterable<Uint8Array> | Uint8Array[]][],
): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const archive = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [member, chunks] of members) {
    archive.add(member);
    for await (const chunk of chunks) {
      member.push(chunk);
      yield* pieces.splice(0);
    }
    member.push(new Uint8Array(), true);
  }
  archive.end();
  yield* pieces;
}

export function projectBytes({ overview, runs, ...rest }: Project, data: InputFile[] = []): AsyncIterable<Uint8Array> {
  if (data.reduce((sum, { size }) => sum + size, 0) > MOST_DATA_BYTES)
    throw new CelldialError(
      "too-large",
      "A project holds up to 3.5 GB of data. Save it without them, or gzip them first.",
    );
  const manifest = {
    format: PROJECT_FORMAT,
    formatVersion: PROJECT_FORMAT_VERSION,
    celldialVersion: VERSION,
    ...rest,
    recipes: runs.map(({ recipe }) => recipe),
  };
  const results = { overview, runs: runs.map(({ result, steps }) => ({ result, steps })) };
  return zipped([
    [new ZipDeflate(MANIFEST_MEMBER), [strToU8(JSON.stringify(manifest, withPlainArrays, 1))]],
    [new ZipDeflate(RESULTS_MEMBER, { level: 1 }), [strToU8(stringify(results))]],
    ...data.map((file, index): [ZipPassThrough, AsyncIterable<Uint8Array>] => [
      new ZipPassThrough(dataMember(index)),
      file.chunks(),
    ]),
  ]);
}
