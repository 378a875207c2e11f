import { range } from "d3-array";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { GeneSets } from "../gene-sets/gmt.ts";
import { biologicalProcesses, symbolsFor } from "../gene-sets/human.ts";
import { nameMatcher } from "../gene-sets/matching.ts";
import type { StepSettings } from "../options/schemas.ts";
import { counted, grouped, quoteSome } from "../text.ts";
import { type GeneProgrammes, programmeSizes } from "./programmes.ts";

export interface Term {
  programme: number;
  name: string;
  about: string;
  /** Its genes in the programme, as rows of the programmes' genes. */
  rows: number[];
  /** Its genes among all those clustered, and how many of them the programme would hold by chance. */
  size: number;
  expected: number;
  p: number;
  fdr: number;
  /** Without the genes of the enriched terms that it contains. */
  prunedP: number;
  enriched: boolean;
}

export interface ProgrammeEnrichment {
  options: StepSettings["enrichment"];
  source: string;
  /** How many of the clustered genes are in any set. All of them are the background of every test. */
  matched: number;
  setsTested: number;
  /** Those with p up to 0.05, and all that are enriched; by programme and then by p. */
  terms: Term[];
  notes: string[];
}

const LARGEST_LISTED_P = 0.05;

export async function enrich(
  engine: Engine,
  programmes: GeneProgrammes,
  options: StepSettings["enrichment"],
  own?: GeneSets,
): Promise<ProgrammeEnrichment> {
  const stopClock = engine.begin("gene sets");
  const [{ source, sets }, symbols] = await Promise.all([own ?? biologicalProcesses(), symbolsFor(programmes)]).finally(
    stopClock,
  );
  return engine.step("enrichment", () => {
    const { ids, programmeOfGene } = programmes;
    const matcher = nameMatcher(programmes, symbols);
    const matchedSets = sets.map((set) => ({ ...set, rows: [...matcher.find(set.genes)] }));
    const matched = [...new Set(matchedSets.flatMap(({ rows }) => rows))];
    const tested = matchedSets
      .filter(({ rows }) => rows.length >= options.minSetSize)
      .sort((a, b) => a.genes.length - b.genes.length);
    if (tested.length === 0) {
      throw new CelldialError(
        "no-genes",
        `No set holds ${options.minSetSize} of the genes: ${grouped(matched.length)} of ${counted(ids.length, "gene")} matched ${source}. The data have names like ${quoteSome((programmes.symbols ?? ids).slice(0, 2))}, and the sets like ${quoteSome(sets[0].genes.slice(0, 2))}. Give a GMT file for your species and kind of name.`,
        { remedy: { option: "geneSets" } },
      );
    }
    const members = tested.map(({ rows }) => Int32Array.from(rows).sort());
    const found = engine.core.testEnrichment(programmeOfGene, members, options.fdr, engine.job);
    const sizes = programmeSizes(programmes);
    const terms = range(found.sets.length)
      .filter((test) => found.pValues[test] <= LARGEST_LISTED_P || found.enriched[test])
      .map((test): Term => {
        const programme = found.groups[test];
        const { name, about, rows } = tested[found.sets[test]];
        return {
          programme,
          name,
          about,
          rows: rows.filter((row) => programmeOfGene[row] === programme),
          size: rows.length,
          expected: (rows.length * sizes[programme]) / ids.length,
          p: found.pValues[test],
          fdr: found.discoveryRates[test],
          prunedP: found.prunedPValues[test],
          enriched: found.enriched[test] === 1,
        };
      })
      .sort((a, b) => a.programme - b.programme || a.p - b.p);
    return {
      options,
      source,
      matched: matched.length,
      setsTested: tested.length,
      terms,
      notes: matcher.speciesNote(matched),
    };
  });
}
