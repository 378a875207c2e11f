import type { SparseMatrix } from "../../wasm/index.ts";
import { indicesWhere, NONE, pick, sequence, tally } from "../arrays.ts";
import { consuming, type Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { counted, quote, quoteSome } from "../text.ts";
import type { Axis, CellsIn, Column, Embedding, Grid } from "./grid.ts";
import { GENE_SYMBOL_NAMES } from "./vocabulary.ts";

export interface Genes {
  ids: string[];
  /** Present when the file has symbols besides its IDs. */
  symbols?: string[];
}

export interface Assembly {
  matrix: SparseMatrix;
  cells: string[];
  genes: Genes;
  /** False when the cells had no names and were numbered. */
  cellsNamed: boolean;
  columns: Column[];
  embeddings: Embedding[];
  /** The file of each sample, when there are several. */
  sampleFiles: Map<string, string>;
  notes: string[];
}

interface Sample {
  grid: Grid;
  transposed: boolean;
  cells: Axis;
  genes: Axis;
  /** Each expression feature's ID, numbered where IDs repeat; absent for antibodies and the like. */
  geneKeys: (string | undefined)[];
}

const namesOf = ({ names, length }: Axis, noun: string): string[] =>
  Array.from({ length }, (_, index) => names?.[index] || `${noun}${index + 1}`);

/** Keys under which the n-th gene of a name in one list meets the n-th of that name in another. */
function occurrenceKeys(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return earlier === 0 ? name : `${name}\0${earlier}`;
  });
}

function sampleOf(grid: Grid, cellsIn: CellsIn, notes: Set<string>): Sample {
  const transposed = cellsIn === "rows" && !grid.turned;
  const [cells, genes] = transposed ? [grid.rows, grid.columns] : [grid.columns, grid.rows];
  const types = genes.annotations.find(({ name }) => /^feature.?types?$/i.test(name))?.values;
  const isExpression = (type: string): boolean => /^gene( expression)?$/i.test(type);
  const mixed = types?.some(isExpression) ? types : undefined;
  for (const [type, count] of tally(mixed ?? [])) {
    if (!isExpression(type))
      notes.add(`${counted(count, "feature")} of type ${quote(type)} left out, before normalising.`);
  }
  const geneKeys = occurrenceKeys(namesOf(genes, "gene")).map((key, gene) =>
    !mixed || isExpression(mixed[gene]) ? key : undefined,
  );
  return { grid, transposed, cells, genes, geneKeys };
}

/** Names samples by the parts of their paths that differ. */
function sampleNames(paths: string[]): string[] {
  const parts = paths.map((path) =>
    path
      .replace(/[._-]?(matrix|counts?|(filtered|raw)_feature_bc_matrix)?\.\w+(\.b?gz)?$/i, "")
      .split("/")
      .filter(Boolean),
  );
  const telling = (part: string): boolean => !parts.every((others) => others.includes(part));
  const names = parts.map((own) => own.filter(telling).join("_"));
  return new Set(names).size === names.length && names.every(Boolean) ? names : paths;
}

/** The genes that every sample has, as positions in the first. A gene that a sample lacks was not measured as zero. */
function sharedGenes(samples: Sample[], notes: Set<string>): Int32Array {
  const [first, ...others] = samples.map(({ geneKeys }) => geneKeys);
  const sets = others.map((keys) => new Set(keys));
  const shared = indicesWhere(
    first.length,
    (gene) => first[gene] !== undefined && sets.every((keys) => keys.has(first[gene])),
  );
  if (others.length === 0) return shared;
  const all = new Set(samples.flatMap(({ geneKeys }) => geneKeys.filter((key) => key !== undefined)));
  if (shared.length === 0) {
    throw new CelldialError(
      "unsupported-input",
      `${quoteSome(samples.map(({ grid }) => grid.file))} have no gene in common. Give the matrices of one experiment, with one kind of gene ID.`,
    );
  }
  if (shared.length < all.size)
    notes.add(
      `The samples list different genes: ${counted(all.size - shared.length, "gene")} that some lack left out.`,
    );
  return shared;
}

/** The words that one path has and the other lacks. */
function differing(a: string, b: string): string {
  const [first, second] = [a, b].map((path) => path.split(/[^a-z\d]+/i));
  return [...first, ...second].filter((word) => !first.includes(word) || !second.includes(word)).join(" ");
}

