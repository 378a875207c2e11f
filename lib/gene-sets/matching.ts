import { countWhere } from "../arrays.ts";
import type { Genes } from "../input/assemble.ts";
import { withoutVersion } from "../pipeline/gene-names.ts";

export interface NameMatcher {
  /** The positions among the genes that go by any of these names. */
  find(names: string[]): Set<number>;
  /** Says so if most of `positions` matched only because letter case was ignored, as another species' symbols do. */
  speciesNote(positions: number[]): string[];
}

/** Matches the names in gene sets to genes by ID or symbol in any letter case, or by the symbol of an Ensembl ID. */
export function nameMatcher({ ids, symbols }: Genes, symbolOfEnsembl: Map<string, string>): NameMatcher {
  const namesOfGenes = ids.map((id, gene) =>
    [withoutVersion(id), symbols?.[gene], symbolOfEnsembl.get(withoutVersion(id))].filter((name) => name !== undefined),
  );
  const positions = new Map<string, number[]>();
  for (const [gene, names] of namesOfGenes.entries()) {
    for (const name of new Set(names.map((name) => name.toUpperCase())))
      if (!positions.get(name)?.push(gene)) positions.set(name, [gene]);
  }
  const exact = new Set<number>();
  // Sets name the same genes over and over.
  const answers = new Map<string, number[]>();
  const lookUp = (name: string): number[] => {
    const found = positions.get(name.toUpperCase()) ?? [];
    for (const gene of found) if (namesOfGenes[gene].includes(name)) exact.add(gene);
    answers.set(name, found);
    return found;
  };
  return {
    find(names) {
      const found = new Set<number>();
      for (const name of names) for (const gene of answers.get(name) ?? lookUp(name)) found.add(gene);
      return found;
    },
    speciesNote: (matched) =>
      countWhere(matched, (gene) => !exact.has(gene)) > matched.length / 2
        ? [
            "Symbols were matched by name alone, ignoring letter case, as when mouse genes meet human lists. That is right for most orthologues, but not for all.",
          ]
        : [],
  };
}
