import { expose, proxy } from "comlink";
import { Analysis } from "../../lib/analysis.ts";
import type { Progress } from "../../lib/engine.ts";
import { fileFromBlob } from "../../lib/input/file.ts";
import type { DataOverview } from "../../lib/input/overview.ts";
import type { InputOptions } from "../../lib/options/schemas.ts";
import { carryFaults } from "./errors.ts";

export interface PickedFile {
  blob: Blob;
  name: string;
}

let analysis: Analysis;

const service = {
  async start(
    threads: number | undefined,
    cancelFlag: Int32Array | undefined,
    onProgress: (progress: Progress) => void,
  ) {
    analysis = await Analysis.start({
      threads,
      onProgress: (progress) => onProgress(progress),
      shouldCancel: () => cancelFlag !== undefined && Atomics.load(cancelFlag, 0) !== 0,
    });
    return proxy(analysis);
  },

  /** Blobs cross into a worker and `InputFile`s do not. */
  load(files: PickedFile[], options: InputOptions): Promise<DataOverview> {
    return analysis.load(
      files.map(({ blob, name }) => fileFromBlob(blob, name)),
      options,
    );
  },
};

export type Service = typeof service;

carryFaults();
expose(service);
