import { countWhere, pick, sequence } from "../arrays.ts";
import { consuming } from "../engine.ts";
import { findColumn } from "../labels/design.ts";
import type { ProjectSettings } from "../options/schemas.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted, percent, quoteSome } from "../text.ts";
import type { Model } from "./format.ts";
import { type GeneCoverage, prepareForModel } from "./prepare.ts";

export interface ProjectionResult extends GeneCoverage {
  method: "project";
  options: ProjectSettings;
  levels: Model["levels"];
  cells: {
    ids: string[];
    given: string[];
    empty: Uint8Array;
    pseudotime: Float32Array;
    predicted: Int32Array;
    probability: Float32Array;
  };
  notes: string[];
  seconds: Record<string, number>;
}

/** Places the loaded cells with a saved model. */
export function project(workspace: Workspace, model: Model, options: ProjectSettings): ProjectionResult {
  const { engine, dataset } = workspace;
  const given =
    options.time === undefined
      ? dataset.cells.map(() => "")
      : [...findColumn(engine, dataset, options.time, "time").values];
  const { features, present, missing, missingWeight } = engine.step("smoothing", () =>
    prepareForModel(workspace, model, model.coefficients, options),
  );
  const solution = {
    genes: sequence(present.length),
    coefficients: Float32Array.from(pick(model.coefficients, present)),
    thresholds: Float64Array.from(model.thresholds),
  };
  const { pseudotime, labels, probability } = consuming(features, () =>
    engine.step("projection", () => engine.core.predictOrdinal(features, model.likelihood, solution)),
  );

  const empty = Uint8Array.from(dataset.totals.detected, (detected) => Number(detected === 0));
  const notes = [...dataset.notes];
  if (empty.includes(1)) notes.push(`${counted(countWhere(empty, Boolean), "empty cell")} flagged.`);
  if (missing.length > 0)
    notes.push(
      `${counted(missing.length, "gene")} of the model missing, with ${percent(missingWeight)} of its weight: ${quoteSome(missing, 10)}.`,
    );
  return {
    method: "project",
    options,
    levels: model.levels,
    cells: { ids: [...dataset.cells], given, empty, pseudotime, predicted: labels, probability },
    missing,
    missingWeight,
    notes,
    seconds: engine.takeSeconds(),
  };
}
