import { readFile } from "node:fs/promises";
import { Command } from "commander";
import type * as z from "zod";
import { readModel } from "../lib/model/format.ts";
import { atPath } from "../lib/node/files.ts";
import { type Analysis, openFiles, type Result, VERSION } from "../lib/node/index.ts";
import { optionsOf, resolveOptions } from "../lib/options/resolve.ts";
import {
  classifySchema,
  compareSchema,
  geneFindingSchema,
  gpSchema,
  inputSchema,
  ordinalSchema,
  projectSchema,
  simulationSchema,
  valuesSchema,
} from "../lib/options/schemas.ts";
import { addFlags, givenFlags, parseNumber } from "./flags.ts";
import { overviewJson, overviewText } from "./inspect.ts";
import { deliver, withAnalysis, withData, writeBeside } from "./running.ts";
import { DEFAULT_PORT, serve } from "./serve.ts";
import { endProgress, say } from "./terminal.ts";

const INPUT_HELP = "Files or folders: a matrix, and tables that describe its cells";

const withOutput = (command: Command): Command =>
  command
    .requiredOption("--out <DIR>", "The folder for the results.")
    .option("--no-figures", "Write no figures and no report.");

const settingsOf = <Schema extends z.ZodObject>(schema: Schema, command: Command): z.output<Schema> =>
  resolveOptions(schema, optionsOf(schema, givenFlags(command)));

/** A command that fits `schema`'s method to its input. Options are checked before any file is read. */
function addMethod<Schema extends z.ZodObject>(
  command: Command,
  schema: Schema,
  fit: (analysis: Analysis, settings: z.output<Schema>) => Result,
): void {
  addFlags(withOutput(command.argument("<INPUT...>", INPUT_HELP)), schema, inputSchema).action((paths: string[]) => {
    const settings = settingsOf(schema, command);
    return withData(command, paths, ({ analysis, inputs }) => deliver(command, fit(analysis, settings), inputs));
  });
}

function addInspect(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP).option("--json", "Print JSON.");
  addFlags(command, inputSchema, valuesSchema).action((paths: string[], { json, values }) =>
    withData(command, paths, async ({ overview }) => {
      endProgress();
      const shown = values ? { ...overview, scale: { value: values, reason: "as you chose" } } : overview;
      say(json ? overviewJson(shown) : overviewText(shown));
    }),
  );
}

function addProject(command: Command): void {
  command.argument("<MODEL>", "The model.json of an earlier fit").argument("<INPUT...>", INPUT_HELP);
  addFlags(withOutput(command), projectSchema, inputSchema).action(async (modelPath: string, paths: string[]) => {
    const model = readModel(await atPath(modelPath, () => readFile(modelPath, "utf8")));
    const settings = settingsOf(projectSchema, command);
    await withData(command, paths, ({ analysis, inputs }) =>
      deliver(command, analysis.project(model, settings), [...inputs, modelPath]),
    );
  });
}

function addSimulate(command: Command): void {
  command
    .requiredOption("--out <DIR>", "The folder for the data.")
    .option("--reference <INPUT...>", "Counts whose means, dispersions and library sizes to take after.");
  addFlags(command, simulationSchema).action(({ out, reference: paths }) =>
    withAnalysis(command, async (analysis) => {
      const settings = settingsOf(simulationSchema, command);
      const inputs = paths ? await openFiles(...paths) : [];
      if (paths) await analysis.load(inputs);
      analysis.simulate({ ...settings, reference: paths && analysis.reference() });
      await writeBeside(
        inputs.map(({ name }) => name),
        out,
        analysis.simulationFiles(),
      );
    }),
  );
}

function addGeneFinding(command: Command): void {
  addFlags(withOutput(command), geneFindingSchema).action(() =>
    withAnalysis(command, (analysis) =>
      deliver(command, analysis.compareGeneFinding(settingsOf(geneFindingSchema, command)), []),
    ),
  );
}

function addServe(command: Command): void {
  command.option("--port <N>", `The port. (default: ${DEFAULT_PORT}, or the next that is free)`, parseNumber);
  command.action(async ({ port }) => say(`celldial is at ${await serve(port)}`));
}

export function createProgram(): Command {
  const program = new Command("celldial").description("Pseudotime for time-course single-cell data.").version(VERSION);
  addInspect(program.command("inspect").description("Show what is in the files, and how they are read."));
  addMethod(
    program.command("ordinal").description("Fit sparse ordinal pseudotime, as psupertime does."),
    ordinalSchema,
    (analysis, settings) => analysis.ordinal(settings),
  );
  addMethod(
    program.command("gp").description("Fit Gaussian-process pseudotime, as DeLorean does."),
    gpSchema,
    (analysis, settings) => analysis.gp(settings),
  );
  addMethod(
    program.command("classify").description("Make the best guess of each cell's label, with calibrated probabilities."),
    classifySchema,
    (analysis, settings) => analysis.classify(settings),
  );
  addMethod(
    program.command("compare").description("See which way of ordering cells suits these data."),
    compareSchema,
    (analysis, settings) => analysis.compare(settings),
  );
  addGeneFinding(
    program.command("compare-genes").description("Compare ways of finding time-series genes, on simulations."),
  );
  addProject(program.command("project").description("Place new cells with a saved model."));
  addSimulate(program.command("simulate").description("Simulate a time course with known truth."));
  addServe(program.command("serve").description("Serve the page on this computer."));
  for (const command of program.commands) {
    if (!command.options.some(({ long }) => long === "--seed"))
      command.option("--seed <N>", "Accepted everywhere; nothing here draws on it.", parseNumber);
    command
      .option("--threads <N>", "Threads to use. (default: one for each core, up to 8)", parseNumber)
      .option("--quiet", "Print no progress and no findings.");
  }
  return program;
}
