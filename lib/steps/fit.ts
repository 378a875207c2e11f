import type { Expression } from "../../wasm/index.ts";
import { NONE } from "../arrays.ts";
import type { ClassifyResult } from "../classify/fit.ts";
import { CelldialError } from "../errors.ts";
import type { GpResult } from "../gp/fit.ts";
import { weightsOf } from "../model/place.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { matchGenes } from "../pipeline/gene-names.ts";
import { allCellSteps, type CourseSettings } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";

/** A result that has a model and a pseudotime, and so can be followed up. */
export type Fit = OrdinalResult | GpResult | ClassifyResult;

export const isFit = (result: { method: string }): result is Fit =>
  ["ordinal", "gp", "classify"].includes(result.method);

const notOfLoadedData = (): CelldialError => new CelldialError("bad-option", "The result is not from the loaded data.");

export function requireLoaded({ dataset }: Workspace, { cells: { ids, rows } }: Fit): void {
  if (ids.some((id, cell) => dataset.cells[rows[cell]] !== id)) throw notOfLoadedData();
}

/** The normalised values of a result's cells, and the matrix's rows that are genes. */
export function valuesOf(
  workspace: Workspace,
  { options, cells }: { options: CourseSettings; cells: { pseudotime: Float32Array } },
): { expression: Expression; genes: Int32Array } {
  const { design, normalised } = allCellSteps(workspace, options);
  if (design.value.cells.length !== cells.pseudotime.length) throw notOfLoadedData();
  return normalised.value;
}

/** The matrix's gene for each of the model's, and those of them that have weight. */
export function genesOf({ dataset }: Workspace, { model }: Fit): { analysed: Int32Array; selected: Int32Array } {
  const analysed = matchGenes(model.genes, dataset.genes);
  if (analysed.includes(NONE)) throw notOfLoadedData();
  const weights = weightsOf(model);
  return { analysed, selected: analysed.filter((_, gene) => weights[gene] !== 0) };
}

export function requirePseudotime({ cells: { pseudotime } }: Fit): Float32Array {
  if (pseudotime.some((time) => time !== pseudotime[0])) return pseudotime;
  throw new CelldialError("no-genes", "The fit chose no gene, so every cell has the same pseudotime.");
}
