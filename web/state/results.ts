import { batch, computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { GpPreview, GpResult } from "../../lib/gp/fit.ts";
import { optionsOf } from "../../lib/options/resolve.ts";
import { type GpOptions, inputSchema, type OrdinalOptions } from "../../lib/options/schemas.ts";
import type { OrdinalResult } from "../../lib/ordinal/fit.ts";
import type { GeneProfile } from "../../lib/pipeline/gene-profile.ts";
import type { Backend } from "../worker/connection.ts";
import { data, reloadWith, tab } from "./data.ts";
import { METHODS, type Method } from "./methods.ts";
import { attempt } from "./problem.ts";
import { change, method, type Options, options } from "./settings.ts";
import { ask } from "./tasks.ts";

export type Fit = OrdinalResult | GpResult;

export interface Run {
  result: Fit;
  /** The options as the user had them, to tell when she has changed them since. */
  options: Options;
  seconds: number;
}

const MOST_RUNS = 12;

/** Oldest first. */
export const runs = signal<Run[]>([]);
export const run = signal<Run | undefined>();
export const preview = signal<GpPreview | undefined>();
export const currentGene = signal<GeneProfile | undefined>();
export const currentCell = signal(0);

export const isStale = computed(() => run.value?.options !== options.value || run.value.result.method !== method.value);

effect(() => {
  if (!data.value) return;
  runs.value = [];
  run.value = undefined;
});

export function show(shown: Run): void {
  batch(() => {
    run.value = shown;
    currentGene.value = shown.result.topProfiles[0];
    currentCell.value = 0;
    tab.value = "results";
  });
}

async function compute({ analysis }: Backend, chosen: Method, given: Options): Promise<Fit> {
  const own = optionsOf(METHODS[chosen].schema, given);
  if (chosen === "ordinal") return (await analysis.ordinal(own as OrdinalOptions)) as OrdinalResult;
  let running = true;
  const onPreview = (update: GpPreview): void => {
    if (running) preview.value = update;
  };
  return (await analysis.gp(own as GpOptions, proxy(onPreview)).finally(() => {
    running = false;
  })) as GpResult;
}

export function fit(chosen = method.value, given = options.value): Promise<boolean> {
  return attempt(
    async () => {
      const started = performance.now();
      try {
        const result = await ask((backend) => compute(backend, chosen, given), "starting");
        const finished = { result, options: given, seconds: (performance.now() - started) / 1000 };
        runs.value = [...runs.value, finished].slice(-MOST_RUNS);
        show(finished);
      } finally {
        preview.value = undefined;
      }
    },
    (option, value) => {
      if (option in inputSchema.shape) return reloadWith({ [option]: value });
      change({ [option]: value });
      fit(chosen);
    },
  );
}

export async function showGene(name: string): Promise<void> {
  const shown = run.value;
  if (!shown) return;
  const { result } = shown;
  const { pseudotime, levels } = result.cells;
  const along = {
    options: result.options,
    cells: { pseudotime, levels },
    posterior: result.method === "gp" ? result.posterior : undefined,
  };
  await attempt(async () => {
    const profile = await ask(({ analysis }) => analysis.geneProfile(name, along));
    if (run.value === shown) currentGene.value = profile;
  });
}
