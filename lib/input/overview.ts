import { countWhere, tally } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import type { Dataset } from "./load.ts";
import { type Histogram, histogramOf } from "./quality.ts";
import { isMissing, TIME_NAMES } from "./vocabulary.ts";

export interface ColumnOverview {
  name: string;
  distinct: number;
  missing: number;
  /** The first few dozen values, with their numbers of cells. */
  levels: { value: string; cells: number }[];
  looksLikeTime: boolean;
}

export interface SampleOverview {
  name: string;
  cells: number;
  /** The value of each column, by its name in lower case, in the sample's first cell. */
  labels: Record<string, string>;
}

/** What was read, and each guess that was made on the way. */
export interface DataOverview
  extends Pick<Dataset, "sources" | "unread" | "cellsIn" | "layer" | "scale" | "joins" | "notes"> {
  cells: number;
  genes: number;
  nonzeros: number;
  sum: number;
  emptyCells: number;
  /** For counts only. */
  quality?: { counts: Histogram; genes: Histogram; mitochondrial?: Histogram };
  /** Empty unless the data came as several matrices. */
  samples: SampleOverview[];
  embeddings: string[];
  columns: ColumnOverview[];
  /** The first and last "genes": where a table keeps numeric labels under a name that does not give them away. */
  labelRows: string[];
  /** The top left corner of the stored values: a row for each gene. */
  preview: { cells: string[]; genes: string[]; values: number[][] };
}

const PREVIEW_GENES = 5;
const PREVIEW_CELLS = 6;
const LISTED_LEVELS = 100;

function samplesOf({ sampleFiles, columns }: Dataset): SampleOverview[] {
  const names =
    sampleFiles.size > 0 ? (columns.findLast(({ values }) => sampleFiles.has(values[0]))?.values ?? []) : [];
  return [...tally(names)].map(([name, cells]) => {
    const first = names.indexOf(name);
    return {
      name,
      cells,
      labels: Object.fromEntries(columns.map((column) => [column.name.toLowerCase(), column.values[first]])),
    };
  });
}

export function overviewOf({ core }: Engine, dataset: Dataset): DataOverview {
  const { cells, genes, sources, unread, cellsIn, layer, scale, joins, notes, quality } = dataset;
  const shownGenes = (genes.symbols ?? genes.ids).slice(0, PREVIEW_GENES);
  const columns = dataset.columns.map(({ name, values }): ColumnOverview => {
    const levels = [...tally(values)].filter(([value]) => !isMissing(value));
    return {
      name,
      distinct: levels.length,
      missing: levels.reduce((rest, [, count]) => rest - count, cells.length),
      levels: levels.slice(0, LISTED_LEVELS).map(([value, count]) => ({ value, cells: count })),
      looksLikeTime: TIME_NAMES.has(name.toLowerCase()),
    };
  });
  return {
    cells: cells.length,
    genes: genes.ids.length,
    nonzeros: dataset.stored.nonzeros,
    sum: dataset.stored.sum,
    emptyCells: countWhere(quality.genes, (detected) => detected === 0),
    quality:
      scale.value === "counts"
        ? {
            counts: histogramOf(quality.counts, true),
            genes: histogramOf(quality.genes, true),
            mitochondrial: quality.mitochondrial && histogramOf(quality.mitochondrial, false),
          }
        : undefined,
    samples: samplesOf(dataset),
    embeddings: dataset.embeddings.map(({ name }) => name),
    sources,
    unread,
    cellsIn,
    layer,
    scale,
    joins,
    notes,
    columns,
    labelRows:
      joins.length > 0 || sources[0].format !== "table" ? [] : [...new Set([genes.ids[0], ...genes.ids.slice(-1)])],
    preview: {
      cells: cells.slice(0, PREVIEW_CELLS),
      genes: shownGenes,
      values: shownGenes.map((_, gene) => [...core.storedValues(dataset.matrix, gene).subarray(0, PREVIEW_CELLS)]),
    },
  };
}
