import { deviation, mean, range, sum } from "d3-array";
import { consuming, type Engine } from "../engine.ts";
import { resolveOptions } from "../options/resolve.ts";
import { type GeneFindingSettings, ordinalSchema, simulationSchema } from "../options/schemas.ts";
import { fitOrdinal } from "../ordinal/fit.ts";
import { courseSteps, trainingSteps } from "../pipeline/supervised.ts";
import { type Workspace, withWorkspace } from "../pipeline/workspace.ts";
import { simulateDataset } from "../simulate/simulate.ts";

export interface PrecisionCurve {
  name: string;
  /** At each of the result's recalls, over the seeds. */
  mean: number[];
  standardError: number[];
}

export interface GeneFindingResult {
  method: "compare-genes";
  options: GeneFindingSettings;
  recalls: number[];
  scenarios: { timeSeriesShare: number; otherShare: number; curves: PrecisionCurve[] }[];
  seconds: Record<string, number>;
}

const RECALLS = range(1, 11).map((percent) => percent / 100);
const SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];
const TREES = 200;

/** Simulated genes lie in random order, so ties fall at random. */
function precisionsOf(importance: number[], real: boolean[]): number[] {
  const ranked = range(real.length).sort((a, b) => importance[b] - importance[a]);
  const places = range(ranked.length).filter((place) => real[ranked[place]]);
  return RECALLS.map((recall) => Math.ceil(recall * places.length)).map((found) => found / (places[found - 1] + 1));
}

function ordinalImportance(workspace: Workspace, seed: number, type?: string): number[] {
  const where = type ? [{ column: "cell_type", values: [type] }] : [];
  const { genes } = fitOrdinal(workspace, resolveOptions(ordinalSchema, { time: "time", genes: "all", seed, where }));
  const sizes = new Map(genes.map(({ id, coefficient }) => [id, Math.abs(coefficient)]));
  return workspace.dataset.genes.ids.map((id) => sizes.get(id) ?? 0);
}

/** All three methods see the same smoothed, scaled genes. */
function againstClassifiers(workspace: Workspace, seed: number): Record<string, number[]> {
  const { engine, dataset } = workspace;
  const settings = resolveOptions(ordinalSchema, { time: "time", genes: "all", seed });
  const course = courseSteps(workspace, settings);
  const { features, genes } = trainingSteps(workspace, course, settings);
  const { labels } = course.design.value;
  const ofAllGenes = (values: Float64Array): number[] => {
    const all = dataset.genes.ids.map(() => -1);
    for (const [column, gene] of genes.entries()) all[gene] = values[column];
    return all;
  };
  return {
    Ordinal: ordinalImportance(workspace, seed),
    Multinomial: ofAllGenes(
      engine.step("multinomial", () => engine.core.multinomialImportance(features.value, labels, engine.job)),
    ),
    "Random forest": ofAllGenes(
      engine.step(
        "random forest",
        () => engine.core.growForest(features.value, labels, TREES, seed, engine.job).importance,
      ),
    ),
  };
}

function pooledAgainstEachType(workspace: Workspace, seed: number, cellTypes: number): Record<string, number[]> {
  const ofTypes = range(cellTypes).map((type) => ordinalImportance(workspace, seed, `type${type + 1}`));
  return {
    Pooled: ordinalImportance(workspace, seed),
    "One fit a type": ofTypes[0].map((_, gene) => sum(ofTypes, (sizes) => sizes[gene])),
  };
}

function trial(
  engine: Engine,
  { cells, genes, labels, cellTypes }: GeneFindingSettings,
  timeShare: number,
  otherShare: number,
  seed: number,
): [string, number[]][] {
  const shares =
    cellTypes > 1
      ? {
          timeSeriesShare: timeShare / 2,
          typeSeriesShare: timeShare / 2,
          batchShare: otherShare,
          labelSpecificShare: 0,
        }
      : { timeSeriesShare: timeShare, labelSpecificShare: otherShare };
  const dataset = engine.step("simulation", () =>
    simulateDataset(engine, resolveOptions(simulationSchema, { cells, genes, labels, cellTypes, seed, ...shares })),
  );
  const real = (dataset.profiles ?? []).map((profile) => profile.endsWith("series"));
  const importances = consuming(dataset.matrix, () =>
    withWorkspace(engine, dataset, (workspace) =>
      cellTypes > 1 ? pooledAgainstEachType(workspace, seed, cellTypes) : againstClassifiers(workspace, seed),
    ),
  );
  return Object.entries(importances).map(([name, importance]) => [name, precisionsOf(importance, real)]);
}

/** Section 2.7 of the psupertime paper or, with cell types, section 2.6. */
export function compareGeneFinding(engine: Engine, options: GeneFindingSettings): GeneFindingResult {
  const started = performance.now();
  const grid = SHARES.flatMap((timeShare) =>
    SHARES.filter((other) => timeShare + other < 1.001).map((other) => [timeShare, other]),
  );
  const scenarios = grid.map(([timeSeriesShare, otherShare], scenario) => {
    const trials = range(options.seeds).map((run) =>
      engine.asPartOf("simulations", (scenario * options.seeds + run) / (grid.length * options.seeds), () =>
        trial(engine, options, timeSeriesShare, otherShare, (options.seed + run) % 2 ** 32),
      ),
    );
    const curves = trials[0].map(([name], method): PrecisionCurve => {
      const byRecall = RECALLS.map((_, at) => trials.map((own) => own[method][1][at]));
      return {
        name,
        mean: byRecall.map((values) => mean(values) ?? 0),
        standardError: byRecall.map((values) => (deviation(values) ?? 0) / Math.sqrt(values.length)),
      };
    });
    return { timeSeriesShare, otherShare, curves };
  });
  engine.takeSeconds();
  return {
    method: "compare-genes",
    options,
    recalls: RECALLS,
    scenarios,
    seconds: { comparison: (performance.now() - started) / 1000 },
  };
}
