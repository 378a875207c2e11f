import { median } from "d3-array";
import { densityFigure } from "../figures/densities.tsx";
import { cellColumns } from "../output/course.ts";
import type { Presentation } from "../output/presentation.ts";
import { runSummary } from "../output/summary.ts";
import { counted, significant } from "../text.ts";
import type { ProjectionResult } from "./project.ts";

export function presentProjection(result: ProjectionResult): Presentation {
  const { cells, levels, missing, missingWeight } = result;
  const predicted = {
    title: "Predicted label",
    names: levels.map(({ name }) => name),
    ids: cells.ids,
    levels: cells.predicted,
  };
  const detail = `Their median pseudotime is ${significant(median(cells.pseudotime) ?? 0)}.`;
  return {
    title: "New cells on a saved model",
    findings: [{ tone: "neutral", headline: `${counted(cells.ids.length, "cell")} placed.`, detail }],
    notes: result.notes,
    figures: [densityFigure(predicted, cells.pseudotime)],
    tables: {
      "cells.csv": () => cellColumns(result),
    },
    summary: { ...runSummary(result), missing_genes: missing, missing_weight: missingWeight },
  };
}
