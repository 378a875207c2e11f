import type { ComponentChildren } from "preact";
import type { GeneProfile } from "../pipeline/gene-profile.ts";
import { signed, significant } from "../text.ts";
import { type DotLayer, dots } from "./dots.tsx";
import type { Figure } from "./figure.tsx";
import { band, byLevel, type CellsByLevel, levelLegend, line } from "./marks.tsx";
import { type Box, grid, paddedRange, panel, shorten } from "./panel.tsx";

const HEADING_HEIGHT = 20;

function drawProfile(
  box: Box,
  profile: GeneProfile,
  cells: CellsByLevel,
  pseudotime: Float32Array,
): { layer: DotLayer; mark: ComponentChildren } {
  const { name, values, curve, kendallTau } = profile;
  const [low, high] = paddedRange(values);
  const within = (heights: Float32Array): Float32Array => heights.map((value) => Math.min(Math.max(value, low), high));
  const inner = { ...box, top: box.top + HEADING_HEIGHT, height: box.height - HEADING_HEIGHT - 6 };
  const plot = panel(
    inner,
    { domain: paddedRange(pseudotime), label: "Pseudotime" },
    { domain: [low, high], label: "Expression" },
  );
  const scatter = dots(
    plot,
    pseudotime,
    values,
    byLevel(cells, (cell) => `Pseudotime: ${significant(pseudotime[cell])}\n${name}: ${significant(values[cell])}`),
  );
  const heading = (
    <g>
      <text x={plot.left} y={box.top + 16} font-weight="bold" data-gene={profile.id}>
        {shorten(name, Math.floor((plot.width - 70) / 7.5))}
      </text>
      <text
        x={plot.left + plot.width}
        y={box.top + 16}
        text-anchor="end"
        fill-opacity={0.75}
        data-tip="Kendall τ between this gene and the labels"
      >
        τ = {signed(kendallTau)}
      </text>
    </g>
  );
  const interval = curve.lower && curve.upper && band(plot, curve.pseudotime, within(curve.lower), within(curve.upper));
  return {
    layer: scatter.layer,
    mark: [plot.axes, heading, scatter.mark, interval, line(plot, curve.pseudotime, within(curve.values))],
  };
}

export function profilesFigure(
  id: string,
  title: string,
  profiles: GeneProfile[],
  cells: CellsByLevel,
  pseudotime: Float32Array,
): Figure {
  const banded = profiles.some(({ curve }) => curve.lower);
  return {
    id,
    title,
    howToRead: `Each dot is a cell's normalised, unsmoothed value, and the line is the trend${banded ? " with its 90% band" : ""}. τ is Kendall's correlation with the labels.`,
    wide: profiles.length > 1,
    table: () => ({
      cell: profiles.flatMap(() => cells.ids),
      gene: profiles.flatMap(({ id }) => cells.ids.map(() => id)),
      pseudotime: profiles.flatMap(() => [...pseudotime]),
      expression: profiles.flatMap(({ values }) => [...values]),
    }),
    draw(width) {
      const key = levelLegend(cells, width);
      const { boxes, bottom } = grid(
        profiles.length,
        width,
        Math.max(240, width / 3.5),
        profiles.length > 1 ? 210 : 280,
        key.height,
      );
      const panels = profiles.map((profile, index) => drawProfile(boxes[index], profile, cells, pseudotime));
      return {
        height: bottom,
        dots: panels.map(({ layer }) => layer),
        content: <g>{[key.mark, panels.map(({ mark }) => mark)]}</g>,
      };
    },
  };
}
