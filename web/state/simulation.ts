import { batch, signal } from "@preact/signals";
import type { SimulationOptions } from "../../lib/options/schemas.ts";
import { data } from "./data.ts";
import { attempt } from "./problem.ts";
import { compute, keep } from "./results.ts";
import { method, options } from "./settings.ts";
import { ask, replaceData } from "./tasks.ts";

/** Small enough to simulate and refit while a slider moves. */
export const simulation = signal<SimulationOptions>({ cells: 500, genes: 600 });

let running = false;

async function simulateAndFit(chosen: SimulationOptions): Promise<void> {
  const started = performance.now();
  const overview = await replaceData(({ analysis }) => analysis.simulate(chosen), "simulation");
  const simulated = { name: "Simulation", files: [], input: {}, overview, simulated: true };
  const given = data.value?.simulated ? options.value : { time: "time" };
  const result = await ask((backend) => compute(backend, method.value, given), "starting").catch((error) => {
    data.value = simulated;
    throw error;
  });
  batch(() => {
    data.value = simulated;
    options.value = given;
    keep({ result, options: given, data: simulated, seconds: (performance.now() - started) / 1000 });
  });
}

/** Changes that come while a run is under way are gathered into the next. */
export async function simulate(changes: SimulationOptions = {}): Promise<void> {
  simulation.value = { ...simulation.value, ...changes };
  if (running) return;
  running = true;
  for (let done: SimulationOptions | undefined; done !== simulation.value; ) {
    const chosen: SimulationOptions = simulation.value;
    await attempt(() => simulateAndFit(chosen));
    done = chosen;
  }
  running = false;
}

/** Simulates counts that take after the loaded ones, in their place. */
export async function simulateLikeLoaded(): Promise<void> {
  await attempt(async () => simulate({ reference: await ask(({ analysis }) => analysis.reference(), "reference") }));
}

export function compareGeneFinding(): Promise<boolean> {
  const { cells, genes, labels, cellTypes, seed } = simulation.value;
  return attempt(async () => {
    const result = await ask(
      ({ analysis }) => analysis.compareGeneFinding({ cells, genes, labels, cellTypes, seed, seeds: 5 }),
      "simulations",
    );
    keep({ result, options: options.value, data: data.value, seconds: result.seconds.comparison });
  });
}
