import { batch, computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { GpPreview, GpResult } from "../../lib/gp/fit.ts";
import { optionsOf } from "../../lib/options/resolve.ts";
import { type GpOptions, inputSchema } from "../../lib/options/schemas.ts";
import type { Result } from "../../lib/output/result.ts";
import type { GeneProfile } from "../../lib/pipeline/gene-profile.ts";
import type { Backend } from "../worker/connection.ts";
import { type Data, data, reloadWith, tab } from "./data.ts";
import { METHODS, type Method } from "./methods.ts";
import { attempt } from "./problem.ts";
import { change, method, type Options, options } from "./settings.ts";
import { ask, progress } from "./tasks.ts";

export type Fit = Exclude<Result, { method: "project" }>;

export interface Run {
  result: Fit;
  data: Data | undefined;
  /** The options as the user had them, to tell when she has changed them since. */
  options: Options;
  seconds: number;
}

const MOST_RUNS = 12;

const kept = signal<Run[]>([]);
const chosenRun = signal<Run | undefined>();

/** Of the current data, oldest first. */
export const runs = computed(() => kept.value.filter((own) => own.data === data.value));
export const run = computed(() => (chosenRun.value?.data === data.value ? chosenRun.value : undefined));
export const preview = signal<GpPreview | undefined>();
export const currentGene = signal<GeneProfile | undefined>();
export const currentCell = signal(0);

export const isStale = computed(() => run.value?.options !== options.value);

export function show(shown: Run): void {
  batch(() => {
    chosenRun.value = shown;
    currentGene.value = "topProfiles" in shown.result ? shown.result.topProfiles[0] : undefined;
    currentCell.value = 0;
    tab.value = "results";
  });
}

export function keep(finished: Run): void {
  kept.value = [...runs.value, finished].slice(-MOST_RUNS);
  show(finished);
}

// A worker that is ended never answers, so the preview goes when the progress does.
effect(() => {
  if (!progress.value) preview.value = undefined;
});

export async function compute({ analysis }: Backend, chosen: Method, given: Options): Promise<Fit> {
  const own = optionsOf(METHODS[chosen].schema, given) as GpOptions;
  if (chosen !== "gp") return (await analysis[chosen](own)) as Fit;
  let running = true;
  const onPreview = (update: GpPreview): void => {
    if (running) preview.value = update;
  };
  return (await analysis.gp(own, proxy(onPreview)).finally(() => {
    running = false;
  })) as GpResult;
}

export function fit(chosen = method.value, given = options.value): Promise<boolean> {
  return attempt(
    async () => {
      const started = performance.now();
      const result = await ask((backend) => compute(backend, chosen, given), "starting");
      keep({ result, options: given, data: data.value, seconds: (performance.now() - started) / 1000 });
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
  const result = shown?.result;
  if (!result || !("kendallTau" in result)) return;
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
