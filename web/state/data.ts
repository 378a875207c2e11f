import { batch, signal } from "@preact/signals";
import type { DataOverview } from "../../lib/input/overview.ts";
import type { InputOptions } from "../../lib/options/schemas.ts";
import type { PickedFile } from "../worker/worker.ts";
import { attempt } from "./problem.ts";
import { replaceData } from "./tasks.ts";

export interface Data {
  name: string;
  credit?: string;
  simulated?: boolean;
  files: PickedFile[];
  input: InputOptions;
  overview: DataOverview;
}

export const data = signal<Data | undefined>();
export const tab = signal<"data" | "results">("data");

type Source = Omit<Data, "overview">;

/** Loads files. If that fails, the current data and results stay. */
export function load(source: Source): Promise<boolean> {
  return attempt(
    async () => {
      const overview = await replaceData(({ service }) => service.load(source.files, source.input), "reading");
      batch(() => {
        data.value = { ...source, overview };
        tab.value = "data";
      });
    },
    (option, value) => load({ ...source, input: { ...source.input, [option]: value } }),
  );
}

export function reloadWith(changes: InputOptions): void {
  if (data.value) load({ ...data.value, input: { ...data.value.input, ...changes } });
}

export function addFiles(files: PickedFile[], asSampleSheet = false): void {
  if (!data.value) return;
  const { input } = data.value;
  const replaced = [...files.map(({ name }) => name), asSampleSheet && input.sampleSheet];
  const kept = data.value.files.filter(({ name }) => !replaced.includes(name));
  load({
    ...data.value,
    files: [...kept, ...files],
    input: asSampleSheet ? { ...input, sampleSheet: files[0]?.name } : input,
  });
}

/** Files dropped on a matrix that still lacks its metadata join it; otherwise they are a new data set. */
export function openFiles(files: PickedFile[]): void {
  if (files.length === 0) return;
  const size = (picked: PickedFile[]): number => picked.reduce((sum, { blob }) => sum + blob.size, 0);
  const current = data.value;
  if (
    current?.overview.joins.length === 0 &&
    !current.simulated &&
    files.length === 1 &&
    /\.(csv|tsv|txt|xlsx)$/i.test(files[0].name) &&
    size(files) < size(current.files) / 2
  ) {
    addFiles(files);
    return;
  }
  const largest = files.reduce((best, next) => (next.blob.size > best.blob.size ? next : best));
  load({ name: largest.name.split("/")[0], files, input: {} });
}
