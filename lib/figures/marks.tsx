import type { VNode } from "preact";
import type { DotLayer } from "./figure.tsx";
import { levelColour } from "./palette.ts";
import { type Panel, pixels, shorten, textWidth } from "./panel.tsx";

type Values = ArrayLike<number>;

const polyline = ({ x, y }: Panel, xs: Values, ys: Values): string[] =>
  Array.from(xs, (value, index) => `${pixels(x(value))} ${pixels(y(ys[index]))}`);

export const line = (panel: Panel, xs: Values, ys: Values, colour = "currentColor", width = 2): VNode => (
  <path
    d={`M${polyline(panel, xs, ys).join("L")}`}
    fill="none"
    stroke={colour}
    stroke-width={width}
    stroke-linejoin="round"
  />
);

export const bandPath = (panel: Panel, xs: Values, lower: Values, upper: Values): string =>
  `M${[...polyline(panel, xs, lower), ...polyline(panel, xs, upper).reverse()].join("L")}Z`;

export const band = (panel: Panel, xs: Values, lower: Values, upper: Values, colour = "currentColor"): VNode => (
  <path d={bandPath(panel, xs, lower, upper)} fill={colour} fill-opacity={0.18} />
);

/** A dashed vertical line, with a wider unseen one to point at. */
export function rule({ x, top, height }: Panel, at: number, tip: string, dashes = "4 3"): VNode {
  const d = `M${pixels(x(at))} ${top}v${height}`;
  return (
    <g stroke="currentColor" data-tip={tip}>
      <path d={d} stroke-opacity={0.55} stroke-dasharray={dashes} />
      <path d={d} stroke-opacity={0} stroke-width={7} />
    </g>
  );
}

export interface DotOptions {
  colourOf(index: number): string;
  describe(index: number): string;
  radius?: number;
}

// Stepping by a prime visits the cells in a scrambled order, so no label wins a spot by coming first in the file.
const SCRAMBLE = 7_368_787;

/** A dot for each cell. Dots that would be hidden are left out, so a figure's size is bounded by its area. */
export function dots(
  panel: Panel,
  xs: Values,
  ys: Values,
  { colourOf, describe, radius }: DotOptions,
): { mark: VNode; layer: DotLayer } {
  const count = xs.length;
  const size = radius ?? Math.min(Math.max(Math.sqrt((panel.width * panel.height) / count) / 4.5, 1.1), 3.5);
  const [x0, xStep, y0, yStep] = [panel.x(0), panel.x(1) - panel.x(0), panel.y(0), panel.y(1) - panel.y(0)];
  const [x, y] = [new Float32Array(count), new Float32Array(count)];
  const spot = 1.3 * size;
  const columns = Math.ceil(panel.width / spot) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(panel.height / spot) + 1));
  const paths = new Map<string, string>();
  for (let step = 0, index = 0; step < count; step++, index = (index + SCRAMBLE) % count) {
    x[index] = x0 + xStep * xs[index];
    y[index] = y0 + yStep * ys[index];
    const place = Math.floor((y[index] - panel.top) / spot) * columns + Math.floor((x[index] - panel.left) / spot);
    if (taken[place] !== 0) continue;
    taken[place] = 1;
    const colour = colourOf(index);
    paths.set(colour, `${paths.get(colour) ?? ""}M${pixels(x[index])} ${pixels(y[index])}h.01`);
  }
  const mark = (
    <g stroke-width={pixels(2 * size)} stroke-linecap="round" stroke-opacity={0.8}>
      {[...paths].map(([colour, d]) => (
        <path d={d} stroke={colour} />
      ))}
    </g>
  );
  return { mark, layer: { x, y, describe, ofCells: true } };
}

/** Swatches that wrap to `width`, and the height that they take. */
export function legend(
  title: string,
  entries: { name: string; colour: string }[],
  width: number,
): { mark: VNode; height: number } {
  const rowHeight = 18;
  let [left, top] = [textWidth(shorten(title)) + 14, 12];
  const swatches = entries.map(({ name, colour }) => {
    const needed = textWidth(shorten(name)) + 26;
    if (left + needed > width) [left, top] = [0, top + rowHeight];
    left += needed;
    return (
      <g transform={`translate(${pixels(left - needed)} ${top})`}>
        <circle cx={5} cy={-4} r={5} fill={colour} />
        <text x={14}>{shorten(name)}</text>
      </g>
    );
  });
  const mark = (
    <g>
      <text y={12} fill-opacity={0.75}>
        {shorten(title)}
      </text>
      {swatches}
    </g>
  );
  return { mark, height: top + 10 };
}

/** Labelled cells, as figures need them. */
export interface CellsByLevel {
  /** What the labels are of, such as the name of their column. */
  title: string;
  names: string[];
  ids: string[];
  levels: Int32Array;
}

export const levelName = ({ names }: CellsByLevel, level: number): string => names[level] ?? "unlabelled";

/** The levels in order, and then that of unlabelled cells if there are any. */
export const shownLevels = ({ names, levels }: CellsByLevel): number[] => [
  ...names.keys(),
  ...(levels.includes(-1) ? [-1] : []),
];

export function levelLegend(cells: CellsByLevel, width: number): ReturnType<typeof legend> {
  const entries = shownLevels(cells).map((level) => ({
    name: levelName(cells, level),
    colour: levelColour(level, cells.names.length),
  }));
  return legend(cells.title, entries, width);
}

/** Colours dots by label, and has their tooltips name the cell before saying `more`. */
export function byLevel(cells: CellsByLevel, more: (cell: number) => string): DotOptions {
  const colours = Array.from({ length: cells.names.length + 1 }, (_, place) =>
    levelColour(place - 1, cells.names.length),
  );
  return {
    colourOf: (cell) => colours[cells.levels[cell] + 1],
    describe: (cell) => `${cells.ids[cell]}\n${cells.title}: ${levelName(cells, cells.levels[cell])}\n${more(cell)}`,
  };
}
