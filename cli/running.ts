import { stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Command } from "commander";
import {
  Analysis,
  CelldialError,
  type DataOverview,
  type InputFile,
  type InputOptions,
  type OutputFile,
  openFiles,
  outputFiles,
  present,
  projectBytes,
  type Recipe,
  type Run,
  writeFiles,
} from "../lib/node/index.ts";
import { optionsOf, resolveOptions } from "../lib/options/resolve.ts";
import { inputSchema } from "../lib/options/schemas.ts";
import { isProjectFile, PROJECT_EXTENSION } from "../lib/saved/project.ts";
import { isFit } from "../lib/steps/fit.ts";
import { presentSteps } from "../lib/steps/present.ts";
import { givenFlags } from "./flags.ts";
import { endProgress, explain, progressPrinter, say } from "./terminal.ts";

export interface Loaded {
  analysis: Analysis;
  overview: DataOverview;
  /** Every file that was given, and the options that they were read with. */
  files: InputFile[];
  input: InputOptions;
}

export async function withAnalysis(command: Command, work: (analysis: Analysis) => Promise<void>): Promise<void> {
  const { threads, memory, quiet } = command.opts();
  const analysis = await Analysis.start({ threads, memory, onProgress: quiet ? undefined : progressPrinter() });
  try {
    await work(analysis);
  } finally {
    endProgress();
    analysis.dispose();
  }
}

/** The files at `paths`, less those that an earlier run wrote to a results folder inside one of them. */
async function withoutEarlierResults(paths: string[], out: string | undefined): Promise<InputFile[]> {
  const files = (await openFiles(...paths)).filter((file) => !isProjectFile(file));
  if (out === undefined) return files;
  const isInside = (path: string): boolean => `${resolve(path)}${sep}`.startsWith(`${resolve(out)}${sep}`);
  const written = (name: string): boolean => files.some((file) => resolve(file.name) === resolve(out, name));
  return written("summary.json") && written("cells.csv") && !paths.some(isInside)
    ? files.filter(({ name }) => !isInside(name))
    : files;
}

/** Loads `paths` as the command's input flags say, and runs `work` on them. */
export async function withData(
  command: Command,
  paths: string[],
  work: (loaded: Loaded) => Promise<void>,
): Promise<void> {
  const options = resolveOptions(inputSchema, optionsOf(inputSchema, givenFlags(command)));
  const [metadata, sampleSheet] = await Promise.all(
    [options.metadata, options.sampleSheet].map((path) => (path ? openFiles(path) : [])),
  );
  const files = [...(await withoutEarlierResults(paths, command.opts().out)), ...metadata, ...sampleSheet];
  await withAnalysis(command, async (analysis) => {
    const input = { ...options, metadata: metadata[0]?.name, sampleSheet: sampleSheet[0]?.name };
    await work({ analysis, overview: await analysis.load(files, input), files, input });
  });
}

async function identity(path: string): Promise<string | undefined> {
  const entry = await stat(path, { bigint: true }).catch(() => undefined);
  return entry && `${entry.dev}:${entry.ino}`;
}

/** Writes `files` unless one would replace an input: metadata is often called cells.csv too. */
export async function writeBeside(inputs: string[], folder: string, files: OutputFile[]): Promise<void> {
  const kept = new Set(await Promise.all(inputs.map(identity)));
  for (const { name } of files) {
    const existing = await identity(join(folder, name));
    if (existing && kept.has(existing)) {
      throw new CelldialError("bad-option", "The results would overwrite this input. Choose another folder.", {
        file: join(folder, name),
        remedy: { option: "out" },
      });
    }
  }
  await writeFiles(folder, files);
}

export const writeRun = (command: Command, { result, steps }: Run, inputs: string[], folder: string): Promise<void> =>
  writeBeside(inputs, folder, outputFiles(result, { figures: command.opts().figures, steps }));

/** Prints a run's findings. A step that failed is told on stderr, even when all else is quiet. */
export function report(command: Command, { result, steps }: Run, folder: string | undefined, inFull = true): void {
  endProgress();
  for (const [step, failure] of Object.entries(steps?.failures ?? {}))
    console.error(explain(failure, `${step} failed`));
  if (command.opts().quiet || !inFull) return;
  const followed = steps && isFit(result) ? presentSteps(steps, result).filter(([step]) => !steps.failures[step]) : [];
  const sections = [present(result), ...followed.map(([, section]) => section)];
  for (const { headline, detail } of sections.flatMap(({ findings }) => findings)) say(`${headline}\n  ${detail}`);
  for (const note of sections.flatMap(({ notes }) => notes)) say(`Note: ${note}`);
  if (folder) say(`Results are in ${folder}`);
}

async function saveProject(command: Command, run: Run, { analysis, overview, files, input }: Loaded): Promise<void> {
  const { save, withData } = command.opts();
  const read = [...new Map(files.map((file) => [file.name, file])).values()].filter(
    ({ name }) => !overview.unread.includes(name),
  );
  const records = await analysis.recordFiles(read);
  const project = {
    name: basename(overview.sources[0].file),
    files: records,
    input,
    annotations: [],
    overview,
    runs: [run],
  };
  const bytes = await projectBytes(project, withData ? read : []);
  const name = isProjectFile({ name: save }) ? basename(save) : basename(save) + PROJECT_EXTENSION;
  await writeFiles(dirname(save), [{ name, content: () => bytes }]);
}

/** Runs a recipe on the loaded data, and writes and prints what it gives. */
export async function deliver(
  command: Command,
  recipe: Recipe,
  loaded: Loaded,
  otherInputs: string[] = [],
): Promise<void> {
  const { out, save } = command.opts();
  const run = await loaded.analysis.run(recipe);
  await writeRun(command, run, [...loaded.files.map(({ name }) => name), ...otherInputs], out);
  if (save) await saveProject(command, run, loaded);
  report(command, run, out);
}
