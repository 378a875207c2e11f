import type { GeneSummaries } from "../../wasm/index.ts";
import { NONE, pick, scatter } from "../arrays.ts";
import type { StepSettings } from "../options/schemas.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { refitterOf } from "../ordinal/refit.ts";
import { geneName } from "../pipeline/gene-names.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { type Fit, genesOf, valuesOf } from "../steps/fit.ts";

export interface Companion {
  id: string;
  name: string;
  correlation: number;
}

/** Every gene of the data, in the file's order. */
export interface GeneTable extends GeneSummaries {
  options: StepSettings["genes"];
  ids: string[];
  symbols?: string[];
  /** Of an ordinal fit; NaN for a gene that was not analysed. */
  coefficients?: Float32Array;
  frequencies?: Float32Array;
  /** Of each selected gene, by its row: the analysed genes that correlate with it most. */
  companions: Map<number, Companion[]>;
}

const COMPANIONS = 5;

function frequenciesOf(workspace: Workspace, fit: OrdinalResult, resamples: number): Float32Array {
  const { core, job } = workspace.engine;
  const { design, features, solution, penalty } = refitterOf(workspace, fit);
  const { likelihood, seed } = fit.options;
  return workspace.engine.step("resampling", () =>
    core.selectionFrequencies(
      features,
      likelihood,
      design.labels,
      design.samples,
      solution,
      penalty,
      resamples,
      seed,
      job,
    ),
  );
}

export function tabulateGenes(workspace: Workspace, fit: Fit, options: StepSettings["genes"]): GeneTable {
  const { engine, dataset } = workspace;
  const { core, job } = engine;
  const { expression, genes } = valuesOf(workspace, fit);
  const { analysed, selected } = genesOf(workspace, fit);
  const rowOfGene = scatter([...genes.keys()], genes, new Int32Array(dataset.genes.ids.length));
  const ofAnalysed = (values: ArrayLike<number>): Float32Array =>
    scatter(values, pick(rowOfGene, analysed), new Float32Array(genes.length).fill(Number.NaN));
  const ordinal = fit.method === "ordinal" ? fit : undefined;
  const frequencies = ordinal && options.resamples > 0 && frequenciesOf(workspace, ordinal, options.resamples);

  return engine.step("gene table", () => {
    const leaders = fit.method === "classify" ? new Int32Array() : selected;
    const found = core.findCompanions(expression, leaders, analysed, COMPANIONS, job);
    const companionsOf = (leader: number): Companion[] =>
      [...found.genes.subarray(leader * COMPANIONS, (leader + 1) * COMPANIONS)]
        .filter((gene) => gene !== NONE)
        .map((gene, rank) => ({
          id: dataset.genes.ids[gene],
          name: geneName(dataset.genes, gene),
          correlation: found.correlations[leader * COMPANIONS + rank],
        }));
    return {
      options,
      ids: pick(dataset.genes.ids, genes),
      symbols: dataset.genes.symbols && pick(dataset.genes.symbols, genes),
      ...core.summariseGenes(expression, genes, fit.cells.pseudotime, fit.cells.levels, job),
      coefficients: ordinal && ofAnalysed(ordinal.model.coefficients),
      frequencies: frequencies ? ofAnalysed(frequencies) : undefined,
      companions: new Map(Array.from(leaders, (gene, leader) => [rowOfGene[gene], companionsOf(leader)])),
    };
  });
}
