import { pick } from "../arrays.ts";
import type { Level } from "../labels/levels.ts";
import type { PreprocessSettings, SmoothingSettings } from "../options/schemas.ts";
import type { Course, Training } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { VERSION } from "../version.ts";
import { MODEL_FORMAT, MODEL_FORMAT_VERSION, type ModelHeader, type SavedPreprocessing } from "./format.ts";

export const modelHeader = (levels: Level[]): ModelHeader => ({
  format: MODEL_FORMAT,
  formatVersion: MODEL_FORMAT_VERSION,
  celldialVersion: VERSION,
  levels: levels.map(({ name, time }) => ({ name, time })),
});

/** All that it takes to prepare new cells as the training cells were, and nothing of any single cell. */
export function savedPreprocessing(
  { dataset }: Workspace,
  { normalised, chosen }: Course,
  { genes, features, neighbours }: Training,
  { smoothing, components, seed }: PreprocessSettings & SmoothingSettings,
): SavedPreprocessing {
  const { scale, normalisation, geneShares } = normalised.value;
  const { ids, symbols } = dataset.genes;
  const { means, deviations } = features.value.scaling();
  return {
    values: scale,
    normalisation: { ...normalisation },
    smoothing: {
      smoothing,
      neighbours,
      components,
      seed,
      genes: genes === chosen.value.genes ? undefined : pick(ids, chosen.value.genes),
    },
    genes: {
      ids: pick(ids, genes),
      symbols: symbols && pick(symbols, genes),
      means: [...means],
      deviations: [...deviations],
      shares: geneShares.length > 0 ? pick(geneShares, genes) : undefined,
    },
  };
}
