import { NONE } from "../arrays.ts";
import type { Genes } from "../input/assemble.ts";

export const geneName = ({ ids, symbols }: Genes, gene: number): string => (symbols ?? ids)[gene];

type GeneFinder = (name: string) => number[];

const finders = new WeakMap<Genes, GeneFinder>();

export const withoutVersion = (name: string): string => name.replace(/^(ENS\w+)\.\d+$/, "$1");

function newFinder({ ids, symbols = [] }: Genes): GeneFinder {
  const loose = (name: string): string => withoutVersion(name).toLowerCase();
  const index = (key: (name: string) => string): Map<string, number[]> => {
    const genes = new Map<string, number[]>();
    for (const [gene, id] of ids.entries()) {
      for (const name of new Set([key(id), key(symbols[gene] ?? id)]))
        if (!genes.get(name)?.push(gene)) genes.set(name, [gene]);
    }
    return genes;
  };
  const exact = index(String);
  let inexact: Map<string, number[]> | undefined;
  return (name) => {
    if (exact.has(name)) return exact.get(name) ?? [];
    inexact ??= index(loose);
    return inexact.get(loose(name.trim())) ?? [];
  };
}

/** Looks genes up by ID or symbol, and then without regard to letter case or an Ensembl version. */
export function geneFinder(genes: Genes): GeneFinder {
  const finder = finders.get(genes) ?? newFinder(genes);
  finders.set(genes, finder);
  return finder;
}

/** The available gene for each wanted one, by ID and then by symbol, or `NONE`. */
export function matchGenes(wanted: Genes, available: Genes): Int32Array {
  const find = geneFinder(available);
  const seen = new Map<string, number>();
  return Int32Array.from(wanted.ids, (id, gene) => {
    const earlier = seen.get(id) ?? 0;
    seen.set(id, earlier + 1);
    const byId = find(id);
    return (byId.length > 0 ? byId[earlier] : find(wanted.symbols?.[gene] ?? id)[0]) ?? NONE;
  });
}

export function searchGenes({ ids, symbols }: Genes, text: string, most: number): { id: string; symbol?: string }[] {
  const wanted = text.trim().toLowerCase();
  const misfit = (name = ""): number => {
    const at = name.toLowerCase().indexOf(wanted);
    return at < 0 ? Infinity : 100 * Math.sign(at) + name.length;
  };
  return ids
    .map((id, gene) => ({ id, symbol: symbols?.[gene], misfit: Math.min(misfit(id), misfit(symbols?.[gene])) }))
    .filter((gene) => gene.misfit < Infinity)
    .sort((a, b) => a.misfit - b.misfit)
    .slice(0, most)
    .map(({ id, symbol }) => ({ id, symbol }));
}
