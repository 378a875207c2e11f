import { range } from "d3-array";
import type { Fit } from "../../wasm/index.ts";
import { countWhere, NONE, pick } from "../arrays.ts";
import { consuming } from "../engine.ts";
import { findColumn } from "../labels/design.ts";
import { quantilesOf } from "../model/save.ts";
import type { StepSettings } from "../options/schemas.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { type Refitter, refitterOf, requireUnsupervisedGenes } from "../ordinal/refit.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { requirePseudotime } from "../steps/fit.ts";

/** Where the cells of one label, or of one sample at one label, land when the fit never saw them. */
export interface Landing {
  sample?: string;
  level: number;
  cells: number;
  /** The 5, 25, 50, 75 and 95% points, on a scale where the first label is at 0 and the next at 1. */
  positions: number[];
  /** A label's median lies between its neighbours, and a sample's is nearest to its own label. */
  inPlace: boolean;
}

export interface Refit {
  /** Of a shuffle: the fit's levels in the order that was used. */
  order?: number[];
  /** Between held-out pseudotime and the labels that this fit was given. */
  heldOutTau: number;
  /** Between this fit's pseudotime and the first fit's. */
  agreement: number;
  genesSelected: number;
  /** How many of the first fit's genes it selects too. */
  genesKept: number;
}

export interface Robustness {
  options: StepSettings["robustness"];
  /** Empty with only two labels. */
  labels: Landing[];
  /** Empty without replicates. */
  samples: Landing[];
  shuffled: Refit[];
  perturbed: Refit[];
}

/** Refits without each group of cells in turn, at the first fit's penalty, provided that two labels remain. */
function leaveEachOut(
  workspace: Workspace,
  fit: OrdinalResult,
  refitter: Refitter,
  groups: Int32Array,
  names?: string[],
): Landing[] {
  const { core, job } = workspace.engine;
  const { design, features, solution, penalty } = refitter;
  const { likelihood } = fit.options;
  const ranks = Float64Array.from(fit.levels.keys());
  const without = (group: number): Int32Array =>
    design.labels.map((label, cell) => (groups[cell] === group ? NONE : label));
  const left = [...new Set(groups.filter((_, cell) => design.labels[cell] !== NONE))]
    .filter((group) => new Set(without(group)).add(NONE).size > 2)
    .sort((a, b) => a - b);
  const labellings = left.map(without);
  const solutions = core.refitEach(features, likelihood, labellings, solution, penalty, job);
  return left.flatMap((group, index) => {
    const { pseudotime } = core.predictOrdinal(features, likelihood, solutions[index]);
    return consuming(new core.Clock(pseudotime, labellings[index], ranks), (clock) =>
      range(ranks.length).flatMap((level) => {
        const own = pseudotime.filter((_, cell) => groups[cell] === group && design.labels[cell] === level);
        if (own.length === 0) return [];
        const positions = quantilesOf(own).map((time) => clock.read(time));
        const reach = names ? 0.5 : 1;
        const [early, late] = [positions[2] <= level - reach, positions[2] >= level + reach];
        const inPlace = !Number.isNaN(positions[2]) && !(early && level > 0) && !(late && level < ranks.length - 1);
        return [{ sample: names?.[groups.indexOf(group)], level, cells: own.length, positions, inPlace }];
      }),
    );
  });
}

export function testRobustness(
  workspace: Workspace,
  fit: OrdinalResult,
  options: StepSettings["robustness"],
): Robustness {
  const { engine, dataset } = workspace;
  const { core } = engine;
  const { seed, sample, likelihood } = fit.options;
  requireUnsupervisedGenes(fit);
  requirePseudotime(fit);
  const refitter = refitterOf(workspace, fit);
  const { design, features, solution, split, crossValidate } = refitter;
  const first = core.predictOrdinal(features, likelihood, solution).pseudotime;
  const firstGenes = new Set(solution.genes);
  const summarise = ({ model, cells, heldOut }: Fit, labels: Int32Array): Refit => ({
    heldOutTau: core.kendallTauWithLabels(
      heldOut.pseudotime,
      labels.map((label, cell) => (heldOut.labels[cell] === NONE ? NONE : label)),
    ),
    agreement: core.kendallTau(cells.pseudotime, first),
    genesSelected: model.genes.length,
    genesKept: countWhere(model.genes, (gene) => firstGenes.has(gene)),
  });
  const orders = core.shuffledOrders(fit.levels.length, options.shuffles, seed);
  const refits = orders.length + options.perturbations;
  const refit = (index: number, work: () => Refit): Refit =>
    engine.asPartOf("refitting", index / refits, () => engine.step("refitting", work));
  const leaveOut = (groups: Int32Array, names?: string[]): Landing[] =>
    engine.step("leaving out", () => leaveEachOut(workspace, fit, refitter, groups, names));
  const sampleNames =
    sample !== undefined && fit.bySample && pick(findColumn(engine, dataset, sample, "sample").values, design.cells);

  return {
    options,
    labels: leaveOut(design.labels),
    samples: sampleNames ? leaveOut(design.samples, sampleNames) : [],
    shuffled: orders.map((order, index) =>
      refit(index, () => {
        const labels = design.labels.map((label) => order.indexOf(label));
        return { order: [...order], ...summarise(crossValidate(labels, split), labels) };
      }),
    ),
    perturbed: range(options.perturbations).map((repeat) =>
      refit(orders.length + repeat, () => {
        const labels = core.perturbedLabels(design.labels, options.perturbShare, seed, repeat);
        return summarise(crossValidate(labels, core.splitCells(labels, design.samples, fit.options)), labels);
      }),
    ),
  };
}
