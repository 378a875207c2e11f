import type { Programmes } from "../../wasm/index.ts";
import { pick, tally } from "../arrays.ts";
import type { StepSettings } from "../options/schemas.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { type Fit, genesOf, requirePseudotime, valuesOf } from "../steps/fit.ts";

/** The clustered genes, by programme and within each from early to late. Programmes count from 0. */
export interface GeneProgrammes extends Omit<Programmes, "genes"> {
  options: StepSettings["programmes"];
  ids: string[];
  symbols?: string[];
  /** How many analysed genes were flat, or past the limit. */
  leftOut: number;
}

// Linkage is quadratic in genes.
export const MOST_CLUSTERED_GENES = 5000;

export const programmeSizes = ({ programmeOfGene }: GeneProgrammes): number[] => [...tally(programmeOfGene).values()];

export function findProgrammes(workspace: Workspace, fit: Fit, options: StepSettings["programmes"]): GeneProgrammes {
  const { engine, dataset } = workspace;
  const { expression } = valuesOf(workspace, fit);
  const { analysed } = genesOf(workspace, fit);
  const limits = { ...options, mostGenes: MOST_CLUSTERED_GENES };
  const { genes, ...found } = engine.step("programmes", () =>
    engine.core.findProgrammes(expression, analysed, requirePseudotime(fit), limits, engine.job),
  );
  const { ids, symbols } = dataset.genes;
  return {
    options,
    ids: pick(ids, genes),
    symbols: symbols && pick(symbols, genes),
    ...found,
    leftOut: analysed.length - genes.length,
  };
}
