import { stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { Command } from "commander";
import {
  Analysis,
  CelldialError,
  type DataOverview,
  type InputFile,
  type OutputFile,
  openFiles,
  outputFiles,
  present,
  type Result,
  writeFiles,
} from "../lib/node/index.ts";
import { optionsOf, resolveOptions } from "../lib/options/resolve.ts";
import { inputSchema } from "../lib/options/schemas.ts";
import { givenFlags } from "./flags.ts";
import { endProgress, progressPrinter, say } from "./terminal.ts";

export interface Loaded {
  analysis: Analysis;
  overview: DataOverview;
  /** Every file that was given. */
  inputs: string[];
}

export async function withAnalysis(command: Command, work: (analysis: Analysis) => Promise<void>): Promise<void> {
  const { threads, quiet } = command.opts();
  const analysis = await Analysis.start({ threads, onProgress: quiet ? undefined : progressPrinter() });
  try {
    await work(analysis);
  } finally {
    endProgress();
    analysis.dispose();
  }
}

/** The files at `paths`, less those that an earlier run wrote to a results folder inside one of them. */
async function withoutEarlierResults(paths: string[], out: string | undefined): Promise<InputFile[]> {
  const files = await openFiles(...paths);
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
    const overview = await analysis.load(files, {
      ...options,
      metadata: metadata[0]?.name,
      sampleSheet: sampleSheet[0]?.name,
    });
    await work({ analysis, overview, inputs: files.map(({ name }) => name) });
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

export async function deliver(command: Command, result: Result, inputs: string[]): Promise<void> {
  const { out, figures, quiet } = command.opts();
  const files = outputFiles(result, { figures });
  await writeBeside(inputs, out, files);
  if (quiet) return;
  endProgress();
  const { findings, notes } = present(result);
  for (const { headline, detail } of findings) say(`${headline}\n  ${detail}`);
  for (const note of notes) say(`Note: ${note}`);
  say(`Results are in ${out}`);
}
