import { range } from "d3-array";
import { indicesWhere, pick } from "../arrays.ts";
import type { Figure } from "../figures/figure.tsx";
import { band, line } from "../figures/marks.tsx";
import { categoryColour } from "../figures/palette.ts";
import { grid, panel } from "../figures/panel.tsx";
import { quantilesOf } from "../model/save.ts";
import type { Presentation } from "../output/presentation.ts";
import { counted, grouped, signed } from "../text.ts";
import { heatmapFigure } from "./heatmap.tsx";
import { type GeneProgrammes, MOST_CLUSTERED_GENES, programmeSizes } from "./programmes.ts";

const HEADING_HEIGHT = 18;

function meanCurvesFigure(programmes: GeneProgrammes): Figure {
  const { grid: times, curves, meanCurves, correlations, programmeOfGene } = programmes;
  const points = times.length;
  const sizes = programmeSizes(programmes);
  return {
    id: "programme-curves",
    title: "Mean curve of each programme",
    howToRead:
      "The line is the mean of the scaled curves, and the band holds the middle half. r is its correlation with pseudotime.",
    table: () => ({
      programme: Array.from(meanCurves, (_, place) => Math.floor(place / points) + 1),
      pseudotime: Array.from(meanCurves, (_, place) => times[place % points]),
      scaled_expression: meanCurves,
    }),
    draw(width) {
      const { boxes, bottom } = grid(sizes.length, width, 200, 174);
      const panels = boxes.map((box, programme) => {
        const genes = [...indicesWhere(programmeOfGene.length, (gene) => programmeOfGene[gene] === programme)];
        const spread = range(points).map((point) => quantilesOf(genes.map((gene) => curves[gene * points + point])));
        const [lower, upper] = [1, 3].map((at) => spread.map((own) => Math.min(Math.max(own[at], -3.5), 3.5)));
        const plot = panel(
          { ...box, top: box.top + HEADING_HEIGHT, height: box.height - HEADING_HEIGHT - 4 },
          { domain: [times[0], times[points - 1]], label: "Pseudotime" },
          { domain: [-3.5, 3.5], label: "Scaled" },
        );
        const colour = categoryColour(programme);
        return [
          plot.axes,
          <text x={plot.left} y={box.top + 15}>
            <tspan font-weight="bold">{programme + 1}</tspan> · {counted(sizes[programme], "gene")}, r ={" "}
            {signed(correlations[programme])}
          </text>,
          band(plot, times, lower, upper, colour),
          line(plot, times, meanCurves.subarray(programme * points, (programme + 1) * points), colour),
        ];
      });
      return { height: bottom, content: <g>{panels}</g> };
    },
  };
}

export function presentProgrammes(programmes: GeneProgrammes): Presentation {
  const { ids, symbols, programmeOfGene, correlations, leftOut, options } = programmes;
  const sizes = programmeSizes(programmes);
  const limit = ids.length === MOST_CLUSTERED_GENES ? `, or not among the ${grouped(ids.length)} that change most` : "";
  return {
    title: "Gene programmes",
    findings: [
      {
        tone: "neutral",
        headline: `${counted(ids.length, "gene")} form ${counted(sizes.length, "programme")}.`,
        detail: `They run from the one that falls most with pseudotime to the one that rises most, and hold ${sizes.map(grouped).join(", ")} genes.`,
      },
    ],
    notes: leftOut > 0 ? [`${counted(leftOut, "gene")} left out: flat${limit}.`] : [],
    figures: [heatmapFigure(programmes), meanCurvesFigure(programmes)],
    tables: {
      "programmes.csv": () => ({
        gene: ids,
        symbol: symbols,
        programme: Array.from(programmeOfGene, (programme) => programme + 1),
        programme_correlation: pick(correlations, programmeOfGene),
      }),
    },
    summary: { options, genes: sizes, correlations: [...correlations] },
  };
}
