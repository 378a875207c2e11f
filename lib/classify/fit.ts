import { joined, NONE } from "../arrays.ts";
import { shownTimesOf } from "../labels/levels.ts";
import type { ClassifierModel } from "../model/format.ts";
import { modelHeader, rounded, savedPreprocessing } from "../model/save.ts";
import { scoreAllCells } from "../model/score-all.ts";
import type { ClassifySettings } from "../options/schemas.ts";
import { type HeldOutScores, type Role, rolesOf, scoreHeldOut, unseenWherePossible } from "../pipeline/held-out.ts";
import { type CourseResult, courseResult, type LabelledCells, labelledCells } from "../pipeline/results.ts";
import { courseSteps, trainingSteps } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { type Places, placesOf } from "./places.ts";

export interface ClassifyResult extends CourseResult {
  method: "classify";
  options: ClassifySettings;
  cells: LabelledCells & Places & { roles: Role[]; heldOut: Places };
  /** Each cell's probability of each level, level by level. */
  probabilities: Float32Array;
  ridge: number;
  temperature: number;
  kendallTau: number;
  heldOut: HeldOutScores;
  model: ClassifierModel;
  seconds: Record<string, number>;
}

function ofAllCells(workspace: Workspace, fit: Omit<ClassifyResult, "seconds">): Partial<ClassifyResult> {
  const { shared, cells, probabilities, widen } = scoreAllCells(workspace, fit);
  const { heldOut } = fit.cells;
  const count = fit.cells.ids.length;
  for (const level of fit.levels.keys())
    widen(fit.probabilities.subarray(level * count, (level + 1) * count), probabilities[level]);
  const unknown = (): Float32Array => new Float32Array(cells.ids.length).fill(Number.NaN);
  return {
    ...shared,
    cells: {
      ...cells,
      heldOut: {
        pseudotime: widen(heldOut.pseudotime, unknown()),
        probability: widen(heldOut.probability, unknown()),
        predicted: widen(
          heldOut.predicted,
          cells.rows.map(() => NONE),
        ),
      },
    },
    probabilities: joined(probabilities),
  };
}

export function fitClassifier(workspace: Workspace, options: ClassifySettings): ClassifyResult {
  const { engine } = workspace;
  // Smoothing blurs the cells near a boundary, which are the ones that a classifier has to get right.
  const settings = { ...options, smoothing: "none", neighbours: 1, components: 2, trainOnTest: true } as const;
  const course = courseSteps(workspace, settings);
  const training = trainingSteps(workspace, course, settings);
  const { labels, levels } = course.design.value;
  const { classifier, probabilities, ridge, temperature, ...fit } = engine.step("cross-validation", () =>
    engine.core.fitClassifier(training.features.value, labels, training.split.value, options.seed, engine.job),
  );
  const [places, heldOut] = [probabilities, fit.heldOut].map((table) => placesOf(table, shownTimesOf(levels)));
  const roles = rolesOf(engine, training.split.value.roles);
  const result: Omit<ClassifyResult, "seconds"> = {
    method: "classify",
    options,
    ...courseResult(workspace, course, settings),
    cells: { ...labelledCells(workspace, course), ...places, roles, heldOut },
    probabilities,
    ridge,
    temperature,
    kendallTau: engine.core.kendallTauWithLabels(places.pseudotime, labels),
    heldOut: scoreHeldOut(engine, levels, labels, roles, { labels: heldOut.predicted, pseudotime: heldOut.pseudotime }),
    model: {
      ...modelHeader(course.design.value, unseenWherePossible(places.pseudotime, heldOut.pseudotime)),
      method: "classify",
      ...savedPreprocessing(workspace, course, training, settings),
      inputs: classifier.inputs,
      kernelRate: classifier.kernelRate,
      loadings: rounded(classifier.loadings),
      knots: [...classifier.knots],
      centres: [...classifier.centres],
      weights: [...classifier.weights],
    },
  };
  return { ...result, ...(options.fitCells && ofAllCells(workspace, result)), seconds: engine.takeSeconds() };
}
