import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { areEqual } from "../lib/arrays.ts";
import { baseName } from "../lib/input/file.ts";
import {
  type Analysis,
  CelldialError,
  type InputFile,
  openFiles,
  type Project,
  type Result,
  type Run,
  readProject,
} from "../lib/node/index.ts";
import { significant } from "../lib/text.ts";
import { report, withAnalysis, writeRun } from "./running.ts";
import { say } from "./terminal.ts";

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The project's files among `paths` or, if there are none, where they were or beside the project. */
async function findData(
  analysis: Analysis,
  { files }: Project,
  projectPath: string,
  paths: string[],
): Promise<{ data: InputFile[]; inputs: string[] }> {
  const folder = dirname(projectPath);
  const likely = files.flatMap(
    (file) => [file.name, resolve(folder, file.name), join(folder, baseName(file))].find(isFile) ?? [],
  );
  const candidates = await openFiles(...(paths.length > 0 ? paths : likely));
  const positions = await analysis.findFiles(files, candidates);
  return {
    data: positions.map((position, index) => ({ ...candidates[position], name: files[index].name })),
    inputs: candidates.map(({ name }) => name),
  };
}

/** The numbers that all else in a result follows from. */
function numbersOf(result: Result): number[] {
  if (result.method === "embed") return [...result.embedding.x, ...result.cells.clusters];
  if (result.method === "compare") return result.orderings.flatMap(({ pseudotime }) => [...pseudotime]);
  if (result.method === "compare-genes")
    return result.scenarios.flatMap(({ curves }) => curves.flatMap(({ mean }) => mean));
  return [...result.cells.pseudotime];
}

function verdictOn(saved: Run, replayed: Run): string {
  const [before, after] = [saved, replayed].map(({ result }) => numbersOf(result));
  if (areEqual(before, after)) return "The numbers are the same as the saved ones.";
  const gap = before.reduce((most, value, index) => Math.max(most, Math.abs(value - after[index]) || 0), 0);
  return `The numbers differ from the saved ones by up to ${significant(gap, 2)}, as they may after an update of celldial.`;
}

/** Replays every run. The last goes to the output folder itself, and earlier ones to folders inside it. */
export async function replay(command: Command, projectPath: string, paths: string[]): Promise<void> {
  const { out, quiet } = command.opts();
  const opened = await openFiles(projectPath);
  if (opened.length !== 1)
    throw new CelldialError("bad-project", "This is a folder, not a project file.", { file: projectPath });
  const { project, data: held } = await readProject(opened[0]);
  await withAnalysis(command, async (analysis) => {
    const { data, inputs } = held ? { data: held, inputs: [] } : await findData(analysis, project, projectPath, paths);
    await analysis.restore(project, data);
    for (const [index, saved] of project.runs.entries()) {
      const run = await analysis.run(saved.recipe);
      const last = index === project.runs.length - 1;
      const folder = out && (last ? out : join(out, `run-${index + 1}`));
      if (folder) await writeRun(command, run, [...inputs, projectPath], folder);
      report(command, run, folder, last);
      if (!quiet) say(`Run ${index + 1} of ${project.runs.length}, ${saved.recipe.method}: ${verdictOn(saved, run)}`);
    }
  });
}
