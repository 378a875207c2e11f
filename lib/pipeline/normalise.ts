import type { Expression, Normalisation } from "../../wasm/index.ts";
import { indicesWhere, pick } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { Dataset } from "../input/load.ts";
import { HIGHEST_CT } from "../input/scale.ts";
import type { Design, DesignSettings } from "../labels/design.ts";
import type { PreprocessSettings, ValueScale } from "../options/schemas.ts";
import type { Cached } from "./step-cache.ts";
import type { Workspace } from "./workspace.ts";

export interface Normalised {
  expression: Expression;
  scale: ValueScale;
  normalisation: Normalisation;
  /** The matrix's rows that are genes. */
  genes: Int32Array;
  geneShares: Float64Array;
}

// Below this, a cell's total says more about which genes were picked than about its library size.
const FEWEST_GENES_FOR_SIZE_FACTORS = 500;
const USUAL_LAST_CYCLE = 40;

export function chooseScale(
  { scale, stored }: Dataset,
  chosen: ValueScale | undefined,
  allowsNegatives: boolean,
): ValueScale {
  const value = chosen ?? scale.value;
  const remedy = { option: "values", choices: ["counts", "log", "linear", "ct"] };
  if (!value)
    throw new CelldialError(
      "ambiguous-input",
      `${scale.remedy ? "Choose another layer, or say" : "Say"} what the values are: ${scale.reason}.`,
      { remedy: scale.remedy ?? remedy },
    );
  if (stored.negatives > 0 && (value === "counts" || value === "linear") && !allowsNegatives) {
    throw new CelldialError(
      "bad-option",
      "Some values are negative, so they have no logarithm. Treat them as log values, or use the arcsinh transform.",
      { remedy },
    );
  }
  return value;
}

/** Machines write 999 for a reaction that never crossed the threshold. */
export const ctCeilingOf = ({ stored }: Dataset): number =>
  stored.maximum > HIGHEST_CT ? USUAL_LAST_CYCLE : stored.maximum;

export const ctTransformOf = ({ stored }: Dataset): Normalisation["transform"] =>
  stored.negatives > 0 ? "delta-ct" : "ct";

function chooseTransform(
  dataset: Dataset,
  scale: ValueScale,
  { transform }: PreprocessSettings,
): Normalisation["transform"] {
  if (scale === "counts" || (scale === "linear" && transform !== "pearson")) return transform;
  if (transform === "log") return scale === "ct" ? ctTransformOf(dataset) : "none";
  const needs = transform === "pearson" ? "Pearson residuals need counts" : "arcsinh needs counts or linear values";
  throw new CelldialError(
    "bad-option",
    `${needs}, but these are ${scale} values, and they must not be normalised twice.`,
    { remedy: { option: "transform" } },
  );
}

export function normalisedStep(
  { engine, dataset, cache }: Workspace,
  { cells, labelGenes }: Design,
  settings: PreprocessSettings & DesignSettings,
  sampleVersion?: number,
): Cached<Normalised> {
  const { core, job } = engine;
  const { values, transform: wanted, sizeFactors, cofactor, ctCeiling, where, minCounts, minGenes, maxMito } = settings;
  const compute = (): Normalised => {
    const scale = chooseScale(dataset, values ?? (wanted === "arcsinh" ? "linear" : undefined), wanted === "arcsinh");
    const transform = chooseTransform(dataset, scale, settings);
    const genes = indicesWhere(dataset.genes.ids.length, (gene) => !labelGenes.includes(gene));
    const sums = labelGenes.length > 0 ? core.cellTotals(dataset.matrix, genes, job).sums : dataset.quality.counts;
    const automatic = scale === "counts" && genes.length >= FEWEST_GENES_FOR_SIZE_FACTORS;
    const sized =
      transform === "pearson" || (transform === "log" && (sizeFactors === "auto" ? automatic : sizeFactors === "on"));
    const totals = pick(sums, cells).filter((total) => total > 0);
    const normalisation = {
      transform,
      referenceTotal: sized ? totals.reduce((sum, total) => sum + total, 0) / totals.length : 0,
      ctCeiling: scale === "ct" ? (ctCeiling ?? ctCeilingOf(dataset)) : 0,
      cofactor,
      residualClip: Math.sqrt(cells.length),
    };
    const geneShares = transform === "pearson" ? core.geneShares(dataset.matrix, cells, job) : new Float64Array();
    return {
      expression: new core.Expression(dataset.matrix, cells, sums, geneShares, normalisation),
      scale,
      normalisation,
      genes,
      geneShares,
    };
  };
  return cache.get(
    sampleVersion === undefined ? "normalise" : "normalise sample",
    [sampleVersion, values, wanted, sizeFactors, cofactor, ctCeiling, where, minCounts, minGenes, maxMito, labelGenes],
    () => engine.step("normalise", compute),
  );
}
