import { quantile, range } from "d3-array";
import { dots } from "../figures/dots.tsx";
import type { Figure } from "../figures/figure.tsx";
import { drawGeneBars } from "../figures/gene-bars.tsx";
import { band, bandPath, byLevel, type CellsByLevel, levelName, line, rule, shownLevels } from "../figures/marks.tsx";
import { FALLING_COLOUR, levelColour, RISING_COLOUR } from "../figures/palette.ts";
import { paddedRange, panel, pixels } from "../figures/panel.tsx";
import { scatterOf } from "../figures/scatter.tsx";
import { counted, significant } from "../text.ts";
import type { GpResult, Sampling } from "./fit.ts";
import { HIGHEST_GOOD_R_HAT } from "./inference.ts";
import { Z_90 } from "./profiles.ts";
import { type TimeAxis, toShownTime } from "./time-axis.ts";

const MOST_INTERVALS = 800;

export interface Places {
  axis: TimeAxis;
  /** σ_τ, on the model's time scale. */
  timeDeviation: number;
  unit?: string;
  pseudotime: Float32Array;
  lower?: Float32Array;
  upper?: Float32Array;
  /** Above the limit where chains disagree about the cell. */
  rHat?: Float32Array;
}

const timeLabel = (unit?: string): string => (unit ? `Pseudotime (${unit})` : "Pseudotime");

/** The central 90% of a label's prior, in the user's unit. */
export const priorRange = (axis: TimeAxis, deviation: number, level: number): number[] =>
  [-Z_90, Z_90].map((z) => toShownTime(axis)(axis.captureTimes[level] + z * deviation));

/** Each cell's height: its label's row, and within the row its rank by pseudotime. */
function heightsOf({ levels }: CellsByLevel, pseudotime: Float32Array, rowOf: (level: number) => number): Float32Array {
  const heights = new Float32Array(levels.length);
  const members = new Map<number, number[]>();
  for (const [cell, level] of levels.entries()) {
    if (!Number.isNaN(pseudotime[cell])) (members.get(level) ?? members.set(level, []).get(level))?.push(cell);
  }
  for (const [level, cells] of members) {
    cells.sort((a, b) => pseudotime[a] - pseudotime[b]);
    for (const [rank, cell] of cells.entries())
      heights[cell] = rowOf(level) + 0.4 - (0.8 * (rank + 0.5)) / cells.length;
  }
  return heights;
}

