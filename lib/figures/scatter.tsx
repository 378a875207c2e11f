import { range } from "d3-array";
import type { ComponentChildren } from "preact";
import { significant, withMinus } from "../text.ts";
import { type DotOptions, dots } from "./dots.tsx";
import type { Figure, View } from "./figure.tsx";
import { byLevel, type CellsByLevel, colourBar, levelLegend } from "./marks.tsx";
import { timeColour, UNLABELLED_COLOUR } from "./palette.ts";
import { type AxisOptions, type Panel, paddedRange, panel } from "./panel.tsx";

export interface Measure {
  label: string;
  values: Float32Array;
}

/** Something that is known of each cell, to colour it by. */
export type Colouring = Omit<CellsByLevel, "ids"> | { title: string; values: Float32Array };

type Painter = DotOptions & { key(width: number): ReturnType<typeof levelLegend> };

const SHADES = range(24).map((shade) => timeColour(shade / 23));

function painterOf(cells: Colouring & { ids: string[] }, place: (cell: number) => string): Painter {
  if (!("values" in cells)) return { ...byLevel(cells, place), key: (width) => levelLegend(cells, width) };
  const { title, values, ids } = cells;
  const [low, high] = paddedRange(values, 0);
  const perShade = (SHADES.length - 1) / (high - low);
  return {
    colourOf: (cell) => SHADES[Math.round((values[cell] - low) * perShade)] ?? UNLABELLED_COLOUR,
    describe: (cell) => `${ids[cell]}\n${title}: ${significant(values[cell])}\n${place(cell)}`,
    key: () => colourBar(title, SHADES, withMinus(significant(low, 2)), withMinus(significant(high, 2))),
  };
}

function axisOf({ label, values }: Measure, [from, to] = [0, 1]): AxisOptions {
  const [low, high] = paddedRange(values);
  return { label, domain: [low + from * (high - low), low + to * (high - low)] };
}

export interface ScatterOptions {
  /** Of the plot, without its legend. */
  height?: number;
  over?(plot: Panel): ComponentChildren;
}

/** The drawing of one measure of the cells against another. */
export function scatterOf(
  cells: Colouring & { ids: string[] },
  x: Measure,
  y: Measure,
  { height = 323, over }: ScatterOptions = {},
): Pick<Figure, "draw" | "zooms"> {
  const place = (cell: number): string =>
    [x, y].map(({ label, values }) => `${label}: ${significant(values[cell])}`).join("\n");
  return {
    zooms: true,
    draw(width, view?: View) {
      const painter = painterOf(cells, place);
      const key = painter.key(width);
      const plot = panel({ left: 0, top: key.height, width, height }, axisOf(x, view?.x), axisOf(y, view?.y));
      const { mark, layer } = dots(plot, x.values, y.values, painter);
      const content = <g>{[key.mark, plot.axes, mark, over?.(plot)]}</g>;
      return { height: height + key.height, dots: [layer], content };
    },
  };
}
