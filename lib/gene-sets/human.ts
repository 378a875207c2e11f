import { pick } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { Genes } from "../input/assemble.ts";
import { plainBytes } from "../input/bytes.ts";
import { fileFromBytes } from "../input/file.ts";
import { counted, grouped, quoteSome } from "../text.ts";
import { type GeneSet, type GeneSets, readLists, setsOf } from "./gmt.ts";
import { nameMatcher } from "./matching.ts";

export const GO_SOURCE =
  "human Gene Ontology biological process of 2022-07-01, CC BY 4.0, from GO.db and org.Hs.eg.db 3.16";

/** The lines of a bundled file, which arrives as a data URL. */
async function linesOf(loading: Promise<{ default: string }>): Promise<string[][]> {
  const { default: url } = await loading.catch(() => {
    throw new CelldialError("unreadable-file", "The bundled gene lists could not be fetched. Check your connection.");
  });
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return readLists(fileFromBytes(bytes, "bundled"), plainBytes);
}

const byEnsemblId = (lines: string[][]): Map<string, string> =>
  new Map(lines.flatMap(([symbol, ...ids]) => ids.map((id) => [id, symbol] as const)));

let processes: GeneSet[] | undefined;
let symbols: Map<string, string> | undefined;
let factors: string[][] | undefined;

export async function biologicalProcesses(): Promise<GeneSets> {
  processes ??= setsOf(await linesOf(import("./human/biological-process.gmt.gz?url&inline")));
  return { sets: processes, source: GO_SOURCE };
}

/** Human symbols by Ensembl ID, if these genes need them. */
export async function symbolsFor({ ids, symbols: own }: Genes): Promise<Map<string, string>> {
  if (!(own ?? ids).some((name) => name.startsWith("ENSG0"))) return new Map();
  symbols ??= byEnsemblId(await linesOf(import("./human/ensembl.tsv.gz?url&inline")));
  return symbols;
}

/** Fetches the list that `genes: "transcription-factors"` needs. `Analysis.run` does so by itself. */
export async function loadTranscriptionFactors(): Promise<void> {
  factors ??= await linesOf(import("./human/transcription-factors.tsv.gz?url&inline"));
}

export function transcriptionFactorsAmong(all: Genes, genes: Int32Array, notes: string[]): Int32Array {
  if (!factors) throw new CelldialError("bad-option", "Await loadTranscriptionFactors() first, or use Analysis.run.");
  const matcher = nameMatcher(all, byEnsemblId(factors));
  const listed = matcher.find(factors.map(([symbol]) => symbol));
  const found = genes.filter((gene) => listed.has(gene));
  if (found.length === 0) {
    const reason = `No gene is on the list of human transcription factors. The genes start with ${quoteSome(pick(all.symbols ?? all.ids, genes.subarray(0, 2)))}.`;
    throw new CelldialError("no-genes", reason, { remedy: { option: "geneList" } });
  }
  notes.push(
    `${counted(found.length, "gene")} matched the ${grouped(factors.length)} human transcription factors of Gene Ontology (GO:0003700).`,
    ...matcher.speciesNote([...found]),
  );
  return found;
}
