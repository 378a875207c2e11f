import { NONE } from "../arrays.ts";
import type { CellsByLevel } from "../figures/marks.tsx";
import { placeCells } from "../model/place.ts";
import { cellsByLevel } from "../output/course.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { type Fit, requireLoaded } from "../steps/fit.ts";

/** One fit's cells, as the other fit's model sees them. */
export interface Side {
  name: string;
  cells: CellsByLevel;
  own: Float32Array;
  projected: Float32Array;
  /** Between those two orders. */
  kendallTau: number;
  /** Cells by their own label (rows) and the other model's. */
  confusion: number[][];
}

export interface FitComparison {
  sides: [Side, Side];
  /** Of two ordinal fits: the genes with weight in either, and NaN where a fit did not analyse one. */
  coefficients?: { id: string; name: string; values: [number, number] }[];
}

function sideOf(workspace: Workspace, name: string, fit: Fit, other: Fit): Side {
  const { rows, levels, pseudotime } = fit.cells;
  requireLoaded(workspace, fit);
  const { places } = placeCells(workspace, other.model, rows, { values: other.values, rescale: false });
  const confusion = fit.levels.map(() => other.levels.map(() => 0));
  for (const [cell, level] of levels.entries()) if (level !== NONE) confusion[level][places.predicted[cell]]++;
  return {
    name,
    cells: cellsByLevel(fit),
    own: pseudotime,
    projected: places.pseudotime,
    kendallTau: workspace.engine.core.kendallTau(pseudotime, places.pseudotime),
    confusion,
  };
}

function pairCoefficients([a, b]: [Fit, Fit]): FitComparison["coefficients"] {
  if (a.method !== "ordinal" || b.method !== "ordinal") return undefined;
  const [ofA, ofB] = [a, b].map(({ genes }) => new Map(genes.toReversed().map((gene) => [gene.id, gene.coefficient])));
  const selected = [a, b].flatMap(({ genes, genesSelected }) => genes.slice(0, genesSelected));
  return [...new Map(selected.map(({ id, symbol }) => [id, symbol ?? id]))].map(([id, name]) => ({
    id,
    name,
    values: [ofA.get(id) ?? Number.NaN, ofB.get(id) ?? Number.NaN],
  }));
}

/** Projects each of two fits of the loaded data on the other. */
export function compareFits(workspace: Workspace, [a, b]: [Fit, Fit], names: [string, string]): FitComparison {
  return {
    sides: [sideOf(workspace, names[0], a, b), sideOf(workspace, names[1], b, a)],
    coefficients: pairCoefficients([a, b]),
  };
}
