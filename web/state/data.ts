import { batch } from "@preact/signals";
import type { InputOptions } from "../../lib/options/schemas.ts";
import type { PickedFile } from "../worker/worker.ts";
import { attempt } from "./problem.ts";
import { bringForward, type Data, data, tab } from "./session.ts";
import { startAfresh } from "./settings.ts";
import { acquire } from "./tasks.ts";

type Source = Pick<Data, "name" | "credit" | "files" | "input">;

/** Loads files. If that fails, the current data and results stay. */
export function load(source: Source): Promise<boolean> {
  return attempt(
    async () => {
      const loaded = await acquire({ ...source, annotations: [] });
      batch(() => {
        bringForward({ data: loaded, runs: [] });
        startAfresh(loaded.overview);
        tab.value = "data";
      });
    },
    (option, value) => load({ ...source, input: { ...source.input, [option]: value } }),
  );
}

export function reloadWith(changes: InputOptions): void {
  if (data.value) load({ ...data.value, input: { ...data.value.input, ...changes } });
}

export function addFiles(files: PickedFile[], asSampleSheet = false): Promise<boolean> | undefined {
  if (!data.value) return;
  const { input } = data.value;
  const replaced = [...files.map(({ name }) => name), asSampleSheet && input.sampleSheet];
  const kept = data.value.files.filter(({ name }) => !replaced.includes(name));
  return load({
    ...data.value,
    files: [...kept, ...files],
    input: asSampleSheet ? { ...input, sampleSheet: files[0]?.name } : input,
  });
}

export function loadFiles(files: PickedFile[]): Promise<boolean> {
  const largest = files.reduce((best, next) => (next.blob.size > best.blob.size ? next : best));
  return load({ name: largest.name.split("/")[0], files, input: {} });
}

/** Whether files are a small table for a matrix that still lacks its metadata. */
export function completesData(files: PickedFile[], { overview, files: own }: Data): boolean {
  const size = (picked: PickedFile[]): number => picked.reduce((sum, { blob }) => sum + blob.size, 0);
  return (
    overview.joins.length === 0 &&
    files.length === 1 &&
    /\.(csv|tsv|txt|xlsx)$/i.test(files[0].name) &&
    size(files) < size(own) / 2
  );
}
