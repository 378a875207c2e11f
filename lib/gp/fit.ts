import type { GroupConvergence, Hyperparameters, Posterior, Roughness, SampledPosterior } from "../../wasm/index.ts";
import { countWhere, NONE } from "../arrays.ts";
import type { GpModelFile } from "../model/format.ts";
import { savedGpModel } from "../model/save.ts";
import type { GpSettings } from "../options/schemas.ts";
import { type GeneProfile, geneProfile, PROFILED_GENES } from "../pipeline/gene-profile.ts";
import { requireRoom } from "../pipeline/memory.ts";
import { type CourseResult, courseResult, type LabelledCells, labelledCells } from "../pipeline/results.ts";
import { courseSteps } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { rankGenes } from "./genes.ts";
import { fitVariational, hasConverged, sample, samplingCost, type Watcher } from "./inference.ts";
import { curveOf, type GridPosterior, profilesOf } from "./profiles.ts";
import { modelOptionsOf, type TimeAxis, timeAxisOf, toShownTime } from "./time-axis.ts";

export interface GpGene {
  id: string;
  symbol?: string;
  /** The variance ψ of its curve over the variance ω of its noise. */
  signalToNoise: number;
  signal: number;
  noise: number;
  anovaF: number;
}

export interface Sampling {
  /** Of each chain. */
  draws: number;
  converged: boolean;
  /** For each cell; NaN for those that were placed afterwards and not sampled. */
  rHat: Float32Array;
  effectiveSize: Float32Array;
  bestPseudotime: Float32Array;
  groups: Record<"times" | "signals" | "noises" | "sizes", GroupConvergence>;
}

export interface GpResult extends CourseResult {
  method: "gp";
  options: GpSettings;
  /** The posterior mean and central 90% interval, in the labels' unit. */
  cells: LabelledCells & { pseudotime: Float32Array; lower: Float32Array; upper: Float32Array };
  axis: TimeAxis;
  posterior: GridPosterior;
  priors: Hyperparameters;
  /** The fitted genes, by falling signal to noise. */
  genes: GpGene[];
  topProfiles: GeneProfile[];
  kendallTau: number;
  /** Absent when every gene was fitted. */
  roughness?: Roughness & { genes: number };
  sampling?: Sampling;
  model: GpModelFile;
  seconds: Record<string, number>;
}

/** Where the cells stand while a fit runs. Those that it has not placed yet are NaN. */
export interface GpPreview {
  names: string[];
  axis: TimeAxis;
  timeDeviation: number;
  unit?: string;
  levels: Int32Array;
  pseudotime: Float32Array;
}

const PREVIEW_MILLISECONDS = 120;

function watcherFor(
  onPreview: ((preview: GpPreview) => void) | undefined,
  preview: Omit<GpPreview, "pseudotime">,
): Watcher {
  let due = 0;
  return (currentTimes) => {
    if (!onPreview || performance.now() < due) return;
    due = performance.now() + PREVIEW_MILLISECONDS;
    onPreview({ ...preview, pseudotime: currentTimes().map(toShownTime(preview.axis)) });
  };
}

function samplingOf(sampled: SampledPosterior & { draws: number }, fitted: Int32Array, axis: TimeAxis): Sampling {
  const { draws, times, signals, noises, sizes, bestTimes } = sampled;
  const byCell = (values: Float64Array): Float32Array => {
    let next = 0;
    return Float32Array.from(fitted, (level) => (level === NONE ? Number.NaN : values[next++]));
  };
  return {
    draws,
    converged: hasConverged(sampled),
    rHat: byCell(times.rHat),
    effectiveSize: byCell(times.effectiveSize),
    bestPseudotime: bestTimes.map(toShownTime(axis)),
    groups: { times, signals, noises, sizes },
  };
}

