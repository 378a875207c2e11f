import type { Expression, ModelOptions, Profiles } from "../../wasm/index.ts";
import type { GeneProfile } from "../pipeline/gene-profile.ts";
import type { Workspace } from "../pipeline/workspace.ts";

/** Each cell's posterior over a grid of times. */
export interface GridPosterior {
  /** In the user's unit. */
  times: Float32Array;
  /** Cell by cell over `times`, with each cell's peak at 255. */
  weights: Uint8Array;
  /** The level of each cell that shaped the curves, or -1. */
  fitted: Int32Array;
  modelOptions: ModelOptions;
}

export const Z_90 = 1.6448536;

export const profilesOf = (
  { engine }: Workspace,
  expression: Expression,
  genes: Int32Array,
  { modelOptions, weights, fitted }: GridPosterior,
): Profiles => engine.core.profilesAlong(modelOptions, weights, fitted, expression, genes, engine.job);

/** One of `profiles` with its 90% credible band, over the stretch of time that holds cells. */
export function curveOf(
  { means, variances }: Profiles,
  index: number,
  times: Float32Array,
  pseudotime: Float32Array,
): GeneProfile["curve"] {
  const [first, last] = [Math.min, Math.max].map((extreme) => pseudotime.reduce((a, b) => extreme(a, b)));
  const begin = Math.max(
    times.findLastIndex((time) => time <= first),
    0,
  );
  const end = times.findLastIndex((time) => time < last) + 2;
  const part = (table: Float32Array): Float32Array =>
    table.subarray(index * times.length, (index + 1) * times.length).slice(begin, end);
  const [values, spread] = [part(means), part(variances)];
  const [lower, upper] = [-Z_90, Z_90].map((z) => values.map((value, at) => value + z * Math.sqrt(spread[at])));
  return {
    pseudotime: times.slice(begin, end).map((time) => Math.min(Math.max(time, first), last)),
    values,
    lower,
    upper,
  };
}
