import { expose, proxy } from "comlink";
import { Analysis } from "../../lib/analysis.ts";
import type { EngineOptions, Progress } from "../../lib/engine.ts";
import { readGeneSets } from "../../lib/gene-sets/gmt.ts";
import { fileFromBlob, type InputFile } from "../../lib/input/file.ts";
import { projectBytes, readProject } from "../../lib/saved/index.ts";
import type { DataSource, FileRecord, Project } from "../../lib/saved/project.ts";
import { carryFaults } from "./errors.ts";

export interface PickedFile {
  blob: Blob;
  name: string;
}

let analysis: Analysis;

/** Blobs cross into a worker and `InputFile`s do not. */
const inputsOf = (files: PickedFile[]): InputFile[] => files.map(({ blob, name }) => fileFromBlob(blob, name));

async function pickedFrom(file: InputFile): Promise<PickedFile> {
  const parts: Blob[] = [];
  for await (const chunk of file.chunks()) parts.push(new Blob([chunk as BlobPart]));
  return { blob: new Blob(parts), name: file.name };
}

const service = {
  async start(options: EngineOptions, cancelFlag: Int32Array | undefined, onProgress: (progress: Progress) => void) {
    analysis = await Analysis.start({
      ...options,
      onProgress: (progress) => onProgress(progress),
      shouldCancel: () => cancelFlag !== undefined && Atomics.load(cancelFlag, 0) !== 0,
    });
    return proxy(analysis);
  },

  load: (source: DataSource, files: PickedFile[]) => analysis.restore(source, inputsOf(files)),
  recordFiles: (files: PickedFile[]) => analysis.recordFiles(inputsOf(files)),
  findFiles: (records: FileRecord[], files: PickedFile[]) => analysis.findFiles(records, inputsOf(files)),
  readGeneSets: (file: PickedFile) => readGeneSets(inputsOf([file])[0]),

  async writeProject(project: Project, data: PickedFile[]): Promise<Blob> {
    return new Response(await projectBytes(project, inputsOf(data))).blob();
  },

  async readProject(file: PickedFile): Promise<{ project: Project; files: PickedFile[] }> {
    const { project, data = [] } = await readProject(inputsOf([file])[0]);
    return { project, files: await Promise.all(data.map(pickedFrom)) };
  },
};

export type Service = typeof service;

carryFaults();
expose(service);
