import { minIndex } from "d3-array";
import type { CrossValidation, PathSummary, Solution } from "../../wasm/index.ts";
import { NONE } from "../arrays.ts";
import type { OrdinalModel } from "../model/format.ts";
import { modelHeader, savedPreprocessing } from "../model/save.ts";
import { scoreAllCells } from "../model/score-all.ts";
import type { OrdinalSettings } from "../options/schemas.ts";
import { matchGenes } from "../pipeline/gene-names.ts";
import { type GeneProfile, PROFILED_GENES, trendProfiles } from "../pipeline/gene-profile.ts";
import { type HeldOutScores, type Role, rolesOf, scoreHeldOut, unseenWherePossible } from "../pipeline/held-out.ts";
import { type CourseResult, courseResult, type LabelledCells, labelledCells } from "../pipeline/results.ts";
import { allCellSteps, courseSteps, trainingSteps } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";

export interface WeightedGene {
  id: string;
  symbol?: string;
  /** The change in pseudotime for one SD of smoothed expression. Zero does not mean that the gene is flat. */
  coefficient: number;
}

export interface OrdinalResult extends CourseResult {
  method: "ordinal";
  options: OrdinalSettings;
  cells: LabelledCells & {
    pseudotime: Float32Array;
    /** The most probable position in `levels`, and its probability. */
    predicted: Int32Array;
    probability: Float32Array;
    roles: Role[];
    /** From the fit that did not see the cell; NaN and -1 where there is none. */
    heldOutPseudotime: Float32Array;
    heldOutPredicted: Int32Array;
  };
  /** Every gene analysed, largest magnitude first. */
  genes: WeightedGene[];
  genesSelected: number;
  topProfiles: GeneProfile[];
  thresholds: number[];
  path: PathSummary & { chosen: number; best: number };
  /** τ-b between the final model's pseudotime and the labels, over all labelled cells. */
  kendallTau: number;
  heldOut: HeldOutScores;
  model: OrdinalModel;
  seconds: Record<string, number>;
}

function coefficientsOf({ genes, coefficients }: Solution, columns: number): number[] {
  const all = Array<number>(columns).fill(0);
  for (const [index, column] of genes.entries()) all[column] = coefficients[index];
  return all;
}

export function chosenStep(validation: CrossValidation, { lambda, rule }: OrdinalSettings): number {
  if (lambda === undefined) return validation.chooseStep(rule);
  return minIndex(validation.path().lambdas, (onPath) => Math.abs(Math.log(onPath / lambda)));
}

function ofAllCells(workspace: Workspace, fit: Omit<OrdinalResult, "seconds">): Partial<OrdinalResult> {
  const { shared, cells, widen } = scoreAllCells(workspace, fit);
  const { expression } = allCellSteps(workspace, fit.options).normalised.value;
  const top = matchGenes({ ids: fit.topProfiles.map(({ id }) => id) }, workspace.dataset.genes);
  return {
    ...shared,
    cells: {
      ...cells,
      heldOutPseudotime: widen(
        fit.cells.heldOutPseudotime,
        cells.pseudotime.map(() => Number.NaN),
      ),
      heldOutPredicted: widen(
        fit.cells.heldOutPredicted,
        cells.rows.map(() => NONE),
      ),
    },
    topProfiles: trendProfiles(workspace, expression, [...top], cells),
  };
}

export function fitOrdinal(workspace: Workspace, options: OrdinalSettings): OrdinalResult {
  const { engine, dataset, cache } = workspace;
  const { core, job } = engine;
  const course = courseSteps(workspace, options);
  const training = trainingSteps(workspace, course, options);
  const { features, split, genes } = training;
  const { labels, levels } = course.design.value;
  const { likelihood, alpha, score, trainOnTest } = options;

  const validation = cache.get(
    "cross-validation",
    [features.version, split.version, likelihood, alpha, score, trainOnTest],
    () =>
      engine.step(
        "cross-validation",
        () => new core.CrossValidation(features.value, labels, split.value, training.columnsOfFits, options, job),
      ),
  ).value;
  const path = {
    ...validation.path(),
    chosen: chosenStep(validation, options),
    best: validation.chooseStep("best"),
  };
  const fit = engine.step("refit", () => validation.fitAt(path.chosen, job));
  const shared = courseResult(workspace, course, options);

  const result = engine.step("results", (): Omit<OrdinalResult, "seconds"> => {
    const coefficients = coefficientsOf(fit.model, genes.length);
    const ranked = [...coefficients.keys()].sort((a, b) => Math.abs(coefficients[b]) - Math.abs(coefficients[a]));
    const genesSelected = fit.model.genes.length;
    const thresholds = [...fit.model.thresholds];
    const roles = rolesOf(engine, split.value.roles);
    const { pseudotime, probability } = fit.cells;
    const top = ranked.slice(0, Math.min(genesSelected, PROFILED_GENES)).map((column) => genes[column]);
    return {
      method: "ordinal",
      options,
      ...shared,
      funnel: {
        ...shared.funnel,
        unvarying: shared.funnel.unvarying + shared.funnel.analysed - genes.length,
        analysed: genes.length,
      },
      cells: {
        ...labelledCells(workspace, course),
        pseudotime,
        predicted: fit.cells.labels,
        probability,
        roles,
        heldOutPseudotime: fit.heldOut.pseudotime,
        heldOutPredicted: fit.heldOut.labels,
      },
      genes: ranked.map((column) => ({
        id: dataset.genes.ids[genes[column]],
        symbol: dataset.genes.symbols?.[genes[column]],
        coefficient: coefficients[column],
      })),
      genesSelected,
      topProfiles: trendProfiles(workspace, course.normalised.value.expression, top, { pseudotime, levels: labels }),
      thresholds,
      path,
      kendallTau: core.kendallTauWithLabels(pseudotime, labels),
      heldOut: scoreHeldOut(engine, levels, labels, roles, fit.heldOut),
      model: {
        ...modelHeader(course.design.value, unseenWherePossible(pseudotime, fit.heldOut.pseudotime)),
        method: "ordinal",
        ...savedPreprocessing(workspace, course, training, options),
        likelihood,
        coefficients,
        thresholds,
      },
    };
  });
  return { ...result, ...(options.fitCells && ofAllCells(workspace, result)), seconds: engine.takeSeconds() };
}
