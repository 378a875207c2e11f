import { significant } from "../text.ts";
import type { Drawing } from "./figure.tsx";
import { byLevel, type CellsByLevel, dots, levelLegend } from "./marks.tsx";
import { paddedRange, panel } from "./panel.tsx";

export interface Measure {
  label: string;
  values: Float32Array;
}

/** One measure of the cells against another, coloured by label. */
export function drawScatter(cells: CellsByLevel, x: Measure, y: Measure, width: number, height = 345): Drawing {
  const key = levelLegend(cells, width);
  const [xAxis, yAxis] = [x, y].map(({ label, values }) => ({ domain: paddedRange(values), label }));
  const plot = panel({ left: 0, top: key.height, width, height: height - 22 }, xAxis, yAxis);
  const describe = (cell: number): string =>
    [x, y].map(({ label, values }) => `${label}: ${significant(values[cell])}`).join("\n");
  const { mark, layer } = dots(plot, x.values, y.values, byLevel(cells, describe));
  return { height: height - 22 + key.height, dots: [layer], content: <g>{[key.mark, plot.axes, mark]}</g> };
}
