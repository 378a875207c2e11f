import { range } from "d3-array";
import type { Embedding } from "../input/grid.ts";
import { significant } from "../text.ts";
import type { Figure } from "./figure.tsx";
import { byLevel, type CellsByLevel, dots, legend } from "./marks.tsx";
import { timeColour, UNLABELLED_COLOUR } from "./palette.ts";
import { paddedRange, panel } from "./panel.tsx";
import { drawScatter } from "./scatter.tsx";

const SHADES = 24;
const HEIGHT = 345;

/** An embedding from the file, coloured by label and by pseudotime. */
export function embeddingFigures({ name, x, y }: Embedding, cells: CellsByLevel, pseudotime: Float32Array): Figure[] {
  const [xAxis, yAxis] = [x, y].map((values, axis) => ({
    values,
    label: `${name} ${axis + 1}`,
    domain: paddedRange(values),
  }));
  const [first, last] = paddedRange(pseudotime, 0);
  const shades = range(SHADES + 1).map((shade) => timeColour(shade / SHADES));
  const table: Figure["table"] = () => ({
    cell: cells.ids,
    x,
    y,
    label: Array.from(cells.levels, (level) => cells.names[level]),
    pseudotime,
  });
  const drawTimes: Figure["draw"] = (width) => {
    const stops = [0, 0.25, 0.5, 0.75, 1].map((share) => ({
      name: significant(first + share * (last - first), 2),
      colour: timeColour(share),
    }));
    const key = legend("Pseudotime", stops, width);
    const plot = panel({ left: 0, top: key.height, width, height: HEIGHT - key.height }, xAxis, yAxis);
    const { describe } = byLevel(cells, (cell) => `Pseudotime: ${significant(pseudotime[cell])}`);
    const { mark, layer } = dots(plot, x, y, {
      describe,
      colourOf: (cell) =>
        shades[Math.round(((pseudotime[cell] - first) / (last - first)) * SHADES)] ?? UNLABELLED_COLOUR,
    });
    return { height: HEIGHT, dots: [layer], content: <g>{[key.mark, plot.axes, mark]}</g> };
  };
  return [
    {
      id: "embedding-labels",
      title: "Stored embedding by label",
      howToRead: "The embedding that came with the file. Each dot is a cell.",
      table,
      draw: (width) => drawScatter(cells, xAxis, yAxis, width),
    },
    {
      id: "embedding-pseudotime",
      title: "Stored embedding by pseudotime",
      howToRead: "The same cells. A smooth change of colour means that the embedding shows time too.",
      table,
      draw: drawTimes,
    },
  ];
}
