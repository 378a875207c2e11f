import type { SparseMatrix, Summary } from "../../wasm/index.ts";
import type { Engine } from "../engine.ts";
import type { Remedy } from "../errors.ts";
import type { ValueScale } from "../options/schemas.ts";
import { significant } from "../text.ts";
import type { Guess } from "./grid.ts";

/** `remedy` is set when another option than `values` is the likelier way to settle an absent value. */
export type Scale = Guess<ValueScale | undefined> & { remedy?: Remedy };

// 2^30 is beyond any count or TPM, and a qPCR machine stops by cycle 50.
const HIGHEST_LOG = 30;
export const HIGHEST_CT = 50;

const MOST_QPCR_GENES = 2000;

/** Ct values are hardly ever zero, and undetected genes pile up at the top of a cell's range instead of the bottom. */
function looksLikeCt(
  { core }: Engine,
  matrix: SparseMatrix,
  { nonzeros, sum, minimum, maximum, fractional }: Summary,
  places: number,
): boolean {
  if (fractional === 0 || nonzeros < 0.9 * places || matrix.geneCount() > MOST_QPCR_GENES) return false;
  if (maximum > HIGHEST_CT && maximum !== 999) return false;
  return (
    core.tiesAtCellMaxima(matrix) > Math.max(0.02 * places, 2) || (minimum > 3 && sum / nonzeros > 17 && maximum > 27)
  );
}

/** What the stored values are. The value is absent where a wrong guess would be easy and would turn the result over. */
export function guessScale(engine: Engine, matrix: SparseMatrix, summary: Summary, otherLayers?: string[]): Scale {
  const places = matrix.cellCount() * matrix.geneCount();
  const top = significant(summary.maximum, 4);
  if (looksLikeCt(engine, matrix, summary, places)) {
    return {
      value: undefined,
      reason: `they look like Ct values, in which higher means less: hardly any is zero, and they crowd at the top of their range`,
    };
  }
  if (otherLayers && summary.negatives > 0.3 * places) {
    const remedy = otherLayers.length > 0 ? { option: "layer", choices: otherLayers } : undefined;
    return {
      value: undefined,
      reason: "many are negative, so they look scaled, which hides which genes were detected and how much they vary",
      remedy,
    };
  }
  if (summary.negatives > 0) {
    return summary.maximum <= 10 * HIGHEST_LOG
      ? { value: "log", reason: "some are negative, so they are already transformed" }
      : { value: undefined, reason: `some are negative, yet they reach ${top}, as raw cytometry does` };
  }
  if (summary.fractional === 0) return { value: "counts", reason: "all are whole numbers" };
  return summary.maximum <= HIGHEST_LOG
    ? { value: "log", reason: `they have decimals and reach only ${top}` }
    : { value: "linear", reason: `they have decimals and reach ${top}` };
}
