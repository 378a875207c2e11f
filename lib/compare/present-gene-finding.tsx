import { mean } from "d3-array";
import type { Figure } from "../figures/figure.tsx";
import { band, legend, line } from "../figures/marks.tsx";
import { FALLING_COLOUR, RISING_COLOUR, UNLABELLED_COLOUR } from "../figures/palette.ts";
import { grid, panel } from "../figures/panel.tsx";
import type { Presentation } from "../output/presentation.ts";
import { runSummary } from "../output/summary.ts";
import type { Table } from "../output/table.ts";
import { counted, percent } from "../text.ts";
import type { GeneFindingResult } from "./gene-finding.ts";

const COLOURS = [RISING_COLOUR, FALLING_COLOUR, UNLABELLED_COLOUR];

function precisionTable({ scenarios, recalls }: GeneFindingResult): Table {
  const rows = scenarios.flatMap(({ curves, timeSeriesShare, otherShare }) =>
    curves.flatMap(({ name, mean, standardError }) =>
      recalls.map((recall, at) => ({
        time_series_share: timeSeriesShare,
        other_share: otherShare,
        method: name,
        recall,
        precision: mean[at],
        standard_error: standardError[at],
      })),
    ),
  );
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key as keyof typeof row])]));
}

function precisionFigure(result: GeneFindingResult): Figure {
  const { scenarios, recalls, options } = result;
  const other = options.cellTypes > 1 ? "batch" : "label";
  return {
    id: "precision-recall",
    title: "Finding the genes that follow time",
    howToRead: `Each panel is one mix of time-series and ${other} genes. Precision is the share of a method's top genes that really follow time, ± one standard error.`,
    wide: true,
    table: () => precisionTable(result),
    draw(width) {
      const key = legend(
        "Method",
        scenarios[0].curves.map(({ name }, method) => ({ name, colour: COLOURS[method] })),
        width,
      );
      const { boxes, bottom } = grid(scenarios.length, width, Math.max(180, width / 5.5), 185, key.height);
      const panels = scenarios.map(({ timeSeriesShare, otherShare, curves }, index) => {
        const box = boxes[index];
        const plot = panel(
          { ...box, top: box.top + 20, height: box.height - 26 },
          { domain: [0, 0.105], label: "Recall" },
          { domain: [0, 1.02], label: "Precision" },
        );
        const heading = (
          <text x={box.left + box.width - 10} y={box.top + 16} text-anchor="end" font-weight="bold">
            {percent(timeSeriesShare)} time, {percent(otherShare)} {other}
          </text>
        );
        const marks = curves.map(({ name, mean: precisions, standardError }, method) => {
          const [lower, upper] = [-1, 1].map((side) => precisions.map((value, at) => value + side * standardError[at]));
          return (
            <g data-tip={`${name}: mean precision ${percent(mean(precisions) ?? 0)}`}>
              {[band(plot, recalls, lower, upper, COLOURS[method]), line(plot, recalls, precisions, COLOURS[method])]}
            </g>
          );
        });
        return [plot.axes, heading, marks];
      });
      return { height: bottom, content: <g>{[key.mark, panels]}</g> };
    },
  };
}

export function presentGeneFinding(result: GeneFindingResult): Presentation {
  const { scenarios, options } = result;
  const precisions = scenarios.map(({ curves }) => curves.map((curve) => mean(curve.mean) ?? 0));
  const methods = scenarios[0].curves
    .map(({ name }, method) => ({
      name,
      precision: mean(precisions, (own) => own[method]) ?? 0,
      wins: precisions.filter((own) => own[method] === Math.max(...own)).length,
    }))
    .sort((a, b) => b.precision - a.precision);
  return {
    title: "Gene finding on simulated data",
    findings: methods.map(({ name, precision, wins }) => ({
      tone: "neutral",
      headline: `${name}: ${(100 * precision).toFixed(1)}% precise.`,
      detail: `The mean up to 10% recall. It is best, or tied for best, in ${wins} of ${scenarios.length} mixes of genes.`,
    })),
    notes: [
      `Each mix was simulated ${counted(options.seeds, "time")}, with ${counted(options.cells, "cell")} and ${counted(options.genes, "gene")}.`,
    ],
    figures: [precisionFigure(result)],
    tables: { "precision.csv": () => precisionTable(result) },
    summary: { ...runSummary(result), methods },
  };
}
