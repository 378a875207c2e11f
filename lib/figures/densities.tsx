import { deviation, median, range } from "d3-array";
import { groupValues } from "../arrays.ts";
import { counted, significant } from "../text.ts";
import { dots } from "./dots.tsx";
import type { Figure } from "./figure.tsx";
import { bandPath, byLevel, type CellsByLevel, levelName, rule, shownLevels } from "./marks.tsx";
import { levelColour } from "./palette.ts";
import { paddedRange, panel } from "./panel.tsx";

const POINTS = 160;

/** A kernel density at `POINTS` even steps across the domain, scaled to a peak of 1. */
function density(values: number[], [from, to]: [number, number]): number[] {
  const step = (to - from) / (POINTS - 1);
  const counts = new Float64Array(POINTS);
  for (const value of values) counts[Math.round((value - from) / step)]++;
  const width = Math.max((0.9 * (deviation(values) ?? 0) * values.length ** -0.2) / step, 1);
  const kernel = range(POINTS).map((distance) => Math.exp(-0.5 * (distance / width) ** 2));
  const heights = range(POINTS).map((at) =>
    counts.reduce((sum, count, bin) => sum + count * kernel[Math.abs(at - bin)], 0),
  );
  const peak = Math.max(...heights) || 1;
  return heights.map((height) => height / peak);
}

/** One ridge for each label, over pseudotime, with the thresholds between labels if the model has any. */
export function densityFigure(cells: CellsByLevel, pseudotime: Float32Array, thresholds: number[] = []): Figure {
  const levels = shownLevels(cells);
  const rowOf = (level: number): number => (level < 0 ? 0 : levels.length - 1 - level);
  return {
    id: "densities",
    title: "Labels over pseudotime",
    howToRead: `Each ridge is one label's cells; they should step from left to right.${thresholds.length > 0 ? " Dashed lines are the thresholds between labels." : ""}`,
    table: () => ({ cell: cells.ids, label: Array.from(cells.levels, (level) => cells.names[level]), pseudotime }),
    draw(width) {
      const height = Math.max(320, 16 * levels.length + 50);
      const domain = paddedRange(pseudotime, 0.06);
      const named = levels.map((level) => ({ value: rowOf(level) + 0.2, text: levelName(cells, level) }));
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain, label: "Pseudotime" },
        { domain: [-0.25, levels.length - 0.2], label: cells.title, named },
      );
      const grid = range(POINTS).map((point) => domain[0] + ((domain[1] - domain[0]) * point) / (POINTS - 1));
      const rugRows = Float32Array.from(cells.levels, (level) => rowOf(level) - 0.09);
      const rug = dots(plot, pseudotime, rugRows, {
        ...byLevel(cells, (cell) => `Pseudotime: ${significant(pseudotime[cell])}`),
        radius: 1.2,
      });
      const valuesOfLevels = groupValues(cells.levels, pseudotime);
      const ridges = levels.map((level) => {
        const values = valuesOfLevels.get(level) ?? [];
        const heights = density(values, domain).map((share) => rowOf(level) + 0.76 * share);
        const tip = `${levelName(cells, level)}: ${counted(values.length, "cell")}\nMedian pseudotime: ${significant(median(values) ?? 0)}`;
        const colour = levelColour(level, cells.names.length);
        return (
          <path
            d={bandPath(
              plot,
              grid,
              grid.map(() => rowOf(level)),
              heights,
            )}
            fill={colour}
            fill-opacity={0.75}
            stroke={colour}
            stroke-width={0.6}
            data-tip={tip}
          />
        );
      });
      const cuts = thresholds.map(
        (at, level) =>
          at > domain[0] &&
          at < domain[1] &&
          rule(plot, at, `Between ${cells.names[level]} and ${cells.names[level + 1]}: ${significant(at)}`),
      );
      return { height, dots: [rug.layer], brushed: true, content: <g>{[plot.axes, ridges, rug.mark, cuts]}</g> };
    },
  };
}
