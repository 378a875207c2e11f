import type { Histogram } from "../input/quality.ts";
import { counted, significant } from "../text.ts";
import type { Figure } from "./figure.tsx";
import { rule } from "./marks.tsx";
import { FALLING_COLOUR, UNLABELLED_COLOUR } from "./palette.ts";
import { grid, panel, pixels } from "./panel.tsx";

export interface QualityMeasure extends Histogram {
  label: string;
  log: boolean;
  least?: number;
  most?: number;
}

export function qualityFigure(measures: QualityMeasure[]): Figure {
  const bins = measures.flatMap(({ label, edges, cells }) =>
    cells.map((count, bin) => ({ label, from: edges[bin], to: edges[bin + 1], count })),
  );
  return {
    id: "cell-quality",
    title: "Cell quality",
    howToRead:
      "A hump at few counts or genes is empty droplets, and a high mitochondrial share marks dying cells. Grey bars are filtered out.",
    wide: true,
    table: () => ({
      measure: bins.map(({ label }) => label),
      from: bins.map(({ from }) => from),
      to: bins.map(({ to }) => to),
      cells: bins.map(({ count }) => count),
    }),
    draw(width) {
      const { boxes, bottom } = grid(measures.length, width, 240, 200);
      const panels = measures.map(({ label, log, edges, cells, least = -Infinity, most = Infinity }, index) => {
        const at = edges.map((edge) => (log ? edge + 1 : edge));
        const domain: [number, number] = [at[0], at[cells.length]];
        const plot = panel(
          boxes[index],
          { domain, log, label },
          { domain: [0, 1.05 * Math.max(...cells)], label: "Cells" },
        );
        const bars = cells.map((count, bin) => (
          <path
            d={`M${pixels(plot.x(at[bin]))} ${pixels(plot.y(0))}V${pixels(plot.y(count))}H${pixels(plot.x(at[bin + 1]) - 0.5)}V${pixels(plot.y(0))}Z`}
            fill={edges[bin + 1] <= least || edges[bin] > most ? UNLABELLED_COLOUR : FALLING_COLOUR}
            data-tip={`${significant(edges[bin])} to ${significant(edges[bin + 1])}: ${counted(count, "cell")}`}
          />
        ));
        const cuts = [least, most]
          .filter((cut) => cut > domain[0] && cut < domain[1])
          .map((cut) => rule(plot, log ? cut + 1 : cut, `Filter at ${cut}`));
        return [plot.axes, bars, cuts];
      });
      return { height: bottom, content: <g>{panels}</g> };
    },
  };
}
