import { signal } from "@preact/signals";
import type { GeneSets } from "../../lib/gene-sets/gmt.ts";
import type { StepName } from "../../lib/options/schemas.ts";
import { isFit } from "../../lib/steps/fit.ts";
import type { Steps } from "../../lib/steps/follow-up.ts";
import { type StepOptions, withDefaults } from "../../lib/steps/options.ts";
import type { PickedFile } from "../worker/worker.ts";
import { attempt } from "./problem.ts";
import { run } from "./results.ts";
import { data, type PageRun, updateSession, view } from "./session.ts";
import { ask, enqueue } from "./tasks.ts";

/** The user's own, in place of the bundled ones. */
export const geneSets = signal<GeneSets | undefined>();

/** `own` with the steps of `taken` in place of any earlier outcome of them. */
function withSteps(own: PageRun, asked: StepOptions, taken: Steps): PageRun {
  const names = Object.keys(taken.seconds) as StepName[];
  const others = <Parts extends object>(parts?: Parts): Partial<Parts> =>
    Object.fromEntries(
      Object.entries(parts ?? {}).filter(([name]) => !names.includes(name as StepName)),
    ) as Partial<Parts>;
  return {
    ...own,
    recipe: { ...own.recipe, steps: { ...own.recipe.steps, ...asked } },
    steps: {
      ...others(own.steps),
      ...taken,
      failures: { ...others(own.steps?.failures), ...taken.failures },
      seconds: { ...own.steps?.seconds, ...taken.seconds },
    },
  };
}

/** Takes steps after the shown run, and keeps their outcome with it. */
export function takeSteps(wanted: StepOptions): Promise<boolean> {
  const [about, result] = [data.value, run.value?.result];
  return attempt(async () => {
    if (!about || !result || !isFit(result)) return;
    const asked = withDefaults(wanted);
    const taken = await ask(({ analysis }) => analysis.followUp(result, asked), "starting");
    updateSession(about.id, ({ runs }) => ({
      runs: runs.map((own) => (own.result === result ? withSteps(own, asked, taken) : own)),
    }));
  });
}

export function findProgrammes(changes: StepOptions = {}): Promise<boolean> {
  const { programmes, enrichment } = { ...run.value?.recipe.steps, ...changes };
  return takeSteps({ programmes, enrichment: { ...enrichment, geneSets: geneSets.value } });
}

/** Tests the programmes against a GMT file, or against the bundled sets again. */
export function chooseGeneSets(file?: PickedFile): Promise<boolean> {
  return attempt(async () => {
    geneSets.value = file && (await enqueue(({ service }) => service.readGeneSets(file), "reading"));
    await findProgrammes();
    view.value = "Programmes";
  });
}
