import { max, min } from "d3-array";
import type { GpModel, Posterior, SampledPosterior } from "../../wasm/index.ts";
import { consuming } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { GpSettings } from "../options/schemas.ts";
import type { Cached } from "../pipeline/step-cache.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted, grouped } from "../text.ts";

/** Is given a way to get the cells' current model times, which it calls only if it wants to show them. */
export type Watcher = (currentTimes: () => Float32Array) => void;

export const HIGHEST_GOOD_R_HAT = 1.01;
export const LEAST_GOOD_ESS = 400;

/** A length scale that the user has not set is unknown, so the variational fit pools over doublings of the default. */
export const POOLED_LENGTH_SCALES = 6;

const TEMPERATURES = 10;
const WARM_UP = 400;
const FIRST_DRAWS = 1000;
// In cells × genes. At the limit, the first draws take about ten CPU minutes.
const MOST_SAMPLED_VALUES = 100_000;
const PERIODIC_COST = 20;
// Unasked, sampling goes on only while values × draws stay under this: about a CPU minute.
const AUTOMATIC_WORK = 12e6;

export function fitVariational(
  { engine }: Workspace,
  model: GpModel,
  { starts, lengthScale, seed }: GpSettings,
  watch: Watcher,
): Posterior {
  return consuming(
    new engine.core.VariationalFit(
      model,
      { starts, lengthScales: lengthScale ? 1 : POOLED_LENGTH_SCALES, seed },
      engine.job,
    ),
    (fit) => {
      while (fit.advance(engine.job)) watch(() => fit.meanTimes());
      return fit.posterior(engine.job);
    },
  );
}

/** The work of one gradient, in cells × genes. Throws when sampling would take unreasonably long. */
export function samplingCost(cells: number, genes: number, { period }: GpSettings): number {
  const perValue = period ? PERIODIC_COST : 1;
  if (cells * genes * perValue <= MOST_SAMPLED_VALUES) return cells * genes * perValue;
  throw new CelldialError(
    "too-large",
    `Sampling ${counted(cells, "cell")} × ${counted(genes, "gene")} would take too long: the limit is ${grouped(MOST_SAMPLED_VALUES / perValue)} values${period ? " with a periodic kernel" : ""}. Use the variational fit, or fewer cells of each label or fewer top genes.`,
    { remedy: { option: "inference", choices: ["variational"] } },
  );
}

export const hasConverged = ({ times }: SampledPosterior): boolean =>
  (max(times.rHat) ?? 0) <= HIGHEST_GOOD_R_HAT && (min(times.effectiveSize) ?? 0) >= LEAST_GOOD_ESS;

/** Samples, going on from earlier draws with the same settings. Without a set number it draws more while that is quick and needed. */
export function sample(
  { engine, cache }: Workspace,
  model: Cached<GpModel>,
  cost: number,
  { chains, draws: wanted, seed }: GpSettings,
  watch: Watcher,
): SampledPosterior & { draws: number } {
  const { core, job } = engine;
  const sampler = cache.get(
    "sampler",
    [model.version, chains, seed],
    () => new core.Sampler(model.value, { chains, temperatures: TEMPERATURES, warmUp: WARM_UP, seed }),
  ).value;
  const stride = Math.ceil(1e5 / (cost + 200));
  let sweeps = 0;
  for (let draws = wanted ?? FIRST_DRAWS; ; draws += FIRST_DRAWS) {
    while (sweeps < WARM_UP + draws) {
      job.report(sweeps / (WARM_UP + draws));
      sweeps = Math.min(sweeps + stride, WARM_UP + draws);
      sampler.run(sweeps, job);
      watch(() => sampler.currentTimes());
    }
    const summary = sampler.summarise(draws, job);
    if (wanted || hasConverged(summary) || (cost + 500) * (draws + FIRST_DRAWS) > AUTOMATIC_WORK)
      return { ...summary, draws };
  }
}
