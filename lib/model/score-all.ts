import { NONE, scatter } from "../arrays.ts";
import type { Places } from "../classify/places.ts";
import type { Role } from "../pipeline/held-out.ts";
import { type CourseResult, cellExtras, type LabelledCells, labelledCells } from "../pipeline/results.ts";
import { allCellSteps, type CourseSettings } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted, grouped } from "../text.ts";
import type { Model } from "./format.ts";
import { placeCells } from "./place.ts";

type ScoredCells = LabelledCells & Places & { roles: Role[] };

interface SampleFit extends CourseResult {
  options: CourseSettings;
  cells: ScoredCells;
  model: Model;
}

interface AllCells {
  shared: Partial<CourseResult> & { kendallTau: number };
  cells: ScoredCells;
  /** Of each label, from a classifier. */
  probabilities: Float32Array[];
  /** Writes values of the fitted cells into their places in an array of all cells. */
  widen<Target extends Float32Array | Int32Array>(fitted: ArrayLike<number>, all: Target): Target;
}

/** Extends a fit of a sample of the cells to them all. The sample keeps its own scores. */
export function scoreAllCells(workspace: Workspace, fit: SampleFit): AllCells {
  const { options, model } = fit;
  const all = labelledCells(workspace, allCellSteps(workspace, options));
  const positionOf = new Map(Array.from(all.rows, (row, position) => [row, position]));
  const positions = fit.cells.rows.map((row) => positionOf.get(row) ?? NONE);
  const { places } = placeCells(workspace, model, all.rows, { values: fit.values, rescale: false }, positions.length);
  const widen: AllCells["widen"] = (fitted, target) => scatter(fitted, positions, target);
  const roles = Array.from(all.levels, (level): Role => (level === NONE ? "unlabelled" : "not-sampled"));
  const pseudotime = widen(fit.cells.pseudotime, places.pseudotime);
  const note = `Fitted on ${grouped(positions.length)} of ${counted(all.ids.length, "cell")}, drawn evenly from the labels. The model scored the rest.`;
  return {
    shared: {
      ...cellExtras(workspace.dataset, all.rows),
      notes: positions.length < all.ids.length ? [...fit.notes, note] : fit.notes,
      kendallTau: workspace.engine.core.kendallTauWithLabels(pseudotime, all.levels),
    },
    cells: {
      ...all,
      pseudotime,
      predicted: widen(fit.cells.predicted, places.predicted),
      probability: widen(fit.cells.probability, places.probability ?? new Float32Array(pseudotime.length)),
      roles: scatter(fit.cells.roles, positions, roles),
    },
    probabilities: places.probabilities ?? [],
    widen,
  };
}
