import { greatest } from "d3-array";
import type { Interval } from "../../wasm/index.ts";
import { densityFigure } from "../figures/densities.tsx";
import { embeddingFigure } from "../figures/embedding.tsx";
import type { Figure } from "../figures/figure.tsx";
import { line } from "../figures/marks.tsx";
import { FALLING_COLOUR, RISING_COLOUR } from "../figures/palette.ts";
import { panel, pixels } from "../figures/panel.tsx";
import { cellsByLevel } from "../output/course.ts";
import { type Finding, orderFinding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { courseSummary, runSummary } from "../output/summary.ts";
import type { Table } from "../output/table.ts";
import type { ComparisonResult, Ordering } from "./orderings.ts";

const scoreTable = (orderings: Ordering[]): Table => ({
  method: orderings.map(({ name }) => name),
  supervised: orderings.map(({ supervised }) => supervised),
  kendall_tau: orderings.map(({ kendallTau }) => kendallTau.value),
  lower: orderings.map(({ kendallTau }) => kendallTau.lower),
  upper: orderings.map(({ kendallTau }) => kendallTau.upper),
  hidden_time: orderings.map(({ hiddenTime }) => hiddenTime),
});

function scoreFigure(
  orderings: Ordering[],
  about: Pick<Figure, "id" | "title" | "howToRead">,
  label: string,
  scores: Interval[],
): Figure {
  return {
    ...about,
    table: () => scoreTable(orderings),
    draw(width) {
      const height = 60 + 34 * orderings.length;
      const named = orderings.map(({ name }, row) => ({ value: row, text: name }));
      const domain: [number, number] = [Math.min(0, ...scores.map(({ lower }) => lower)), 1.02];
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain, label },
        { domain: [orderings.length - 0.5, -0.5], named },
      );
      const marks = scores.map(({ value, lower, upper }, row) => {
        const colour = orderings[row].supervised ? RISING_COLOUR : FALLING_COLOUR;
        return (
          <g data-tip={`${orderings[row].name}: ${value.toFixed(3)}`}>
            {line(plot, [lower, upper], [row, row], colour)}
            <circle cx={pixels(plot.x(value))} cy={pixels(plot.y(row))} r={4.5} fill={colour} />
          </g>
        );
      });
      return { height, content: <g>{[plot.axes, marks]}</g> };
    },
  };
}

function leader(
  orderings: Ordering[],
  scoreOf: (ordering: Ordering) => number,
  claim: string,
  meaning: string,
): Finding {
  const scores = orderings.map((ordering) => `${ordering.name} ${scoreOf(ordering).toFixed(2)}`);
  return {
    tone: "neutral",
    headline: `${greatest(orderings, scoreOf)?.name} ${claim}.`,
    detail: `${meaning}: ${scores.join(", ")}.`,
  };
}

export function presentComparison(result: ComparisonResult): Presentation {
  const { orderings, components } = result;
  const cells = cellsByLevel(result);
  const hiddenOf = ({ hiddenTime = 0 }: Ordering): number => hiddenTime;
  const hidden = orderings[0].hiddenTime !== undefined;
  const tauAbout = {
    id: "kendall-tau",
    title: "Agreement with the labels",
    howToRead: "With 95% bootstrap intervals. Orange methods learn from labels, and are scored on held-out cells.",
  };
  const hiddenAbout = {
    id: "hidden-time",
    title: "Order within labels",
    howToRead:
      "Labels were merged in pairs. This is how often a cell of the later one still comes later; 0.5 is chance.",
  };
  const ofEach = orderings.flatMap(({ name, pseudotime }, index) => [
    { ...densityFigure(cells, pseudotime), id: `densities-${index + 1}`, title: `${name}: labels over pseudotime` },
    {
      ...embeddingFigure(`components-${index + 1}`, { ...components, genes: result.funnel.analysed }, cells.ids, {
        title: "pseudotime",
        values: pseudotime,
      }),
      title: `${name}: over the first two components`,
      howToRead: "Each dot is a cell, coloured by this method's pseudotime.",
    },
  ]);
  return {
    title: "Methods compared",
    findings: [
      orderFinding(result),
      leader(orderings, ({ kendallTau }) => kendallTau.value, "follows the labels best", "Kendall τ"),
      ...(hidden ? [leader(orderings, hiddenOf, "orders cells best within a label", "Hidden-time score")] : []),
    ],
    notes: result.notes,
    figures: [
      {
        ...scoreFigure(
          orderings,
          tauAbout,
          "Kendall τ",
          orderings.map(({ kendallTau }) => kendallTau),
        ),
        wide: !hidden,
      },
      ...(hidden
        ? [
            scoreFigure(
              orderings,
              hiddenAbout,
              "Hidden-time score",
              orderings.map(hiddenOf).map((value) => ({ value, lower: value, upper: value })),
            ),
          ]
        : []),
      ...ofEach,
    ],
    tables: {
      "methods.csv": () => scoreTable(orderings),
      "cells.csv": () => ({
        cell: cells.ids,
        label: result.cells.given,
        ...Object.fromEntries(orderings.map(({ name, pseudotime }) => [`pseudotime: ${name}`, pseudotime])),
      }),
    },
    summary: {
      ...runSummary(result),
      ...courseSummary(result),
      methods: orderings.map(({ name, kendallTau, hiddenTime }) => ({
        name,
        kendall_tau: kendallTau,
        hidden_time: hiddenTime,
      })),
    },
  };
}
