import type { Command } from "commander";
import { openFiles, readGeneSets, type StepOptions } from "../lib/node/index.ts";
import { optionsOf } from "../lib/options/resolve.ts";
import { STEP_SCHEMAS, type StepName } from "../lib/options/schemas.ts";
import { resolveSteps } from "../lib/steps/options.ts";
import { addFlags, choicesParser, givenFlags } from "./flags.ts";

export function addStepFlags(command: Command, names: StepName[]): void {
  command
    .optionsGroup("Steps after the fit (any flag of a step asks for it):")
    .option("--also <STEP,STEP>", `Take these steps: ${names.join(", ")}.`, choicesParser(names))
    .option("--gene-sets <FILE>", "A GMT file for enrichment. (default: human GO biological process)");
  addFlags(command, ...names.map((name) => STEP_SCHEMAS[name])).optionsGroup("Options:");
}

/** The steps that the flags ask for, checked. */
export async function stepsOf(command: Command, names: StepName[]): Promise<StepOptions | undefined> {
  const flags = givenFlags(command);
  const { also = [], geneSets } = command.opts();
  const steps: StepOptions = Object.fromEntries(
    names
      .map((name) => [name, optionsOf(STEP_SCHEMAS[name], flags)] as const)
      .filter(([name, options]) => also.includes(name) || Object.keys(options).length > 0),
  );
  resolveSteps(steps);
  for (const file of geneSets ? await openFiles(geneSets) : [])
    steps.enrichment = { ...steps.enrichment, geneSets: await readGeneSets(file) };
  return Object.keys(steps).length > 0 ? steps : undefined;
}
