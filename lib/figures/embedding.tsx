import type { Embedding } from "../input/grid.ts";
import { counted, percent } from "../text.ts";
import type { Figure } from "./figure.tsx";
import type { CellsByLevel } from "./marks.tsx";
import { type Colouring, type ScatterOptions, scatterOf } from "./scatter.tsx";

export interface DrawnEmbedding extends Embedding {
  /** How many genes it was made from; 0 for one from the file. */
  genes: number;
  /** Of a PCA: the shares of variance on its two axes. */
  explained?: number[];
}

export function embeddingFigure(
  id: string,
  { name, x, y, genes, explained }: DrawnEmbedding,
  ids: string[],
  colouring: Colouring,
  options?: ScatterOptions,
): Figure {
  const [across, up] = [x, y].map((values, axis) => ({
    values,
    label: explained ? `PC ${axis + 1} (${percent(explained[axis])})` : `${name} ${axis + 1}`,
  }));
  const source = genes > 0 ? `from ${counted(genes, "scaled gene")}` : "as the file has it";
  return {
    id,
    title: `${genes > 0 ? name : "Stored embedding"} by ${colouring.title}`,
    howToRead: `Each dot is a cell, ${source}. Near cells are alike${explained ? "" : "; long distances mean little"}.`,
    table: () => ({
      cell: ids,
      x,
      y,
      colour:
        "values" in colouring ? colouring.values : Array.from(colouring.levels, (level) => colouring.names[level]),
    }),
    ...scatterOf({ ...colouring, ids }, across, up, options),
  };
}

/** An embedding coloured by label and by pseudotime. */
export const timeEmbeddingFigures = (
  id: string,
  embedding: DrawnEmbedding,
  cells: CellsByLevel,
  pseudotime: Float32Array,
): Figure[] => [
  embeddingFigure(`${id}-labels`, embedding, cells.ids, cells),
  embeddingFigure(`${id}-pseudotime`, embedding, cells.ids, { title: "pseudotime", values: pseudotime }),
];
