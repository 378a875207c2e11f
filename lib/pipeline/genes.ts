import type { GeneChoice } from "../../wasm/index.ts";
import { CelldialError } from "../errors.ts";
import { transcriptionFactorsAmong } from "../gene-sets/human.ts";
import type { Genes } from "../input/assemble.ts";
import type { PreprocessSettings } from "../options/schemas.ts";
import { counted, grouped, quoteSome, significant } from "../text.ts";
import { geneFinder } from "./gene-names.ts";
import type { Normalised } from "./normalise.ts";
import type { Cached } from "./step-cache.ts";
import type { Workspace } from "./workspace.ts";

/** How many genes each filter removed on the way from the file to the model. */
export interface GeneFunnel {
  loaded: number;
  unlisted: number;
  rare: number;
  constant: number;
  unvarying: number;
  analysed: number;
}

export interface ChosenGenes {
  /** Those that the user's list allows. */
  candidates: Int32Array;
  genes: Int32Array;
  funnel: GeneFunnel;
  notes: string[];
}

const RULES = {
  auto: "most-variable",
  all: "all",
  variable: "significant",
  correlated: "most-variable",
  "transcription-factors": "most-variable",
} as const;

function listedGenes(all: Genes, genes: Int32Array, list: string[], notes: string[]): Int32Array {
  const find = geneFinder(all);
  const absent = list.filter((name) => find(name).length === 0);
  if (absent.length === list.length) {
    const reason = `None of the listed genes (${quoteSome(list)}) is in the data, whose genes start with ${quoteSome(all.ids.slice(0, 2))}.`;
    throw new CelldialError("no-genes", reason, { remedy: { option: "geneList" } });
  }
  if (absent.length > 0)
    notes.push(`${counted(absent.length, "listed gene")} not in the data: ${quoteSome(absent, 10)}.`);
  const wanted = new Set(list.flatMap(find));
  return genes.filter((gene) => wanted.has(gene));
}

function noGenesLeft({ rare, constant, unvarying }: GeneChoice, { minDetected }: PreprocessSettings): CelldialError {
  const reason = `No gene is left: ${grouped(rare)} are detected in at most ${significant(100 * minDetected)}% of cells, ${grouped(constant)} are constant, and ${grouped(unvarying)} do not vary significantly above the trend.`;
  const remedy = unvarying > 0 ? { option: "genes", choices: ["all"] } : { option: "minDetected" };
  return new CelldialError(
    "no-genes",
    unvarying > 0 ? `${reason} A panel, or genes chosen beforehand, should all be used.` : reason,
    { remedy },
  );
}

/** The genes that are chosen without reading any label. */
export function chosenGenesStep(
  { engine, dataset, cache }: Workspace,
  normalised: Cached<Normalised>,
  settings: PreprocessSettings,
): Cached<ChosenGenes> {
  const { expression, genes: loaded } = normalised.value;
  const { minDetected, maxGenes, geneList } = settings;
  const options = { rule: RULES[settings.genes], minDetected, maxGenes };
  const onlyFactors = settings.genes === "transcription-factors";
  const compute = (): ChosenGenes => {
    const notes: string[] = [];
    const listed = geneList ? listedGenes(dataset.genes, loaded, geneList, notes) : loaded;
    const candidates = onlyFactors ? transcriptionFactorsAmong(dataset.genes, listed, notes) : listed;
    const choice = engine.core.chooseGenes(expression, candidates, options, engine.job);
    if (choice.genes.length === 0) throw noGenesLeft(choice, settings);
    const { genes, ...removed } = choice;
    return {
      candidates,
      genes,
      notes,
      funnel: {
        loaded: loaded.length,
        unlisted: loaded.length - candidates.length,
        ...removed,
        analysed: genes.length,
      },
    };
  };
  return cache.get("genes", [normalised.version, options, geneList, onlyFactors], () => engine.step("genes", compute));
}

const LEAST_CORRELATION = 0.2;

/** Genes that correlate with the label, chosen anew for each fit from only the cells that it may see. */
export function correlatedGenes(
  { engine }: Workspace,
  { expression }: Normalised,
  { candidates }: ChosenGenes,
  labellings: Int32Array[],
  settings: PreprocessSettings,
): { genes: Int32Array; columnsOfFits: Int32Array[] } {
  const { core, job } = engine;
  const filtered = core.chooseGenes(expression, candidates, { ...settings, rule: "all" }, job).genes;
  const ofFits = core.correlatedGenes(expression, filtered, labellings, LEAST_CORRELATION, job);
  if (ofFits.at(-1)?.length === 0) {
    throw new CelldialError(
      "no-genes",
      `No gene has a Spearman correlation over ${LEAST_CORRELATION} with the labels.`,
      { remedy: { option: "genes", choices: ["auto"] } },
    );
  }
  const genes = Int32Array.from(new Set(ofFits.flatMap((chosen) => [...chosen]))).sort();
  const columns = new Map([...genes].map((gene, column) => [gene, column]));
  return { genes, columnsOfFits: ofFits.map((chosen) => chosen.map((gene) => columns.get(gene) ?? 0)) };
}
