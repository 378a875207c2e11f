import { embedFit } from "../embedding/embed.ts";
import { CelldialError, type Failure, failureOf } from "../errors.ts";
import { loadTranscriptionFactors } from "../gene-sets/human.ts";
import { enrich, type ProgrammeEnrichment } from "../genes/enrichment.ts";
import { findProgrammes, type GeneProgrammes } from "../genes/programmes.ts";
import { type GeneTable, tabulateGenes } from "../genes/table.ts";
import { type ConditionDelays, measureDelays } from "../groups/delay.ts";
import { fitGroups, type GroupFits } from "../groups/groups.ts";
import type { StepName, StepSettings } from "../options/schemas.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { type Robustness, testRobustness } from "../robustness/robustness.ts";
import { type Fit, requireLoaded } from "./fit.ts";
import { resolveSteps, type StepOptions } from "./options.ts";

export interface StepResults {
  genes: GeneTable;
  programmes: GeneProgrammes;
  enrichment: ProgrammeEnrichment;
  embedding: ReturnType<typeof embedFit>;
  delay: ConditionDelays;
  robustness: Robustness;
  groups: GroupFits;
}

/** A step that was asked for has either a result or a failure. */
export interface Steps extends Partial<StepResults> {
  failures: Partial<Record<StepName, Failure>>;
  seconds: Partial<Record<StepName, number>>;
}

function ordinal(fit: Fit): OrdinalResult {
  if (fit.method === "ordinal") return fit;
  throw new CelldialError("bad-option", "This step refits the ordinal model, so it follows only an ordinal fit.");
}

export async function followUp(workspace: Workspace, fit: Fit, wanted: StepOptions): Promise<Steps> {
  const { engine } = workspace;
  const settings = resolveSteps(wanted);
  requireLoaded(workspace, fit);
  if (fit.options.genes === "transcription-factors") await loadTranscriptionFactors();
  const steps: Steps = { failures: {}, seconds: {} };
  const take = async <Name extends StepName>(
    name: Name,
    work: (options: StepSettings[Name]) => Steps[Name] | Promise<Steps[Name]>,
  ): Promise<void> => {
    const options = settings[name];
    if (!options) return;
    const started = performance.now();
    try {
      steps[name] = await work(options);
    } catch (error) {
      steps.failures[name] = failureOf(engine.translate(error));
    }
    steps.seconds[name] = (performance.now() - started) / 1000;
    engine.takeSeconds();
  };
  await take("genes", (options) => tabulateGenes(workspace, fit, options));
  await take("programmes", (options) => findProgrammes(workspace, fit, options));
  await take("enrichment", (options) => {
    if (!steps.programmes) throw new CelldialError("no-genes", "There are no programmes to test.");
    return enrich(engine, steps.programmes, options, wanted.enrichment?.geneSets);
  });
  await take("delay", (options) => measureDelays(workspace, ordinal(fit), options));
  await take("robustness", (options) => testRobustness(workspace, ordinal(fit), options));
  // These two may free what the refits above share.
  await take("embedding", (options) => embedFit(workspace, fit, options));
  await take("groups", (options) => fitGroups(workspace, ordinal(fit), options));
  return steps;
}
