import type { Expression } from "../../wasm/index.ts";
import { consuming } from "../engine.ts";
import { geneName } from "./genes.ts";
import type { Workspace } from "./workspace.ts";

/** One gene along a pseudotime. Its values are unsmoothed, because smoothing manufactures trends. */
export interface GeneProfile {
  id: string;
  name: string;
  values: Float32Array;
  /** With the labels, not with the pseudotime, which the gene may have helped to make. */
  kendallTau: number;
  curve: { pseudotime: Float32Array; values: Float32Array; lower?: Float32Array; upper?: Float32Array };
}

export function geneProfiles(
  { engine, dataset }: Workspace,
  expression: Expression,
  genes: number[],
  cells: { pseudotime: Float32Array; levels: Int32Array },
): GeneProfile[] {
  const { core, job } = engine;
  return consuming(new core.TrendSmoother(cells.pseudotime), (smoother) =>
    genes.map((gene) => {
      const values = expression.values(gene, job);
      return {
        id: dataset.genes.ids[gene],
        name: geneName(dataset.genes, gene),
        values,
        kendallTau: core.kendallTauWithLabels(values, cells.levels),
        curve: { pseudotime: smoother.grid(), values: smoother.curve(values) },
      };
    }),
  );
}
