import { readFile } from "node:fs/promises";
import { Command } from "commander";
import type * as z from "zod";
import { readModel } from "../lib/model/format.ts";
import { atPath } from "../lib/node/files.ts";
import { openFiles, VERSION } from "../lib/node/index.ts";
import { optionsOf, resolveOptions } from "../lib/options/resolve.ts";
import {
  geneFindingSchema,
  inputSchema,
  projectSchema,
  STEP_NAMES,
  STEPS_OF_ANY_FIT,
  type StepName,
  simulationSchema,
  valuesSchema,
} from "../lib/options/schemas.ts";
import { METHOD_SCHEMAS, type MethodName } from "../lib/steps/recipe.ts";
import { addFlags, givenFlags, parseNumber } from "./flags.ts";
import { overviewJson, overviewText } from "./inspect.ts";
import { replay } from "./replay.ts";
import { deliver, report, withAnalysis, withData, writeBeside, writeRun } from "./running.ts";
import { DEFAULT_PORT, serve } from "./serve.ts";
import { addStepFlags, stepsOf } from "./steps.ts";
import { endProgress, say } from "./terminal.ts";

const INPUT_HELP = "Files or folders: a matrix, and tables that describe its cells";

const withFigures = (command: Command): Command => command.option("--no-figures", "Write no figures and no report.");

const withOutput = (command: Command): Command =>
  withFigures(command.requiredOption("--out <DIR>", "The folder for the results."));

const withSaving = (command: Command): Command =>
  withOutput(command)
    .option("--save <FILE>", "Save a project too, which the page opens and `celldial run` replays.")
    .option("--with-data", "Put the data in that project.")
    .hook("preAction", () => {
      if (command.opts().withData && !command.opts().save) command.error("error: --with-data needs --save.");
    });

const settingsOf = <Schema extends z.ZodObject>(schema: Schema, command: Command): z.output<Schema> =>
  resolveOptions(schema, optionsOf(schema, givenFlags(command)));

/** A command that runs a method on its input. Options are checked before any data are read. */
function addMethod(program: Command, method: MethodName, description: string, stepNames: StepName[] = []): void {
  const command = program.command(method).description(description).argument("<INPUT...>", INPUT_HELP);
  addFlags(withSaving(command), METHOD_SCHEMAS[method], inputSchema);
  if (stepNames.length > 0) addStepFlags(command, stepNames);
  command.action(async (paths: string[]) => {
    const recipe = {
      method,
      options: settingsOf(METHOD_SCHEMAS[method], command),
      steps: await stepsOf(command, stepNames),
    };
    await withData(command, paths, (loaded) => deliver(command, recipe, loaded));
  });
}

function addRun(command: Command): void {
  withFigures(command)
    .argument("<PROJECT>", "A project file")
    .argument("[INPUT...]", "Its data, if it does not hold them and they have moved")
    .option("--out <DIR>", "The folder for the results. (default: only check and print them)")
    .action((project: string, paths: string[]) => replay(command, project, paths));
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
  addFlags(withSaving(command), projectSchema, inputSchema).action(async (modelPath: string, paths: string[]) => {
    const model = readModel(await atPath(modelPath, () => readFile(modelPath, "utf8")));
    const recipe = { method: "project", options: settingsOf(projectSchema, command), model } as const;
    await withData(command, paths, (loaded) => deliver(command, recipe, loaded, [modelPath]));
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
    withAnalysis(command, async (analysis) => {
      const run = await analysis.run({ method: "compare-genes", options: settingsOf(geneFindingSchema, command) });
      await writeRun(command, run, [], command.opts().out);
      report(command, run, command.opts().out);
    }),
  );
}

function addServe(command: Command): void {
  command.option("--port <N>", `The port. (default: ${DEFAULT_PORT}, or the next that is free)`, parseNumber);
  command.action(async ({ port }) => say(`celldial is at ${await serve(port)}`));
}

export function createProgram(): Command {
  const program = new Command("celldial").description("Pseudotime for time-course single-cell data.").version(VERSION);
  addInspect(program.command("inspect").description("Show what is in the files, and how they are read."));
  addMethod(program, "ordinal", "Fit sparse ordinal pseudotime, as psupertime does.", STEP_NAMES);
  addMethod(program, "gp", "Fit Gaussian-process pseudotime, as DeLorean does.", STEPS_OF_ANY_FIT);
  addMethod(
    program,
    "classify",
    "Make the best guess of each cell's label, with calibrated probabilities.",
    STEPS_OF_ANY_FIT,
  );
  addMethod(program, "compare", "See which way of ordering cells suits these data.");
  addMethod(program, "embed", "Embed and cluster cells that have no time labels.");
  addGeneFinding(
    program.command("compare-genes").description("Compare ways of finding time-series genes, on simulations."),
  );
  addProject(program.command("project").description("Place new cells with a saved model."));
  addRun(program.command("run").description("Replay a saved project."));
  addSimulate(program.command("simulate").description("Simulate a time course with known truth."));
  addServe(program.command("serve").description("Serve the page on this computer."));
  for (const command of program.commands) {
    if (!command.options.some(({ long }) => long === "--seed"))
      command.option("--seed <N>", "Accepted everywhere; nothing here draws on it.", parseNumber);
    command
      .option("--threads <N>", "Threads to use. (default: one for each core, up to 8)", parseNumber)
      .option("--memory <MB>", "Refuse a step that would need more memory than this.", parseNumber)
      .option("--quiet", "Print no progress and no findings.");
  }
  return program;
}
