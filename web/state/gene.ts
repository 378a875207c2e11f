import { batch, effect, signal, untracked } from "@preact/signals";
import type { GeneProfile } from "../../lib/pipeline/gene-profile.ts";
import { type Fit, isFit } from "../../lib/steps/fit.ts";
import { currentGeneId } from "./links.ts";
import { attempt } from "./problem.ts";
import { run } from "./results.ts";
import { data, lacksFiles } from "./session.ts";
import { ask } from "./tasks.ts";

/** The current gene, along the pseudotime of `of`. */
export const currentGene = signal<{ profile: GeneProfile; of: Fit } | undefined>();

/** What the embedding is coloured by: a column's name, or one of these. */
export const [BY_PSEUDOTIME, BY_LABEL, BY_GENE] = ["\0pseudotime", "\0label", "\0gene"];
export const colourBy = signal(BY_PSEUDOTIME);

let chosenIn: string | undefined;

const profilesOf = (fit: Fit): GeneProfile[] => ("topProfiles" in fit ? fit.topProfiles : []);

function adopt(profile: GeneProfile | undefined, of: Fit): void {
  batch(() => {
    currentGene.value = profile && { profile, of };
    currentGeneId.value = profile?.id;
  });
}

async function fetchGene(name: string, fit: Fit): Promise<void> {
  const { pseudotime, levels } = fit.cells;
  const along = {
    options: fit.options,
    cells: { pseudotime, levels },
    posterior: fit.method === "gp" ? fit.posterior : undefined,
  };
  const profile =
    profilesOf(fit).find(({ id }) => id === name) ?? (await ask(({ analysis }) => analysis.geneProfile(name, along)));
  if (run.value?.result === fit) adopt(profile, fit);
}

/** Makes a gene the current one in every view. */
export function showGene(name: string): Promise<boolean> {
  const result = run.value?.result;
  return attempt(async () => {
    if (!result || !isFit(result)) return;
    await fetchGene(name, result);
    chosenIn = data.value?.id;
    colourBy.value = BY_GENE;
  });
}

let followed: unknown;

// A gene that the user chose stays current from run to run. Until then it is each run's leading gene.
effect(() => {
  const result = run.value?.result;
  if (result === followed || !result || !isFit(result)) return;
  followed = result;
  untracked(() => {
    const chosen = data.value && chosenIn === data.value.id && !lacksFiles(data.value) && currentGeneId.value;
    if (chosen) fetchGene(chosen, result).catch(() => adopt(profilesOf(result)[0], result));
    else adopt(profilesOf(result)[0], result);
  });
});
