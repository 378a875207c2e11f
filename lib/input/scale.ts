import type { Summary } from "../../wasm/index.ts";
import type { ValueScale } from "../options/schemas.ts";
import { significant } from "../text.ts";
import type { Guess } from "./grid.ts";

// 2^30 is beyond any count or TPM, and a qPCR machine stops by cycle 50.
const HIGHEST_LOG = 30;
export const HIGHEST_CT = 50;

/** Ct values are never zero, and undetected genes pile up at the top of the range instead of the bottom. */
function looksLikeCt({ nonzeros, sum, minimum, maximum, atMaximum }: Summary, places: number): boolean {
  if (nonzeros < 0.99 * places) return false;
  const piledAtTop = atMaximum > Math.max(0.01 * places, 2);
  const mean = sum / nonzeros;
  return (
    (piledAtTop && (maximum <= HIGHEST_CT || maximum === 999)) ||
    (minimum > 3 && mean > 17 && maximum > 27 && maximum <= HIGHEST_CT)
  );
}

/** What the stored values are. The value is absent where a wrong guess would be easy and would turn the result over. */
export function guessScale(summary: Summary, places: number): Guess<ValueScale | undefined> {
  const top = significant(summary.maximum, 4);
  if (summary.fractional > 0 && looksLikeCt(summary, places)) {
    return {
      value: undefined,
      reason: `they look like Ct values, in which higher means less: hardly any is zero, and they stop at ${top}`,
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
