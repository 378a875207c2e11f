import type { Features, Fit, Penalty, Solution, Split } from "../../wasm/index.ts";
import { indicesWhere, pick } from "../arrays.ts";
import { consuming } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { Design } from "../labels/design.ts";
import { courseSteps, trainingSteps } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { chosenStep, type OrdinalResult } from "./fit.ts";

/** What an ordinal result was fitted on and what it found, to fit again with other labels. */
export interface Refitter {
  design: Design;
  features: Features;
  split: Split;
  solution: Solution;
  penalty: Penalty;
  /** Chooses the penalty afresh, as the first fit did. */
  crossValidate(labels: Int32Array, split: Split): Fit;
}

export function refitterOf(workspace: Workspace, { options, model, path }: OrdinalResult): Refitter {
  const { core, job } = workspace.engine;
  const course = courseSteps(workspace, options);
  const { features, split } = trainingSteps(workspace, course, options);
  const genes = indicesWhere(model.coefficients.length, (gene) => model.coefficients[gene] !== 0);
  const lambda = path.lambdas[path.chosen];
  return {
    design: course.design.value,
    features: features.value,
    split: split.value,
    solution: {
      genes,
      coefficients: Float32Array.from(pick(model.coefficients, genes)),
      thresholds: Float64Array.from(model.thresholds),
    },
    penalty: { lasso: lambda * options.alpha, ridge: lambda * (1 - options.alpha) },
    crossValidate: (labels, own) =>
      consuming(new core.CrossValidation(features.value, labels, own, [], options, job), (validation) =>
        validation.fitAt(chosenStep(validation, options), job),
      ),
  };
}

export function requireUnsupervisedGenes({ options }: OrdinalResult): void {
  if (options.genes !== "correlated") return;
  throw new CelldialError(
    "bad-option",
    "Genes that were chosen by correlation have seen every label, so no label can be hidden from a refit. Choose genes another way.",
    { remedy: { option: "genes", choices: ["auto"] } },
  );
}
