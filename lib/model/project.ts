import { minIndex } from "d3-array";
import { countWhere, pick, sequence } from "../arrays.ts";
import { placesOf } from "../classify/places.ts";
import { consuming, type Engine } from "../engine.ts";
import { toShownTime } from "../gp/time-axis.ts";
import { findColumn } from "../labels/design.ts";
import { shownTimesOf } from "../labels/levels.ts";
import type { ProjectSettings } from "../options/schemas.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted, percent, quoteSome } from "../text.ts";
import type { ClassifierModel, GpModelFile, Model, OrdinalModel } from "./format.ts";
import { type GeneCoverage, type Prepared, prepareForModel } from "./prepare.ts";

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
    /** Of the predicted label, from an ordinal model or a classifier. */
    probability?: Float32Array;
    /** The central 90% interval, from a Gaussian-process model. */
    lower?: Float32Array;
    upper?: Float32Array;
  };
  notes: string[];
  seconds: Record<string, number>;
}

type Places = Pick<ProjectionResult["cells"], "pseudotime" | "predicted" | "probability" | "lower" | "upper">;

function placeOrdinal({ core }: Engine, model: OrdinalModel, { features, present }: Prepared): Places {
  const solution = {
    genes: sequence(present.length),
    coefficients: Float32Array.from(pick(model.coefficients, present)),
    thresholds: Float64Array.from(model.thresholds),
  };
  const { labels, ...places } = core.predictOrdinal(features, model.likelihood, solution);
  return { ...places, predicted: labels };
}

/** New cells have no capture time, so their prior covers the whole course. The predicted label is the nearest. */
function placeGp({ core, job }: Engine, model: GpModelFile, { features, present, scaling }: Prepared): Places {
  const { captureTimes, kernel, timeDeviation, cellSize, curves } = model;
  const count = curves.times.length;
  const ofPresent = (table: number[]): Float32Array =>
    Float32Array.from([...present].flatMap((gene) => table.slice(gene * count, (gene + 1) * count)));
  const profiles = {
    times: Float64Array.from(curves.times),
    means: ofPresent(curves.means),
    variances: ofPresent(curves.variances),
    signals: Float64Array.from(pick(model.signals, present)),
    noises: Float64Array.from(pick(model.noises, present)),
  };
  const options = {
    kernel,
    captureTimes: Float64Array.from(captureTimes),
    timeDeviation,
    cellSizes: cellSize !== undefined,
  };
  const { means, lower, upper } = core.placeOnProfiles(
    options,
    profiles,
    cellSize ?? { mean: 0, deviation: 1 },
    features,
    scaling,
    job,
  );
  const shown = toShownTime(model);
  return {
    pseudotime: means.map(shown),
    lower: lower.map(shown),
    upper: upper.map(shown),
    predicted: Int32Array.from(means, (time) => minIndex(captureTimes, (capture) => Math.abs(capture - time))),
  };
}

function placeClassified({ core, job }: Engine, model: ClassifierModel, { features, present }: Prepared): Places {
  const [loadings, knots, centres, weights] = [model.loadings, model.knots, model.centres, model.weights].map((table) =>
    Float32Array.from(table),
  );
  const classifier = {
    labels: model.levels.length,
    inputs: model.inputs,
    kernelRate: model.kernelRate,
    loadings,
    knots,
    centres,
    weights,
  };
  return placesOf(
    core.classifyCells(features, present, model.genes.ids.length, classifier, job),
    shownTimesOf(model.levels),
  );
}

function place(engine: Engine, model: Model, prepared: Prepared): Places {
  if (model.method === "classify") return placeClassified(engine, model, prepared);
  return model.method === "gp" ? placeGp(engine, model, prepared) : placeOrdinal(engine, model, prepared);
}

/** How much each gene matters to a model. A classifier spreads its weight over all. */
function weightsOf(model: Model): number[] {
  if (model.method === "classify") return model.genes.ids.map(() => 1);
  return model.method === "gp" ? model.signals.map((signal, gene) => signal / model.noises[gene]) : model.coefficients;
}

/** Places the loaded cells with a saved model. */
export function project(workspace: Workspace, model: Model, options: ProjectSettings): ProjectionResult {
  const { engine, dataset } = workspace;
  const given =
    options.time === undefined
      ? dataset.cells.map(() => "")
      : [...findColumn(engine, dataset, options.time, "time").values];
  const prepared = engine.step("smoothing", () => prepareForModel(workspace, model, weightsOf(model), options));
  const places = consuming(prepared.features, () => engine.step("projection", () => place(engine, model, prepared)));

  const { missing, missingWeight } = prepared;
  const empty = Uint8Array.from(dataset.quality.genes, (detected) => Number(detected === 0));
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
    cells: { ids: [...dataset.cells], given, empty, ...places },
    missing,
    missingWeight,
    notes,
    seconds: engine.takeSeconds(),
  };
}
