import type { Features, OrderCheck, Split } from "../../wasm/index.ts";
import { type Design, requireFittable, sampleOf } from "../labels/design.ts";
import type { HoldOutSettings, LabelSettings, PreprocessSettings, SmoothingSettings } from "../options/schemas.ts";
import { type ChosenGenes, chosenGenesStep, correlatedGenes } from "./genes.ts";
import { requireRoom } from "./memory.ts";
import { type Normalised, normalisedStep } from "./normalise.ts";
import type { Cached } from "./step-cache.ts";
import { designStep, type Workspace } from "./workspace.ts";

/** The labelled, normalised data and the genes chosen from them: where every method starts. */
export interface Course {
  design: Cached<Design>;
  normalised: Cached<Normalised>;
  chosen: Cached<ChosenGenes>;
}

/** What a cross-validated model is fitted on. */
export interface Training {
  split: Cached<Split>;
  features: Cached<Features>;
  /** The matrix's gene in each column of the features. */
  genes: Int32Array;
  /** The columns open to each fit; empty when all are. */
  columnsOfFits: Int32Array[];
  neighbours: number;
}

export type CourseSettings = LabelSettings & PreprocessSettings & { fitCells?: number };

/** Every cell that passes the filters, even where the model is fitted to a sample of them. */
export function allCellSteps(workspace: Workspace, settings: CourseSettings): Omit<Course, "chosen"> {
  const design = designStep(workspace, settings);
  return { design, normalised: normalisedStep(workspace, requireFittable(design.value, settings), settings) };
}

function fittedCellSteps(workspace: Workspace, settings: CourseSettings): Omit<Course, "chosen"> {
  const all = allCellSteps(workspace, settings);
  const { fitCells = Infinity, seed } = settings;
  if (fitCells >= all.design.value.cells.length) return all;
  const design = workspace.cache.get("sample", [all.design.version, fitCells, seed], () =>
    sampleOf(workspace.engine, all.design.value, fitCells, seed),
  );
  return { design, normalised: normalisedStep(workspace, design.value, settings, design.version) };
}

export function courseSteps(workspace: Workspace, settings: CourseSettings): Course {
  const { design, normalised } = fittedCellSteps(workspace, settings);
  return { design, normalised, chosen: chosenGenesStep(workspace, normalised, settings) };
}

export function orderCheckStep(
  { engine, cache }: Workspace,
  { design, normalised, chosen }: Course,
  { minDetected, maxGenes, seed }: PreprocessSettings,
): OrderCheck {
  const { labels, samples } = design.value;
  const geneOptions = { rule: "most-variable", minDetected, maxGenes } as const;
  const check = (): OrderCheck =>
    engine.core.checkOrder(
      normalised.value.expression,
      chosen.value.candidates,
      labels,
      samples,
      geneOptions,
      seed,
      engine.job,
    );
  return cache.get("order check", [design.version, chosen.version, seed], () => engine.step("order check", check))
    .value;
}

type TrainingSettings = PreprocessSettings & SmoothingSettings & HoldOutSettings & { trainOnTest: boolean };

export function trainingSteps(
  workspace: Workspace,
  { design, normalised, chosen }: Course,
  settings: TrainingSettings,
): Training {
  const { engine, cache } = workspace;
  const { core, job } = engine;
  const { labels, samples } = design.value;
  const { expression } = normalised.value;
  const { folds, testShare, seed, smoothing, components, trainOnTest } = settings;
  const step = <Value>(name: string, inputs: unknown[], compute: () => Value): Cached<Value> =>
    cache.get(name, inputs, () => engine.step(name, compute));

  const split = step("split", [design.version, folds, testShare, seed], () =>
    core.splitCells(labels, samples, settings),
  );
  const correlated =
    settings.genes === "correlated"
      ? step("correlated genes", [chosen.version, split.version, trainOnTest], () =>
          correlatedGenes(
            workspace,
            normalised.value,
            chosen.value,
            core.fitLabellings(labels, split.value, trainOnTest),
            settings,
          ),
        )
      : undefined;
  const { genes, columnsOfFits } = correlated?.value ?? { genes: chosen.value.genes, columnsOfFits: [] };
  requireRoom(workspace, labels.length, Math.max(genes.length, chosen.value.genes.length), "fitCells");
  const neighbours = step("neighbours", [chosen.version, smoothing, settings.neighbours, components, seed], () => {
    cache.drop("smoothing"); // it is about to be redone, and is as large as what this step needs
    return core.smoothingNeighbours(expression, chosen.value.genes, settings, job);
  });
  const features = step("smoothing", [neighbours.version, correlated?.version], () =>
    core.makeFeatures(expression, genes, neighbours.value, job),
  );
  return { split, features, genes, columnsOfFits, neighbours: neighbours.value.count() };
}
