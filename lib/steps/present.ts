import { presentEmbedding } from "../embedding/present.tsx";
import { presentEnrichment } from "../genes/present-enrichment.tsx";
import { presentProgrammes } from "../genes/present-programmes.tsx";
import { presentGeneTable } from "../genes/present-table.ts";
import { presentDelays } from "../groups/present-delay.tsx";
import { presentGroups } from "../groups/present-groups.ts";
import { STEP_NAMES, type StepName } from "../options/schemas.ts";
import type { Presentation } from "../output/presentation.ts";
import { presentRobustness } from "../robustness/present.tsx";
import type { Fit } from "./fit.ts";
import type { Steps } from "./follow-up.ts";

const TITLES: Record<StepName, string> = {
  genes: "The gene table",
  programmes: "Gene programmes",
  enrichment: "Enrichment",
  embedding: "The embedding",
  delay: "The delay",
  robustness: "Robustness",
  groups: "Fitting each group",
};

function presentResult(name: StepName, steps: Steps, fit: Fit): Presentation | undefined {
  const { genes, programmes, enrichment, embedding, delay, robustness, groups } = steps;
  switch (name) {
    case "genes":
      return genes && presentGeneTable(genes);
    case "programmes":
      return programmes && presentProgrammes(programmes);
    case "enrichment":
      return enrichment && programmes && presentEnrichment(enrichment, programmes);
    case "embedding":
      return embedding && presentEmbedding(embedding, fit);
    case "delay":
      return delay && presentDelays(delay);
    case "robustness":
      return fit.method === "ordinal" ? robustness && presentRobustness(robustness, fit) : undefined;
    case "groups":
      return groups && presentGroups(groups);
  }
}

/** A step's result, or why it failed; nothing if it was not taken. */
export function presentStep(name: StepName, steps: Steps, fit: Fit): Presentation | undefined {
  const failure = steps.failures[name];
  if (!failure) return presentResult(name, steps, fit);
  return {
    title: TITLES[name],
    findings: [{ tone: "caution", headline: `${TITLES[name]} failed.`, detail: failure.message }],
    notes: [],
    figures: [],
    tables: {},
    summary: { failed: failure.message },
  };
}

export const presentSteps = (steps: Steps, fit: Fit): [StepName, Presentation][] =>
  STEP_NAMES.flatMap((name) => {
    const presentation = presentStep(name, steps, fit);
    return presentation ? [[name, presentation]] : [];
  });
