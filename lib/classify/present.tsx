import { mean, range, sum } from "d3-array";
import { confusionFigure } from "../figures/confusion.tsx";
import { densityFigure } from "../figures/densities.tsx";
import type { Figure } from "../figures/figure.tsx";
import { line } from "../figures/marks.tsx";
import { FALLING_COLOUR } from "../figures/palette.ts";
import { panel, pixels } from "../figures/panel.tsx";
import { cellColumns, cellsByLevel, extraFigures, funnelNote, namesOfLevels } from "../output/course.ts";
import { accuracyFinding, orderFinding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { courseSummary, heldOutSummary, runSummary } from "../output/summary.ts";
import { unseenWherePossible } from "../pipeline/held-out.ts";
import { counted, percent } from "../text.ts";
import type { ClassifyResult } from "./fit.ts";

interface Bin {
  cells: number;
  claimed: number;
  right: number;
}

/** Held-out cells in tenths of claimed probability. */
function calibrationOf({ cells: { heldOut, levels } }: ClassifyResult): Bin[] {
  const scored = range(levels.length).filter((cell) => heldOut.predicted[cell] >= 0);
  return range(10)
    .map((tenth) => scored.filter((cell) => Math.ceil(10 * heldOut.probability[cell]) - 1 === tenth))
    .filter(({ length }) => length > 0)
    .map((own) => ({
      cells: own.length,
      claimed: mean(own, (cell) => heldOut.probability[cell]) ?? 0,
      right: mean(own, (cell) => Number(heldOut.predicted[cell] === levels[cell])) ?? 0,
    }));
}

function calibrationFigure(bins: Bin[]): Figure {
  const column = (key: keyof Bin): number[] => bins.map((bin) => bin[key]);
  return {
    id: "calibration",
    title: "Can the probabilities be believed?",
    howToRead:
      "Held-out cells, grouped by the probability of their predicted label. On the diagonal, that probability is how often the label is right.",
    table: () => ({ cells: column("cells"), probability: column("claimed"), accuracy: column("right") }),
    draw(width) {
      const height = 345;
      const plot = panel(
        { left: 0, top: 0, width, height },
        { domain: [0, 1.03], label: "Claimed probability" },
        { domain: [0, 1.03], label: "Share right" },
      );
      const points = bins.map(({ cells, claimed, right }) => (
        <circle
          cx={pixels(plot.x(claimed))}
          cy={pixels(plot.y(right))}
          r={pixels(2 + 8 * Math.sqrt(cells / sum(column("cells"))))}
          fill={FALLING_COLOUR}
          data-tip={`${counted(cells, "cell")}: ${percent(claimed)} claimed, ${percent(right)} right`}
        />
      ));
      return { height, content: <g>{[plot.axes, line(plot, [0, 1], [0, 1], "currentColor", 0.6), points]}</g> };
    },
  };
}

export function presentClassifier(result: ClassifyResult): Presentation {
  const { cells, levels, heldOut, probabilities, ridge, temperature } = result;
  const byLevel = cellsByLevel(result);
  const bins = calibrationOf(result);
  const error = sum(bins, ({ cells, claimed, right }) => cells * Math.abs(claimed - right)) / heldOut.cells;
  const count = cells.ids.length;
  const unseenTimes = unseenWherePossible(cells.pseudotime, cells.heldOut.pseudotime);
  return {
    title: "Label classifier",
    findings: [
      orderFinding(result),
      accuracyFinding(heldOut, result),
      {
        tone: error > 0.1 ? "caution" : "neutral",
        headline: `Probabilities are off by ${(100 * error).toFixed(1)} points on average.`,
        detail:
          "That is the gap between how sure it is of held-out cells and how often it is right. Pseudotime here is the expected time.",
      },
    ],
    notes: [...result.notes, funnelNote(result)],
    figures: [
      { ...densityFigure(byLevel, unseenTimes), title: "Labels over held-out pseudotime" },
      confusionFigure(byLevel.names, heldOut.confusion),
      calibrationFigure(bins),
      ...extraFigures(result),
    ],
    tables: {
      "cells.csv": () =>
        cellColumns(result, {
          held_out_pseudotime: cells.heldOut.pseudotime,
          held_out_predicted_label: namesOfLevels(levels, cells.heldOut.predicted),
          role: cells.roles,
          ...Object.fromEntries(
            levels.map(({ name }, level) => [`p_${name}`, probabilities.subarray(level * count, (level + 1) * count)]),
          ),
        }),
      "genes.csv": () => ({ gene: result.model.genes.ids, symbol: result.model.genes.symbols }),
    },
    summary: {
      ...runSummary(result),
      ...courseSummary(result),
      kendall_tau: result.kendallTau,
      ...heldOutSummary(heldOut, result),
      calibration_error: error,
      ridge,
      temperature,
    },
    model: result.model,
  };
}