export function fitGp(workspace: Workspace, options: GpSettings, onPreview?: (preview: GpPreview) => void): GpResult {
  const { engine, dataset, cache } = workspace;
  const { core, job } = engine;
  const { topGenes, heldOutGenes, cellsPerLabel, seed } = options;
  const course = courseSteps(workspace, options);
  const { labels, levels, unit } = course.design.value;
  const { expression } = course.normalised.value;
  const axis = timeAxisOf(levels, options);
  const modelOptions = modelOptionsOf(axis, options);
  const ranking = cache.get("anova", [course.design.version, course.chosen.version, topGenes, heldOutGenes], () =>
    engine.step("genes", () => rankGenes(workspace, course, options)),
  );
  const genes = ranking.value;
  const fitted = cellsPerLabel ? core.drawFromLabels(labels, cellsPerLabel, seed) : labels.slice();
  const cost =
    options.inference === "sample"
      ? samplingCost(
          countWhere(fitted, (level) => level !== NONE),
          genes.fitted.length,
          options,
        )
      : undefined;

  // The model holds its genes, and placing the cells holds them again.
  requireRoom(workspace, labels.length, genes.fitted.length, "topGenes", 2);
  const model = cache.get("gp model", [ranking.version, modelOptions, cellsPerLabel, seed], () =>
    engine.step("hyperparameters", () => new core.GpModel(expression, genes.fitted, labels, fitted, modelOptions, job)),
  );
  const watch = watcherFor(onPreview, {
    names: levels.map(({ name }) => name),
    axis,
    timeDeviation: modelOptions.timeDeviation,
    unit,
    levels: labels,
  });
  const sampled =
    cost === undefined ? undefined : engine.step("sampling", () => sample(workspace, model, cost, options, watch));
  const placed: Posterior =
    sampled?.posterior ?? engine.step("variational fit", () => fitVariational(workspace, model.value, options, watch));
  const shared = courseResult(workspace, course, options);

  const result = engine.step("results", (): Omit<GpResult, "seconds"> => {
    const shown = toShownTime(axis);
    const pseudotime = placed.means.map(shown);
    const posterior = { times: Float32Array.from(placed.times, shown), weights: placed.weights, fitted, modelOptions };
    const profiles = profilesOf(workspace, expression, genes.fitted, posterior);
    const { signals, noises } = profiles;
    const ranked = [...genes.fitted.keys()].sort((a, b) => signals[b] / noises[b] - signals[a] / noises[a]);
    const priors = model.value.priors();
    const unfitted = shared.funnel.analysed - genes.fitted.length;
    return {
      method: "gp",
      options,
      ...shared,
      funnel: { ...shared.funnel, unvarying: shared.funnel.unvarying + unfitted, analysed: genes.fitted.length },
      notes: [...shared.notes, ...genes.notes],
      cells: {
        ...labelledCells(workspace, course),
        pseudotime,
        lower: placed.lower.map(shown),
        upper: placed.upper.map(shown),
      },
      axis,
      posterior,
      priors,
      genes: ranked.map((index) => ({
        id: dataset.genes.ids[genes.fitted[index]],
        symbol: dataset.genes.symbols?.[genes.fitted[index]],
        signalToNoise: signals[index] / noises[index],
        signal: signals[index],
        noise: noises[index],
        anovaF: genes.ratios[index],
      })),
      topProfiles: ranked
        .slice(0, PROFILED_GENES)
        .map((index) =>
          geneProfile(workspace, expression, genes.fitted[index], labels, () =>
            curveOf(profiles, index, posterior.times, pseudotime),
          ),
        ),
      kendallTau: core.kendallTauWithLabels(pseudotime, labels),
      roughness:
        genes.heldOut.length > 0
          ? {
              ...core.testRoughness(expression, genes.heldOut, pseudotime, labels, seed, job),
              genes: genes.heldOut.length,
            }
          : undefined,
      sampling: sampled && samplingOf(sampled, fitted, axis),
      model: savedGpModel(workspace, course, genes.fitted, { axis, modelOptions, priors, profiles, pseudotime }),
    };
  });
  return { ...result, seconds: engine.takeSeconds() };
}
