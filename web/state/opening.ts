import { baseName } from "../../lib/input/file.ts";
import { type Model, readModel } from "../../lib/model/format.ts";
import { isProjectFile } from "../../lib/saved/project.ts";
import type { PickedFile } from "../worker/worker.ts";
import { addFiles, completesData, loadFiles } from "./data.ts";
import { attempt } from "./problem.ts";
import { attachFiles, openProject } from "./project.ts";
import { fit } from "./results.ts";
import { data, lacksFiles } from "./session.ts";
import { method, model } from "./settings.ts";
import { chooseGeneSets } from "./steps.ts";

/** Places the cells of `files`, or else the loaded ones, with a model. */
export async function applyModel(saved: Model, files: PickedFile[] = []): Promise<void> {
  if (files.length > 0 && !(await loadFiles(files))) return;
  model.value = saved;
  method.value = "project";
  if (data.value) await fit();
}

export const openModel = (file: PickedFile, files: PickedFile[] = []): Promise<boolean> =>
  attempt(async () => applyModel(readModel(await file.blob.text()), files));

/** Does what files that were dropped or chosen call for: they may be data, a project, a model or gene sets. */
export function openFiles(files: PickedFile[]): void {
  // A folder may hold an earlier run's results, which are not what was meant.
  const loose = files.filter(({ name }) => !name.includes("/"));
  const project = loose.find(isProjectFile);
  const saved = loose.find(
    ({ name }) => /model[^/]*\.json$/i.test(name) || (files.length === 1 && /\.json$/i.test(name)),
  );
  const rest = files.filter((file) => !isProjectFile(file) && file !== saved);
  const current = data.value;
  const isAwaited = (file: PickedFile): boolean | undefined =>
    current?.records?.some((record) => record.size === file.blob.size || baseName(record) === baseName(file));

  if (project) openProject(project, rest);
  else if (saved) openModel(saved, rest);
  else if (rest.length === 1 && /\.gmt(\.gz)?$/i.test(rest[0].name)) chooseGeneSets(rest[0]);
  else if (current && lacksFiles(current) && rest.some(isAwaited)) attempt(() => attachFiles(current, rest));
  else if (current && completesData(rest, current)) addFiles(rest);
  else if (rest.length > 0) loadFiles(rest);
}
