import type { VNode } from "preact";
import type { DotOptions } from "./dots.tsx";
import { categoryColour, levelColour } from "./palette.ts";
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

/** Swatches that wrap to `width`, and the height that they take. */
export function legend(
  title: string,
  entries: { name: string; colour: string; hollow?: boolean }[],
  width: number,
): { mark: VNode; height: number } {
  const rowHeight = 18;
  let [left, top] = [textWidth(shorten(title)) + 14, 12];
  const swatches = entries.map(({ name, colour, hollow }) => {
    const needed = textWidth(shorten(name)) + 26;
    if (left + needed > width) [left, top] = [0, top + rowHeight];
    left += needed;
    return (
      <g transform={`translate(${pixels(left - needed)} ${top})`}>
        <circle cx={5} cy={-4} r={4.5} fill={hollow ? "none" : colour} stroke={colour} />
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
  /** Set for categories that have no order, and so no colours of time. */
  unordered?: boolean;
}

const colourOfLevel = ({ names, unordered }: CellsByLevel, level: number): string =>
  unordered ? categoryColour(level) : levelColour(level, names.length);

export const levelName = ({ names }: CellsByLevel, level: number): string => names[level] ?? "unlabelled";

/** The levels in order, and then that of unlabelled cells if there are any. */
export const shownLevels = ({ names, levels }: CellsByLevel): number[] => [
  ...names.keys(),
  ...(levels.includes(-1) ? [-1] : []),
];

export function levelLegend(cells: CellsByLevel, width: number): ReturnType<typeof legend> {
  const entries = shownLevels(cells).map((level) => ({
    name: levelName(cells, level),
    colour: colourOfLevel(cells, level),
  }));
  return legend(cells.title, entries, width);
}

/** Colours dots by label, and has their tooltips name the cell before saying `more`. */
export function byLevel(cells: CellsByLevel, more: (cell: number) => string): DotOptions {
  const colours = Array.from({ length: cells.names.length + 1 }, (_, place) => colourOfLevel(cells, place - 1));
  return {
    colourOf: (cell) => colours[cells.levels[cell] + 1],
    describe: (cell) => `${cells.ids[cell]}\n${cells.title}: ${levelName(cells, cells.levels[cell])}\n${more(cell)}`,
  };
}

/** A box over the middle half of five quantiles, with whiskers and a median, lying along `row`. */
export function quantileBox(
  plot: Panel,
  quantiles: number[],
  row: number,
  colour: string,
  tip: string,
  hollow = false,
): VNode {
  const [least, lower, middle, upper, most] = quantiles.map((value) => pixels(plot.x(value)));
  const y = pixels(plot.y(row));
  const half = Math.min(Math.abs(plot.y(0.15) - plot.y(0)), 7);
  return (
    <g stroke={colour} stroke-width={1.5} data-tip={tip}>
      <path d={`M${least} ${y}H${lower}M${upper} ${y}H${most}`} />
      <rect
        x={lower}
        y={pixels(y - half)}
        width={pixels(upper - lower)}
        height={pixels(2 * half)}
        fill={colour}
        fill-opacity={hollow ? 0 : 0.75}
      />
      <path d={`M${middle} ${pixels(y - half)}v${pixels(2 * half)}`} stroke="currentColor" />
    </g>
  );
}

/** A strip of `colours` from `low` to `high`, and the height that it takes. */
export function colourBar(title: string, colours: string[], low: string, high: string): ReturnType<typeof legend> {
  const start = textWidth(shorten(title)) + 14 + textWidth(low) + 6;
  const step = Math.round(120 / colours.length);
  const mark = (
    <g>
      <text y={12} fill-opacity={0.75}>
        {shorten(title)}
      </text>
      <text x={pixels(start - 6)} y={12} text-anchor="end">
        {low}
      </text>
      {colours.map((colour, shade) => (
        <rect x={Math.round(start) + shade * step} y={3} width={step} height={10} fill={colour} />
      ))}
      <text x={pixels(start + colours.length * step + 6)} y={12}>
        {high}
      </text>
    </g>
  );
  return { mark, height: 22 };
}
