import { median } from "d3-array";
import { groupValues, tally } from "../arrays.ts";
import { embeddingFigure, timeEmbeddingFigures } from "../figures/embedding.tsx";
import type { Figure } from "../figures/figure.tsx";
import { type Panel, pixels } from "../figures/panel.tsx";
import type { Colouring } from "../figures/scatter.tsx";
import { MADE_COLUMN } from "../labels/design.ts";
import { cellsByLevel, funnelNote } from "../output/course.ts";
import type { Presentation } from "../output/presentation.ts";
import { runSummary } from "../output/summary.ts";
import type { Fit } from "../steps/fit.ts";
import type { StepResults } from "../steps/follow-up.ts";
import { counted } from "../text.ts";
import type { CellEmbedding, EmbedResult } from "./embed.ts";

const CLUSTER_COLUMN = `${MADE_COLUMN}cluster`;

const colouredFigures = (embedding: CellEmbedding, ids: string[]): Figure[] =>
  embedding.colourings.map((colouring, index) =>
    embeddingFigure(`cells-colour-${index + 1}`, embedding, ids, colouring),
  );

export function presentEmbedding(embedding: StepResults["embedding"], fit: Fit): Presentation {
  const { name, x, y, genes, explained, options } = embedding;
  const { ids, pseudotime } = fit.cells;
  const onSelected = genes > 0 && options.embedOn === "selected";
  return {
    title: "Embedding",
    findings: [],
    notes: onSelected ? ["These genes were selected with the labels, so labels would separate even by chance."] : [],
    figures: [
      ...timeEmbeddingFigures("cells", embedding, cellsByLevel(fit), pseudotime),
      ...colouredFigures(embedding, ids),
    ],
    tables: { "embedding.csv": () => ({ cell: ids, x, y }) },
    summary: { options, name, genes, explained },
  };
}

export const clusterNames = ({ cells }: EmbedResult): string[] =>
  Array.from(tally(cells.clusters), (_, cluster) => `c${cluster + 1}`);

interface ClusterFigureOptions {
  /** They stand at the middle of each cluster. */
  captions?: string[];
  colouring?: Colouring;
  height?: number;
}

export function clusterFigure(
  result: EmbedResult,
  { captions = clusterNames(result), colouring, height }: ClusterFigureOptions = {},
): Figure {
  const { embedding, cells } = result;
  const [xs, ys] = [embedding.x, embedding.y].map((values) => groupValues(cells.clusters, values));
  const centres = captions.map((_, cluster) => [xs, ys].map((values) => median(values.get(cluster) ?? []) ?? 0));
  const over = (plot: Panel) =>
    centres.map(([across, up], cluster) => {
      const [x, y] = [pixels(plot.x(across)), pixels(plot.y(up))];
      const half = 4 * captions[cluster].length + 4;
      if (x < plot.left || x > plot.left + plot.width || y < plot.top || y > plot.top + plot.height) return null;
      return (
        <g data-cluster={cluster}>
          <rect x={x - half} y={y - 10} width={2 * half} height={20} rx={10} fill="#fff" fill-opacity={0.85} />
          <text x={x} y={y + 4} text-anchor="middle" font-weight="bold" fill="#1c2430">
            {captions[cluster]}
          </text>
        </g>
      );
    });
  const byCluster = { title: "cluster", names: clusterNames(result), levels: cells.clusters, unordered: true };
  return embeddingFigure("clusters", embedding, cells.ids, colouring ?? byCluster, { over, height });
}

export function presentEmbed(result: EmbedResult): Presentation {
  const { embedding, cells } = result;
  const names = clusterNames(result);
  return {
    title: "Cell clusters",
    findings: [
      {
        tone: "neutral",
        headline: `${counted(cells.ids.length, "cell")} in ${counted(names.length, "cluster")}.`,
        detail:
          "Put some of them in order to use them as labels. Such labels come from the expression, so the order check will not apply.",
      },
    ],
    notes: [...result.notes, funnelNote(result)],
    figures: [clusterFigure(result), ...colouredFigures(embedding, cells.ids)],
    tables: {
      "clusters.csv": () => ({
        cell: cells.ids,
        [CLUSTER_COLUMN]: Array.from(cells.clusters, (cluster) => names[cluster]),
        x: embedding.x,
        y: embedding.y,
      }),
    },
    summary: { ...runSummary(result), clusters: names.length },
  };
}
