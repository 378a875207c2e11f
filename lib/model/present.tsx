import { median, range } from "d3-array";
import { NONE, positionsOf } from "../arrays.ts";
import { densityFigure } from "../figures/densities.tsx";
import type { Figure } from "../figures/figure.tsx";
import { type CellsByLevel, legend, quantileBox } from "../figures/marks.tsx";
import { levelColour, UNLABELLED_COLOUR } from "../figures/palette.ts";
import { paddedRange, panel } from "../figures/panel.tsx";
import { isMissing } from "../input/vocabulary.ts";
import { MOST_LEVELS } from "../labels/levels.ts";
import { cellColumns } from "../output/course.ts";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { runSummary } from "../output/summary.ts";
import { counted, percent, quoteSome, significant } from "../text.ts";
import type { ProjectionResult } from "./project.ts";
import { quantilesOfLevels } from "./save.ts";

/** The new cells by their own labels, after the model's; or else by the labels that the model predicts. */
function groupsOf({ cells, levels, options }: ProjectionResult): CellsByLevel {
  const known = levels.map(({ name }) => name);
  const names = [...new Set([...known, ...cells.given.filter((label) => !isMissing(label))])];
  if (options.time === undefined || names.length > known.length + MOST_LEVELS)
    return { title: "Predicted label", names: known, ids: cells.ids, levels: cells.predicted };
  const positions = positionsOf(names);
  return {
    title: options.time,
    names,
    ids: cells.ids,
    levels: Int32Array.from(cells.given, (label) => positions.get(label) ?? NONE),
  };
}

const KINDS = ["training", "new"].map((name) => ({ name, colour: UNLABELLED_COLOUR, hollow: name === "training" }));

function againstTrainingFigure(result: ProjectionResult, training: number[][]): Figure {
  const groups = groupsOf(result);
  const { names } = groups;
  const placed = quantilesOfLevels(groups.levels, result.cells.pseudotime, names.length);
  const boxes = range(names.length)
    .flatMap((level) => [
      { level, cells: "training", quantiles: training[level] ?? [Number.NaN] },
      { level, cells: "new", quantiles: placed[level] },
    ])
    .filter(({ quantiles }) => !Number.isNaN(quantiles[0]));
  return {
    id: "against-training",
    title: "New against training cells",
    howToRead:
      "Filled boxes are the new cells, and hollow ones the model's training cells. A box is the middle half, and its whiskers the middle 90%.",
    table: () => ({
      label: boxes.map(({ level }) => names[level]),
      cells: boxes.map(({ cells }) => cells),
      ...Object.fromEntries(
        ["q05", "q25", "median", "q75", "q95"].map((name, at) => [name, boxes.map(({ quantiles }) => quantiles[at])]),
      ),
    }),
    draw(width) {
      const key = legend("Cells", KINDS, width);
      const height = Math.max(320, 26 * names.length + 50);
      const plot = panel(
        { left: 0, top: key.height, width, height },
        { domain: paddedRange(boxes.flatMap(({ quantiles }) => quantiles)), label: "Pseudotime" },
        {
          domain: [names.length - 0.5, -0.5],
          label: groups.title,
          named: names.map((text, value) => ({ value, text })),
        },
      );
      const marks = boxes.map(({ level, cells, quantiles }) => {
        const colour = levelColour(level < training.length ? level : NONE, training.length);
        const tip = `${names[level]}, ${cells} cells\nMedian pseudotime: ${significant(quantiles[2])}`;
        return quantileBox(plot, quantiles, level + (cells === "new" ? 0.19 : -0.19), colour, tip, cells !== "new");
      });
      return { height: height + key.height, content: <g>{[key.mark, plot.axes, marks]}</g> };
    },
  };
}

function coverageFinding({ missing, missingWeight }: ProjectionResult): Finding {
  if (missing.length === 0)
    return {
      tone: "good",
      headline: "No gene of the model is missing.",
      detail: "Genes were matched by ID, then by symbol.",
    };
  return {
    tone: missingWeight > 0.1 ? "caution" : "neutral",
    headline: `${counted(missing.length, "gene")} of the model missing, with ${percent(missingWeight)} of its weight.`,
    detail: `They count as average, which draws cells toward the middle: ${quoteSome(missing, 10)}.`,
  };
}

export function presentProjection(result: ProjectionResult): Presentation {
  const { cells, levels, training, missing, missingWeight } = result;
  const predicted = {
    title: "Predicted label",
    names: levels.map(({ name }) => name),
    ids: cells.ids,
    levels: cells.predicted,
  };
  const detail = `Their median pseudotime is ${significant(median(cells.pseudotime) ?? 0)}.`;
  return {
    title: "New cells on a saved model",
    findings: [
      { tone: "neutral", headline: `${counted(cells.ids.length, "cell")} placed.`, detail },
      coverageFinding(result),
    ],
    notes: result.notes,
    figures: [
      ...(training ? [againstTrainingFigure(result, training)] : []),
      densityFigure(predicted, cells.pseudotime),
    ],
    tables: { "cells.csv": () => cellColumns(result) },
    summary: { ...runSummary(result), missing_genes: missing, missing_weight: missingWeight },
  };
}