export function captureFigure(
  cells: CellsByLevel,
  { axis, timeDeviation, unit, pseudotime, lower, upper, rHat }: Places,
): Figure {
  const levels = shownLevels(cells);
  const rowOf = (level: number): number => (level < 0 ? 0 : levels.length - 1 - level);
  const priors = cells.names.map((_, level) => priorRange(axis, timeDeviation, level));
  const doubted = (cell: number): boolean => rHat !== undefined && rHat[cell] > HIGHEST_GOOD_R_HAT;
  return {
    id: "pseudotime",
    title: "Pseudotime against capture time",
    howToRead: `Dots are cells${lower ? ", with their 90% intervals" : ""}. A shaded box is the middle 90% of a label's prior, and its dashed line the capture time.${rHat?.some((_, cell) => doubted(cell)) ? " Chains disagree about the orange cells." : ""}`,
    wide: true,
    table: () => ({
      cell: cells.ids,
      label: Array.from(cells.levels, (level) => cells.names[level]),
      pseudotime,
      lower,
      upper,
    }),
    draw(width) {
      const height = Math.max(380, 20 * levels.length + 50);
      const domain = paddedRange(
        [...priors.flat(), ...[lower ?? pseudotime, upper ?? pseudotime].flatMap((values) => paddedRange(values, 0))],
        lower ? 0.01 : 0.05,
      );
      const named = levels.map((level) => ({ value: rowOf(level), text: levelName(cells, level) }));
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain, label: timeLabel(unit) },
        { domain: [-0.55, levels.length - 0.5], label: cells.title, named },
      );
      const heights = heightsOf(cells, pseudotime, rowOf);
      const boxes = priors.map((ends, level) => {
        const [bottom, top] = [rowOf(level) - 0.45, rowOf(level) + 0.45];
        return (
          <g>
            <path d={bandPath(plot, ends, [bottom, bottom], [top, top])} fill-opacity={0.06} />
            <path
              d={`M${pixels(plot.x(axis.shownTimes[level]))} ${pixels(plot.y(bottom))}V${pixels(plot.y(top))}`}
              stroke="currentColor"
              stroke-opacity={0.5}
              stroke-dasharray="3 3"
            />
          </g>
        );
      });
      const sampled = range(0, heights.length, Math.ceil(heights.length / MOST_INTERVALS));
      const intervals =
        lower &&
        upper &&
        levels.map((level) => {
          const own = sampled.filter((cell) => cells.levels[cell] === level);
          const d = own
            .map(
              (cell) =>
                `M${pixels(plot.x(lower[cell]))} ${pixels(plot.y(heights[cell]))}H${pixels(plot.x(upper[cell]))}`,
            )
            .join("");
          return (
            <path
              d={d}
              stroke={levelColour(level, cells.names.length)}
              stroke-opacity={0.4}
              stroke-width={sampled.length > 150 ? 0.6 : 1.4}
            />
          );
        });
      const { colourOf, describe } = byLevel(cells, (cell) =>
        [
          `Pseudotime: ${significant(pseudotime[cell])}`,
          lower && upper && `90%: ${significant(lower[cell])} to ${significant(upper[cell])}`,
          rHat && rHat[cell] > 0 && `R-hat: ${rHat[cell].toFixed(3)}`,
        ]
          .filter(Boolean)
          .join("\n"),
      );
      const radius = heights.length > 150 ? 1.7 : 3;
      const { mark, layer } = dots(plot, pseudotime, heights, {
        colourOf: (cell) => (doubted(cell) ? RISING_COLOUR : colourOf(cell)),
        describe,
        radius,
      });
      return { height, dots: [layer], brushed: true, content: <g>{[plot.axes, boxes, intervals, mark]}</g> };
    },
  };
}

export function cellPosteriorFigure({ cells, posterior, axis, levels, unit }: GpResult, cell: number): Figure {
  const { times, weights, modelOptions } = posterior;
  const own = Float32Array.from(
    weights.subarray(cell * times.length, (cell + 1) * times.length),
    (weight) => weight / 255,
  );
  const level = cells.levels[cell];
  const toModelTime = toShownTime({ captureTimes: axis.shownTimes, shownTimes: axis.captureTimes });
  const prior =
    level < 0
      ? undefined
      : times.map((time) =>
          Math.exp(-0.5 * ((toModelTime(time) - axis.captureTimes[level]) / modelOptions.timeDeviation) ** 2),
        );
  const matters = (weight: number, at: number): boolean => weight > 0 || (prior?.[at] ?? 1) > 0.002;
  const shown = (values: Float32Array): Float32Array =>
    values.slice(own.findIndex(matters), own.findLastIndex(matters) + 1);
  return {
    id: "cell",
    title: `Cell ${cells.ids[cell]}`,
    howToRead:
      "The filled curve is one cell's posterior, and the dashed lines its 90% interval. The thin line is its prior. Both are scaled to their peaks.",
    table: () => ({ pseudotime: times, posterior: own, prior }),
    draw(width) {
      const height = 345;
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain: paddedRange(shown(times), 0), label: timeLabel(unit) },
        { domain: [0, 1.05], label: "Relative probability" },
      );
      const colour = levelColour(level, levels.length);
      const ends = [cells.lower[cell], cells.upper[cell]].map((end) => rule(plot, end, significant(end)));
      const marks = [
        plot.axes,
        band(plot, shown(times), shown(own).fill(0), shown(own), colour),
        line(plot, shown(times), shown(own), colour),
        prior && line(plot, shown(times), shown(prior), "currentColor", 0.8),
        ends,
      ];
      return { height, content: <g>{marks}</g> };
    },
  };
}

