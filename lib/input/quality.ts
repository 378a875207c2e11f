import type { CellTotals, SparseMatrix } from "../../wasm/index.ts";
import { indicesWhere } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import type { Genes } from "./assemble.ts";

/** The three usual measures of each cell. */
export interface Quality {
  counts: Float64Array;
  genes: Int32Array;
  /** The share of counts; absent when no gene is named as mitochondrial. */
  mitochondrial?: Float64Array;
}

export function qualityOf(
  { core, job }: Engine,
  matrix: SparseMatrix,
  { ids, symbols = ids }: Genes,
  { sums, detected }: CellTotals,
): Quality {
  const genes = indicesWhere(symbols.length, (gene) => /(^|_)mt[-:.]/i.test(symbols[gene]));
  const own = genes.length > 0 ? core.cellTotals(matrix, genes, job).sums : undefined;
  return { counts: sums, genes: detected, mitochondrial: own?.map((sum, cell) => sum / (sums[cell] || 1)) };
}

const FEWEST_GENES_FOR_DROPLETS = 2000;
const MOST_DROPLET_COUNTS = 500;

/** The total under which a barcode is more likely an empty droplet than a cell: a twentieth of a large cell's. */
export function dropletLimit(counts: ArrayLike<number>, genes: number): number {
  if (genes < FEWEST_GENES_FOR_DROPLETS) return 0;
  const sorted = Float64Array.from(counts).sort();
  const large = sorted[sorted.length - 1 - Math.min(200, Math.floor(sorted.length / 20))];
  return Math.min(Math.round(large / 20), MOST_DROPLET_COUNTS);
}

export interface Histogram {
  edges: number[];
  cells: number[];
}

const BINS = 40;

/** With `log`, bins are even in ln(1 + value). */
export function histogramOf(values: ArrayLike<number> & Iterable<number>, log: boolean): Histogram {
  const [scale, unscale] = log ? [Math.log1p, Math.expm1] : [Number, Number];
  let [low, high] = [Infinity, 0];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const [first, step] = [scale(low), (scale(high) - scale(low) || 1) / BINS];
  const cells = Array<number>(BINS).fill(0);
  for (const value of values) cells[Math.min(Math.floor((scale(value) - first) / step), BINS - 1)]++;
  return { edges: Array.from({ length: BINS + 1 }, (_, edge) => unscale(first + edge * step)), cells };
}
