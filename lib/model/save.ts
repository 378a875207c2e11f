import { quantileSorted, range } from "d3-array";
import type { Hyperparameters, ModelOptions, Profiles, Scaling } from "../../wasm/index.ts";
import { groupValues, pick } from "../arrays.ts";
import type { TimeAxis } from "../gp/time-axis.ts";
import type { Design } from "../labels/design.ts";
import type { PreprocessSettings, SmoothingSettings } from "../options/schemas.ts";
import type { Course, Training } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { VERSION } from "../version.ts";
import {
  type GpModelFile,
  MODEL_FORMAT,
  MODEL_FORMAT_VERSION,
  type ModelHeader,
  type SavedPreprocessing,
  TRAINING_QUANTILES,
} from "./format.ts";

export function quantilesOf(values: Iterable<number>): number[] {
  const sorted = [...Float32Array.from(values).sort()];
  return TRAINING_QUANTILES.map((share) => Number(quantileSorted(sorted, share)?.toPrecision(4)));
}

export function quantilesOfLevels(levels: Int32Array, values: Float32Array, count: number): number[][] {
  const grouped = groupValues(levels, values);
  return range(count).map((level) => quantilesOf(grouped.get(level) ?? []));
}

/** `pseudotime` should be held out where it can be, as new cells are. */
export const modelHeader = ({ levels, labels }: Design, pseudotime: Float32Array): ModelHeader => ({
  format: MODEL_FORMAT,
  formatVersion: MODEL_FORMAT_VERSION,
  celldialVersion: VERSION,
  levels: levels.map(({ name, time }) => ({ name, time })),
  training: quantilesOfLevels(labels, pseudotime, levels.length),
});

/** All that it takes to prepare new cells as the training cells were, and nothing of any single cell. */
function preprocessingOf(
  { dataset }: Workspace,
  { normalised }: Course,
  genes: Int32Array,
  { means, deviations }: Scaling,
): Omit<SavedPreprocessing, "smoothing"> {
  const { scale, normalisation, geneShares } = normalised.value;
  const { ids, symbols } = dataset.genes;
  return {
    values: scale,
    normalisation: { ...normalisation },
    genes: {
      ids: pick(ids, genes),
      symbols: symbols && pick(symbols, genes),
      means: [...means],
      deviations: [...deviations],
      shares: geneShares.length > 0 ? pick(geneShares, genes) : undefined,
    },
  };
}

export function savedPreprocessing(
  workspace: Workspace,
  course: Course,
  { genes, features, neighbours }: Training,
  { smoothing, components, seed }: PreprocessSettings & SmoothingSettings,
): SavedPreprocessing {
  const chosen = course.chosen.value.genes;
  return {
    ...preprocessingOf(workspace, course, genes, features.value.scaling()),
    smoothing: {
      smoothing,
      neighbours,
      components,
      seed,
      genes: genes === chosen ? undefined : pick(workspace.dataset.genes.ids, chosen),
    },
  };
}

interface GpParts {
  axis: TimeAxis;
  modelOptions: ModelOptions;
  priors: Hyperparameters;
  profiles: Profiles;
  pseudotime: Float32Array;
}

export const rounded = (values: Float32Array): number[] => Array.from(values, (value) => Number(value.toPrecision(6)));

export function savedGpModel(
  workspace: Workspace,
  course: Course,
  genes: Int32Array,
  { axis, modelOptions, priors, profiles, pseudotime }: GpParts,
): GpModelFile {
  const { core, job } = workspace.engine;
  return {
    ...modelHeader(course.design.value, pseudotime),
    method: "gp",
    ...preprocessingOf(workspace, course, genes, core.scalingOf(course.normalised.value.expression, genes, job)),
    ...structuredClone(axis),
    kernel: { ...modelOptions.kernel },
    timeDeviation: modelOptions.timeDeviation,
    cellSize: modelOptions.cellSizes ? { ...priors.cellSize } : undefined,
    curves: { times: [...profiles.times], means: rounded(profiles.means), variances: rounded(profiles.variances) },
    signals: [...profiles.signals],
    noises: [...profiles.noises],
  };
}
