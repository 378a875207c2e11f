import { batch, computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import { areEqual } from "../../lib/arrays.ts";
import type { GpPreview } from "../../lib/gp/fit.ts";
import { changedOptions, optionsOf } from "../../lib/options/resolve.ts";
import { inputSchema } from "../../lib/options/schemas.ts";
import type { Result } from "../../lib/output/result.ts";
import { METHOD_SCHEMAS, type MethodName, type Recipe, type Run } from "../../lib/steps/recipe.ts";
import { coalesced } from "./coalesce.ts";
import { reloadWith } from "./data.ts";
import { currentCell, select } from "./links.ts";
import { attempt } from "./problem.ts";
import { bringForward, type Data, data, type PageRun, runs, type Session, tab, updateSession } from "./session.ts";
import { change, method, model, type Options, options } from "./settings.ts";
import { ask, progress } from "./tasks.ts";

const shownNumber = signal(0);

export const run = computed(() => runs.value.find(({ number }) => number === shownNumber.value) ?? runs.value.at(-1));
export const preview = signal<GpPreview | undefined>();

/** What the user would have to set to get a run. */
export const optionsOfRun = ({ recipe }: Run): Options => changedOptions(METHOD_SCHEMAS[recipe.method], recipe.options);

export const isStale = computed(() => {
  if (!run.value || run.value.recipe.method === "compare-genes") return false;
  const [then, now] = [optionsOfRun(run.value), changedOptions(METHOD_SCHEMAS[run.value.recipe.method], options.value)];
  return JSON.stringify(Object.entries(then).sort()) !== JSON.stringify(Object.entries(now).sort());
});

const rowsOf = (result?: Result): Int32Array | undefined =>
  result && "cells" in result ? result.cells.rows : undefined;

let linked: { id?: string; rows?: Int32Array } = {};

// A selection outlives a refit of the same cells.
effect(() => {
  const [id, rows] = [data.value?.id, rowsOf(run.value?.result)];
  const same = id === linked.id && areEqual(rows ?? [], linked.rows ?? []);
  linked = { id, rows };
  if (same) return;
  select(undefined);
  currentCell.value = 0;
});

// A worker that is ended never answers, so the preview goes when the progress does.
effect(() => {
  if (!progress.value) preview.value = undefined;
});

/** Shows an earlier run, with the settings that made it. */
export function returnTo(shown: PageRun): void {
  batch(() => {
    shownNumber.value = shown.number;
    tab.value = "results";
    if (shown.recipe.method === "compare-genes") return;
    options.value = optionsOfRun(shown);
    method.value = shown.recipe.method;
    model.value = shown.recipe.model ?? model.value;
  });
}

export function resume(earlier: Session): void {
  batch(() => {
    bringForward(earlier);
    returnTo(earlier.runs[earlier.runs.length - 1]);
  });
}

/** Lists a run and shows it, in place of the run `replaced` if that is given. */
export function keep({ id }: Data, finished: Run & { seconds?: number }, replaced?: number): void {
  batch(() => {
    updateSession(id, ({ runs }) => {
      shownNumber.value = replaced ?? (runs.at(-1)?.number ?? 0) + 1;
      return {
        runs: [...runs.filter(({ number }) => number !== replaced), { ...finished, number: shownNumber.value }],
      };
    });
    tab.value = "results";
  });
}

export function forgetRun({ number }: PageRun): void {
  if (data.value) updateSession(data.value.id, ({ runs }) => ({ runs: runs.filter((own) => own.number !== number) }));
}

export async function compute(about: Data, recipe: Recipe): Promise<Run & { seconds: number }> {
  const started = performance.now();
  let running = true;
  const onPreview = (update: GpPreview): void => {
    if (running) preview.value = update;
  };
  const finished = await ask(({ analysis }) => analysis.run(recipe, proxy(onPreview)), "starting", about).finally(
    () => {
      running = false;
    },
  );
  return { ...finished, seconds: (performance.now() - started) / 1000 };
}

export const recipeOf = (chosen: MethodName, given: Options): Recipe => ({
  method: chosen,
  options: optionsOf(METHOD_SCHEMAS[chosen], given),
  model: chosen === "project" ? model.value : undefined,
});

export function fit(chosen = method.value, given = options.value, replaced?: number): Promise<boolean> {
  const about = data.value;
  return attempt(
    async () => about && keep(about, await compute(about, recipeOf(chosen, given)), replaced),
    (option, choice) => {
      if (option in inputSchema.shape) return reloadWith({ [option]: choice });
      change({ [option]: Number.isNaN(Number(choice)) ? choice : Number(choice) });
      fit(chosen);
    },
  );
}

/** Refits the shown run at another penalty. A sweep along the path leaves one run, not one for each stop. */
export const moveAlongPath = coalesced(async (lambda: number) => {
  const shown = run.value;
  if (!shown) return;
  const given = optionsOfRun(shown);
  options.value = { ...given, lambda };
  await fit(
    "ordinal",
    options.value,
    given.lambda && !shown.steps && shown === runs.value.at(-1) ? shown.number : undefined,
  );
});
