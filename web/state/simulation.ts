import { batch, signal } from "@preact/signals";
import { resolveOptions } from "../../lib/options/resolve.ts";
import { type SimulationOptions, simulationSchema } from "../../lib/options/schemas.ts";
import { coalesced } from "./coalesce.ts";
import { needsLabels } from "./methods.ts";
import { attempt } from "./problem.ts";
import { compute, keep, recipeOf } from "./results.ts";
import { bringForward, data } from "./session.ts";
import { method, options } from "./settings.ts";
import { acquire, ask } from "./tasks.ts";

/** Small enough to simulate and refit while a slider moves. */
export const simulation = signal<SimulationOptions>({ cells: 500, genes: 600 });

async function simulateAndFit({ reference, ...chosen }: SimulationOptions): Promise<void> {
  const settings = { ...resolveOptions(simulationSchema, chosen), reference };
  const simulated = await acquire({ name: "Simulation", files: [], input: {}, annotations: [], simulation: settings });
  const isNew = !data.value?.simulation;
  const given = isNew || data.value?.annotations.length ? { time: "time" } : options.value;
  if (isNew && !needsLabels(method.value)) method.value = "ordinal";
  const adopt = (): void => {
    bringForward({ data: simulated, runs: [] });
    options.value = given;
  };
  const finished = await compute(simulated, recipeOf(method.value, given)).catch((error) => {
    batch(adopt);
    throw error;
  });
  batch(() => {
    adopt();
    keep(simulated, finished);
  });
}

const simulateLatest = coalesced((chosen: SimulationOptions) => attempt(() => simulateAndFit(chosen)));

export function simulate(changes: SimulationOptions = {}): Promise<void> {
  simulation.value = { ...simulation.value, ...changes };
  return simulateLatest(simulation.value);
}

/** Simulates counts that take after the loaded ones, in their place. */
export async function simulateLikeLoaded(): Promise<void> {
  await attempt(async () => simulate({ reference: await ask(({ analysis }) => analysis.reference(), "reference") }));
}

export function compareGeneFinding(): Promise<boolean> {
  const { cells, genes, labels, cellTypes, seed } = simulation.value;
  const recipe = { method: "compare-genes", options: { cells, genes, labels, cellTypes, seed, seeds: 5 } } as const;
  const about = data.value;
  return attempt(async () => about && keep(about, await compute(about, recipe)));
}
