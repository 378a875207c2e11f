import { pick } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { GpSettings } from "../options/schemas.ts";
import type { Course } from "../pipeline/supervised.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted } from "../text.ts";

export interface GpGenes {
  fitted: Int32Array;
  /** The ANOVA F of each fitted gene. */
  ratios: number[];
  /** Genes that the fit never sees, for the roughness test. */
  heldOut: Int32Array;
  notes: string[];
}

const MOST_UNFITTED_TESTED = 100;

/** The genes that differ most between labels. The test gets those that the user holds out, or else the next best. */
export function rankGenes(
  { engine }: Workspace,
  { design, normalised, chosen }: Course,
  { topGenes, heldOutGenes }: GpSettings,
): GpGenes {
  const { genes } = chosen.value;
  const { labels, levels } = design.value;
  const ratios = engine.core.anovaF(normalised.value.expression, genes, labels, engine.job);
  const ranked = [...ratios.keys()].filter((gene) => !Number.isNaN(ratios[gene])).sort((a, b) => ratios[b] - ratios[a]);
  if (ranked.length === 0) {
    const cause = levels.every(({ cells }) => cells === 1)
      ? "Each label has one cell"
      : "No gene varies among the cells of a label";
    throw new CelldialError(
      "no-genes",
      `${cause}, so noise cannot be estimated. Group the labels into bins, or use the ordinal model.`,
      { remedy: { option: "bins" } },
    );
  }
  if (heldOutGenes >= ranked.length) {
    throw new CelldialError(
      "bad-option",
      `There are only ${counted(ranked.length, "gene")}, so none would be left to fit.`,
      { remedy: { option: "heldOutGenes" } },
    );
  }
  const leading = ranked.slice(0, topGenes + heldOutGenes);
  const withheld = new Set(
    Array.from(
      { length: heldOutGenes },
      (_, index) => leading[Math.floor(((index + 0.5) * leading.length) / heldOutGenes)],
    ),
  );
  const fitted = leading.filter((gene) => !withheld.has(gene));
  const heldOut = heldOutGenes > 0 ? [...withheld] : ranked.slice(topGenes, topGenes + MOST_UNFITTED_TESTED);
  const noiseless = genes.length - ranked.length;
  return {
    fitted: Int32Array.from(pick(genes, fitted)),
    ratios: pick(ratios, fitted),
    heldOut: Int32Array.from(pick(genes, heldOut)),
    notes: noiseless > 0 ? [`${counted(noiseless, "gene")} with no variance within labels left out.`] : [],
  };
}
