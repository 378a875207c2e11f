import type { Expression } from "../../wasm/index.ts";
import { consuming } from "../engine.ts";
import { geneName } from "./gene-names.ts";
import type { Workspace } from "./workspace.ts";

/** One gene along a pseudotime. Its values are unsmoothed, because smoothing manufactures trends. */
export interface GeneProfile {
  id: string;
  name: string;
  values: Float32Array;
  /** With the labels, not with the pseudotime, which the gene may have helped to make. */
  kendallTau: number;
  /** With its 90% credible band, from the Gaussian process. */
  curve: { pseudotime: Float32Array; values: Float32Array; lower?: Float32Array; upper?: Float32Array };
}

/** How many of its leading genes a result carries profiles of. */
export const PROFILED_GENES = 6;

export function geneProfile(
  { engine, dataset }: Workspace,
  expression: Expression,
  gene: number,
  labels: Int32Array,
  curveOf: (values: Float32Array) => GeneProfile["curve"],
): GeneProfile {
  const values = expression.values(gene, engine.job);
  return {
    id: dataset.genes.ids[gene],
    name: geneName(dataset.genes, gene),
    values,
    kendallTau: engine.core.kendallTauWithLabels(values, labels),
    curve: curveOf(values),
  };
}

/** Profiles whose curves are local linear trends. */
export function trendProfiles(
  workspace: Workspace,
  expression: Expression,
  genes: number[],
  cells: { pseudotime: Float32Array; levels: Int32Array },
): GeneProfile[] {
  return consuming(new workspace.engine.core.TrendSmoother(cells.pseudotime), (smoother) =>
    genes.map((gene) =>
      geneProfile(workspace, expression, gene, cells.levels, (values) => ({
        pseudotime: smoother.grid(),
        values: smoother.curve(values),
      })),
    ),
  );
}
