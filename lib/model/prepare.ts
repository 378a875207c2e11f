import type { Expression, Features, Normalisation, Scaling, SmoothingOptions } from "../../wasm/index.ts";
import { indicesWhere, NONE, pick } from "../arrays.ts";
import { consuming } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { Genes } from "../input/assemble.ts";
import type { Dataset } from "../input/load.ts";
import type { ProjectSettings } from "../options/schemas.ts";
import { matchGenes } from "../pipeline/gene-names.ts";
import { chooseScale, ctCeilingOf, ctTransformOf } from "../pipeline/normalise.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { percent, quoteSome } from "../text.ts";
import type { SavedPreprocessing } from "./format.ts";

export interface GeneCoverage {
  /** The model's genes that have weight but are not in the new data. They count as being at their training mean. */
  missing: string[];
  /** The share of the model's total weight that they carry. */
  missingWeight: number;
}

export interface Prepared extends GeneCoverage {
  /** The positions among the model's genes of those that were found; the features' columns run along these. */
  present: Int32Array;
  features: Features;
  /** Of the training cells, for those genes. */
  scaling: Scaling;
}

const NO_SMOOTHING: SmoothingOptions & { genes?: string[] } = {
  smoothing: "none",
  neighbours: 1,
  components: 0,
  seed: 0,
};

function coverageOf(model: SavedPreprocessing, weights: number[], matched: Int32Array, available: Genes): GeneCoverage {
  const absent = indicesWhere(weights.length, (gene) => matched[gene] === NONE && weights[gene] !== 0);
  const total = (values: number[]): number => values.reduce((sum, value) => sum + Math.abs(value), 0);
  const coverage = {
    missing: pick(model.genes.symbols ?? model.genes.ids, absent),
    missingWeight: total(pick(weights, absent)) / (total(weights) || 1),
  };
  if (coverage.missingWeight <= 0.5 && matched.some((gene) => gene !== NONE)) return coverage;
  throw new CelldialError(
    "no-genes",
    `The new data lack ${quoteSome(coverage.missing)}, which carry ${percent(coverage.missingWeight)} of the model's weight. Their genes start with ${quoteSome(available.ids.slice(0, 2))}: check that both use the same species and kind of name.`,
  );
}

/** The model's own normalisation, unless the new values are of another kind, which only rescaling can bridge. */
function normalisationFor(
  model: SavedPreprocessing,
  dataset: Dataset,
  { values, rescale }: ProjectSettings,
): Normalisation {
  // A few cells can look like anything that the model's values could be.
  const { value: guessed } = dataset.scale;
  const trusted =
    guessed === undefined ||
    model.normalisation.transform === "arcsinh" ||
    (model.values === "counts" && guessed === "linear");
  const scale = chooseScale(
    dataset,
    values ?? (trusted ? model.values : guessed),
    model.normalisation.transform === "arcsinh",
  );
  if (scale === model.values) return model.normalisation;
  if (!rescale) {
    const reason = `The model was trained on ${model.values} values, but these ${values ? "are" : "look like"} ${scale} values. Give values of the same kind, or rescale genes on the new cells.`;
    throw new CelldialError("ambiguous-input", reason, { remedy: { option: "rescale" } });
  }
  const transform = ({ counts: "log", linear: "log", log: "none", ct: ctTransformOf(dataset) } as const)[scale];
  return {
    ...model.normalisation,
    transform,
    referenceTotal: scale === "counts" ? dataset.stored.sum / dataset.cells.length : 0,
    ctCeiling: ctCeilingOf(dataset),
  };
}

function expressionFor(
  { engine, dataset }: Workspace,
  model: SavedPreprocessing,
  matched: Int32Array,
  cells: Int32Array,
  settings: ProjectSettings,
): Expression {
  const normalisation = normalisationFor(model, dataset, settings);
  const shares =
    normalisation.transform === "pearson"
      ? engine.core.geneShares(dataset.matrix, cells, engine.job)
      : new Float64Array();
  for (const [position, share] of (model.genes.shares ?? []).entries())
    if (matched[position] !== NONE) shares[matched[position]] = share;
  return new engine.core.Expression(dataset.matrix, cells, dataset.quality.counts, shares, normalisation);
}

/** Prepares some of the loaded cells as a model's training cells were. The caller frees the features. */
export function prepareForModel(
  workspace: Workspace,
  model: SavedPreprocessing,
  weights: number[],
  cells: Int32Array,
  settings: ProjectSettings,
): Prepared {
  const { core, job } = workspace.engine;
  const available = workspace.dataset.genes;
  const matched = matchGenes(model.genes, available);
  const coverage = coverageOf(model, weights, matched, available);
  const present = indicesWhere(matched.length, (gene) => matched[gene] !== NONE);
  const genes = matched.filter((gene) => gene !== NONE);
  const { smoothing = NO_SMOOTHING } = model;
  const neighbourGenes = smoothing.genes
    ? matchGenes({ ids: smoothing.genes }, available).filter((gene) => gene !== NONE)
    : genes;
  const scaling = {
    means: Float64Array.from(pick(model.genes.means, present)),
    deviations: Float64Array.from(pick(model.genes.deviations, present)),
  };
  const features = consuming(expressionFor(workspace, model, matched, cells, settings), (expression) =>
    consuming(core.smoothingNeighbours(expression, neighbourGenes, smoothing, job), (neighbours) =>
      settings.rescale
        ? core.makeFeatures(expression, genes, neighbours, job)
        : core.makeFeaturesLike(expression, genes, neighbours, scaling, job),
    ),
  );
  return { ...coverage, present, features, scaling };
}
