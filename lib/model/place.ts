import { minIndex, range } from "d3-array";
import { indicesWhere, pick, scatter, sequence } from "../arrays.ts";
import { placesOf } from "../classify/places.ts";
import { consuming, type Engine } from "../engine.ts";
import { toShownTime } from "../gp/time-axis.ts";
import { shownTimesOf } from "../labels/levels.ts";
import type { ProjectSettings } from "../options/schemas.ts";
import { cellsThatFit } from "../pipeline/memory.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import type { ClassifierModel, GpModelFile, Model, OrdinalModel } from "./format.ts";
import { type GeneCoverage, type Prepared, prepareForModel } from "./prepare.ts";

export interface Places {
  pseudotime: Float32Array;
  predicted: Int32Array;
  /** Of the predicted label, from an ordinal model or a classifier. */
  probability?: Float32Array;
  /** Of each label, from a classifier. */
  probabilities?: Float32Array[];
  /** The central 90% interval, from a Gaussian-process model. */
  lower?: Float32Array;
  upper?: Float32Array;
}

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
  const table = core.classifyCells(features, present, model.genes.ids.length, classifier, job);
  const cells = table.length / model.levels.length;
  return {
    ...placesOf(table, shownTimesOf(model.levels)),
    probabilities: model.levels.map((_, level) => table.subarray(level * cells, (level + 1) * cells)),
  };
}

function place(engine: Engine, model: Model, prepared: Prepared): Places {
  if (model.method === "classify") return placeClassified(engine, model, prepared);
  return model.method === "gp" ? placeGp(engine, model, prepared) : placeOrdinal(engine, model, prepared);
}

/** How much each gene matters to a model. A classifier spreads its weight over all. */
export function weightsOf(model: Model): number[] {
  if (model.method === "classify") return model.genes.ids.map(() => 1);
  return model.method === "gp" ? model.signals.map((signal, gene) => signal / model.noises[gene]) : model.coefficients;
}

const LEAST_BLOCK_CELLS = 200;

/**
 * Places some of the loaded cells, at most `blockCells` at a time and fewer if memory is short. Blocks take cells in
 * turns, so that each is a fair sample to smooth among.
 */
export function placeCells(
  workspace: Workspace,
  model: Model,
  cells: Int32Array,
  settings: ProjectSettings,
  blockCells = Infinity,
): GeneCoverage & { places: Places } {
  const { engine, cache } = workspace;
  const genes = Math.max(model.genes.ids.length, model.smoothing?.genes?.length ?? 0);
  if (cellsThatFit(workspace, genes) < 2 * cells.length) cache.drop("smoothing");
  const most = Math.max(Math.min(blockCells, cellsThatFit(workspace, genes)), LEAST_BLOCK_CELLS);
  const count = Math.ceil(cells.length / most);
  const blocks = range(count).map((block) => {
    const positions = indicesWhere(cells.length, (position) => position % count === block);
    const own = positions.map((position) => cells[position]);
    const prepared = engine.step("smoothing", () => prepareForModel(workspace, model, weightsOf(model), own, settings));
    const places = consuming(prepared.features, () => engine.step("projection", () => place(engine, model, prepared)));
    return { positions, prepared, places };
  });
  const gather = (part: (places: Places) => ArrayLike<number> | undefined): Float32Array => {
    const whole = new Float32Array(cells.length);
    for (const { positions, places } of blocks) scatter(part(places) ?? [], positions, whole);
    return whole;
  };
  const [{ places: first, prepared }] = blocks;
  return {
    missing: prepared.missing,
    missingWeight: prepared.missingWeight,
    places: {
      pseudotime: gather(({ pseudotime }) => pseudotime),
      predicted: Int32Array.from(gather(({ predicted }) => predicted)),
      probability: first.probability && gather(({ probability }) => probability),
      probabilities: first.probabilities?.map((_, level) => gather(({ probabilities }) => probabilities?.[level])),
      lower: first.lower && gather(({ lower }) => lower),
      upper: first.upper && gather(({ upper }) => upper),
    },
  };
}
