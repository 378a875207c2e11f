import { mean, range } from "d3-array";
import { interpolateRdBu } from "d3-scale-chromatic";
import type { ComponentChildren } from "preact";
import type { Figure } from "../figures/figure.tsx";
import { colourBar } from "../figures/marks.tsx";
import { categoryColour } from "../figures/palette.ts";
import { type Panel, panel, pixels } from "../figures/panel.tsx";
import { counted } from "../text.ts";
import { type GeneProgrammes, programmeSizes } from "./programmes.ts";

const LIMIT = 2.5;
const SHADES = range(21).map((shade) => interpolateRdBu(0.95 - (0.9 * shade) / 20));
const MOST_ROWS = 200;
const MOST_NAMED = 60;

const shadeOf = (value: number): number =>
  Math.round(((Math.min(Math.max(value, -LIMIT), LIMIT) + LIMIT) / (2 * LIMIT)) * (SHADES.length - 1));

/** Runs of genes that share a line of the picture. None spans two programmes. */
function linesOf(sizes: number[], genes: number): number[][] {
  const step = Math.ceil(genes / MOST_ROWS);
  let end = 0;
  return sizes.flatMap((size) => {
    end += size;
    return range(end - size, end, step).map((first) => range(first, Math.min(first + step, end)));
  });
}

function tiles(plot: Panel, { grid, curves }: GeneProgrammes, lines: number[][]): ComponentChildren {
  const paths = SHADES.map(() => "");
  const edge = (point: number): number => pixels(plot.left + (plot.width * point) / grid.length);
  for (const genes of lines) {
    const shades = range(grid.length).map((point) =>
      shadeOf(mean(genes, (gene) => curves[gene * grid.length + point]) ?? 0),
    );
    const [top, bottom] = [genes[0], genes[0] + genes.length].map((row) => pixels(plot.y(row)));
    for (let start = 0, end = 1; end <= grid.length; end++) {
      if (shades[end] === shades[start]) continue;
      paths[shades[start]] += `M${edge(start)} ${top}H${edge(end)}V${bottom}H${edge(start)}Z`;
      start = end;
    }
  }
  return <g shape-rendering="crispEdges">{paths.map((d, shade) => d && <path d={d} fill={SHADES[shade]} />)}</g>;
}

export function heatmapFigure(programmes: GeneProgrammes): Figure {
  const { ids, symbols = ids, grid, curves, programmeOfGene } = programmes;
  const sizes = programmeSizes(programmes);
  const starts = sizes.map((_, programme) => programmeOfGene.indexOf(programme));
  const lines = linesOf(sizes, ids.length);
  const few = ids.length <= MOST_NAMED;
  return {
    id: "heatmap",
    title: "Gene programmes over pseudotime",
    howToRead: `Each row is a gene's fitted curve, scaled to mean 0 and SD 1${lines.length < ids.length ? `; up to ${lines[0].length} like genes share a row` : ""}. Scaling makes a faint trend as vivid as a strong one.`,
    table: () => ({
      gene: ids,
      programme: Array.from(programmeOfGene, (programme) => programme + 1),
      ...Object.fromEntries(
        Array.from(grid, (time, point) => [
          `at_${time.toPrecision(5)}`,
          ids.map((_, gene) => curves[gene * grid.length + point]),
        ]),
      ),
    }),
    draw(width) {
      const key = colourBar("Scaled expression", SHADES, `−${LIMIT}`, `${LIMIT}`);
      const height = few ? Math.max(13 * ids.length + 50, 300) : 500;
      const plot = panel(
        { left: 0, top: key.height, width: width - 32, height },
        { domain: [grid[0], grid[grid.length - 1]], label: "Pseudotime" },
        {
          domain: [ids.length, 0],
          label: few ? undefined : counted(ids.length, "gene"),
          named: few ? symbols.map((text, gene) => ({ value: gene + 0.5, text })) : [],
        },
      );
      const right = plot.left + plot.width;
      const span = (first: number, count: number) => ({
        y: pixels(plot.y(first)),
        height: pixels(plot.y(count) - plot.y(0)),
      });
      const bars = sizes.map((size, programme) => (
        <g data-tip={`Programme ${programme + 1}: ${counted(size, "gene")}`}>
          {programme > 0 && (
            <path d={`M${plot.left} ${pixels(plot.y(starts[programme]))}H${right}`} stroke="currentColor" />
          )}
          <rect x={right + 4} width={10} {...span(starts[programme], size)} fill={categoryColour(programme)} />
          <text x={right + 19} y={pixels(plot.y(starts[programme] + size / 2) + 4)} font-weight="bold">
            {programme + 1}
          </text>
        </g>
      ));
      const targets = lines.map((genes) => (
        <rect
          width={right}
          {...span(genes[0], genes.length)}
          fill-opacity={0}
          data-gene={ids[genes[0]]}
          data-tip={`Programme ${programmeOfGene[genes[0]] + 1}\n${genes.map((gene) => symbols[gene]).join(", ")}`}
        />
      ));
      return {
        height: height + key.height,
        content: <g>{[key.mark, plot.axes, tiles(plot, programmes, lines), bars, targets]}</g>,
      };
    },
  };
}
