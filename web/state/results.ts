import { batch, effect, signal } from "@preact/signals";
import type { OrdinalOptions } from "../../lib/options/schemas.ts";
import type { OrdinalResult } from "../../lib/ordinal/fit.ts";
import type { GeneProfile } from "../../lib/pipeline/gene-profile.ts";
import { data, tab } from "./data.ts";
import { attempt } from "./problem.ts";
import { change, options } from "./settings.ts";
import { ask } from "./tasks.ts";

export interface Run {
  result: OrdinalResult;
  /** The options as the user had them, to tell when she has changed them since. */
  options: object;
  seconds: number;
}

export const run = signal<Run | undefined>();
export const currentGene = signal<GeneProfile | undefined>();

effect(() => {
  if (!data.value) return;
  run.value = undefined;
  currentGene.value = undefined;
});

export function fit(): Promise<boolean> {
  const chosen = options.value;
  return attempt(
    async () => {
      const started = performance.now();
      const result = (await ask(
        ({ analysis }) => analysis.ordinal(chosen as OrdinalOptions),
        "starting",
      )) as OrdinalResult;
      batch(() => {
        run.value = { result, options: chosen, seconds: (performance.now() - started) / 1000 };
        currentGene.value = result.topProfiles[0];
        tab.value = "results";
      });
    },
    (option, value) => {
      change({ [option]: value });
      fit();
    },
  );
}

export async function showGene(name: string): Promise<void> {
  const shown = run.value;
  if (!shown) return;
  const { options, cells } = shown.result;
  const along = { options, cells: { pseudotime: cells.pseudotime, levels: cells.levels } };
  await attempt(async () => {
    const profile = await ask(({ analysis }) => analysis.geneProfile(name, along));
    if (run.value === shown) currentGene.value = profile;
  });
}