function refuseSameCells(samples: Sample[]): void {
  const owners = new Map<string, string>();
  for (const { cells, grid } of samples) {
    // Plates reuse well names and runs reuse barcodes, so equal IDs mark one set of cells only beside a telling file name.
    const fingerprint = `${grid.file.replace(/[^/]*$/, "")}\0${cells.names?.join("\0")}`;
    const owner = owners.get(fingerprint);
    if (owner && cells.length > 1 && /count|expr|norm|tpm|fpkm|log|raw|scale/i.test(differing(owner, grid.file))) {
      throw new CelldialError(
        "ambiguous-input",
        `${quote(owner)} and ${quote(grid.file)} hold the same cells. Give one of them, or put each sample in a folder of its own.`,
      );
    }
    owners.set(fingerprint, grid.file);
  }
}

function joinCells(samples: Sample[], names: string[], notes: Set<string>): { cells: string[]; columns: Column[] } {
  const own = samples.map(({ cells }) => namesOf(cells, "cell"));
  if (samples.length === 1) return { cells: own[0], columns: samples[0].cells.annotations };
  const columnNames = new Set(samples.flatMap(({ cells }) => cells.annotations.map(({ name }) => name)));
  const columns: Column[] = [...columnNames].map((name) => ({
    name,
    order: samples[0].cells.annotations.find((column) => column.name === name)?.order,
    values: samples.flatMap(
      ({ cells }) => cells.annotations.find((column) => column.name === name)?.values ?? Array(cells.length).fill(""),
    ),
  }));
  columns.push({
    name: columnNames.has("sample") ? "file" : "sample",
    values: own.flatMap((ids, sample) => ids.map(() => names[sample])),
  });
  const cells = own.flat();
  if (new Set(cells).size === cells.length) return { cells, columns };
  notes.add(
    `Cell IDs repeat between samples, so each starts with its sample's name, as in ${quote(`${names[0]}_${cells[0]}`)}.`,
  );
  return { cells: own.flatMap((ids, sample) => ids.map((id) => `${names[sample]}_${id}`)), columns };
}

function joinMatrices({ core, job }: Engine, samples: Sample[], keys: (string | undefined)[]): SparseMatrix {
  const [{ grid, transposed, genes }] = samples;
  if (samples.length === 1 && !transposed && keys.length === genes.length) return grid.matrix.clone();
  const positions = new Map(keys.map((key, position) => [key, position]));
  return consuming(new core.MatrixBuilder(), (builder) => {
    let cellCount = 0;
    for (const sample of samples) {
      const cells = sequence(sample.cells.length).map((cell) => cell + cellCount);
      const genes = Int32Array.from(sample.geneKeys, (key) => positions.get(key) ?? NONE);
      builder.absorb(sample.grid.matrix, { transposed: sample.transposed, cells, genes }, job);
      cellCount += cells.length;
    }
    return builder.finish(cellCount, keys.length);
  });
}

/** Makes one matrix of cells and genes from the grids. The caller still frees the grids' handles. */
export function assemble(engine: Engine, grids: Grid[], orientations: CellsIn[]): Assembly {
  const notes = new Set(grids.flatMap((grid) => grid.notes));
  const samples = grids.map((grid, index) => sampleOf(grid, orientations[index], notes));
  refuseSameCells(samples);
  const names = sampleNames(grids.map(({ file }) => file));
  const shared = sharedGenes(samples, notes);
  const [{ genes, geneKeys }] = samples;
  const ids = pick(namesOf(genes, "gene"), shared);
  const symbols = genes.annotations.find(({ name }) => GENE_SYMBOL_NAMES.has(name.toLowerCase()))?.values;
  const ownSymbols = symbols && pick(symbols, shared).map((symbol, gene) => symbol || ids[gene]);
  const repeats = ids.length - new Set(ids).size;
  if (repeats > 0) notes.add(`${counted(repeats, "gene name")} seen again; each is kept as a gene of its own.`);
  return {
    ...joinCells(samples, names, notes),
    cellsNamed: samples.every(({ cells }) => cells.names),
    // Embeddings that were made sample by sample share no space.
    embeddings: samples.length === 1 ? (samples[0].cells.embeddings ?? []) : [],
    sampleFiles: new Map(samples.length > 1 ? names.map((name, sample) => [name, grids[sample].file]) : []),
    genes: { ids, symbols: ownSymbols?.some((symbol, gene) => symbol !== ids[gene]) ? ownSymbols : undefined },
    matrix: joinMatrices(engine, samples, pick(geneKeys, shared)),
    notes: [...notes],
  };
}