export function signalFigure({ genes }: GpResult): Figure {
  return {
    id: "signal-to-noise",
    title: "Genes by signal to noise",
    howToRead:
      "The variance of a gene's smooth curve, over the variance of its noise. These genes say most about where a cell stands.",
    table: () => ({
      gene: genes.map(({ id }) => id),
      signal_to_noise: genes.map(({ signalToNoise }) => signalToNoise),
    }),
    draw: (width) =>
      drawGeneBars(
        genes.map((gene) => ({ ...gene, value: gene.signalToNoise })),
        "Signal to noise",
        width,
      ),
  };
}

const GROUP_NAMES = { times: "Cell times", signals: "Gene signals", noises: "Gene noises", sizes: "Cell sizes" };

export function convergenceFigure({ groups }: Sampling): Figure {
  const rows = Object.entries(groups)
    .map(([key, group]) => ({ name: GROUP_NAMES[key as keyof typeof groups], ...group }))
    .filter(({ rHat }) => rHat.length > 0);
  const all = rows.flatMap(({ name, rHat, effectiveSize }, row) =>
    Array.from(rHat, (value, index) => ({ name, row, rHat: value, size: effectiveSize[index] })),
  );
  return {
    id: "r-hat",
    title: "Do the chains agree?",
    howToRead: `R-hat of every parameter, with a box over each group's middle half. Past the dashed line at ${HIGHEST_GOOD_R_HAT}, chains disagree.`,
    table: () => ({
      group: all.map(({ name }) => name),
      rhat: all.map(({ rHat }) => rHat),
      ess: all.map(({ size }) => size),
    }),
    draw(width) {
      const height = 345;
      const values = all.map(({ rHat }) => rHat);
      const named = rows.map(({ name }, row) => ({ value: row, text: name }));
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain: paddedRange([...values, 1, HIGHEST_GOOD_R_HAT]), label: "R-hat" },
        { domain: [rows.length - 0.5, -0.5], label: "Parameters", named },
      );
      const boxes = rows.map(({ rHat }, row) =>
        band(
          plot,
          [0.25, 0.75].map((share) => quantile(rHat, share) ?? 1),
          [row - 0.33, row - 0.33],
          [row + 0.33, row + 0.33],
        ),
      );
      const { mark, layer } = dots(
        plot,
        values,
        all.map(({ row }, index) => row - 0.27 + 0.54 * ((index * 0.618) % 1)),
        {
          colourOf: (index) => (values[index] > HIGHEST_GOOD_R_HAT ? RISING_COLOUR : FALLING_COLOUR),
          describe: (index) =>
            `R-hat: ${values[index].toFixed(3)}\n${counted(Math.round(all[index].size), "effective draw")}`,
          radius: 2.5,
        },
      );
      return {
        height,
        content: <g>{[plot.axes, boxes, rule(plot, HIGHEST_GOOD_R_HAT, "Limit of agreement"), mark]}</g>,
        dots: [{ ...layer, ofCells: false }],
      };
    },
  };
}

export function ordersFigure(cells: CellsByLevel, ordinal: Float32Array, gp: Float32Array, kendallTau: number): Figure {
  return {
    id: "orders",
    title: "Ordinal against Gaussian-process order",
    howToRead: `Each dot is a cell, placed by both methods. Kendall τ between the two orders is ${kendallTau.toFixed(2)}.`,
    table: () => ({ cell: cells.ids, ordinal, gp }),
    ...scatterOf(cells, { label: "Ordinal pseudotime", values: ordinal }, { label: "GP pseudotime", values: gp }),
  };
}
