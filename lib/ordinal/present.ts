import { confusionFigure } from "../figures/confusion.tsx";
import { densityFigure } from "../figures/densities.tsx";
import { profilesFigure } from "../figures/gene-profiles.tsx";
import {
  cellColumns,
  cellsByLevel,
  extraFigures,
  funnelNote,
  geneColumns,
  namesOfLevels,
  truthFindings,
} from "../output/course.ts";
import { accuracyFinding, type Finding, orderFinding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { courseSummary, heldOutSummary, runSummary } from "../output/summary.ts";
import { leadingRows, type Table } from "../output/table.ts";
import { counted, grouped, significant } from "../text.ts";
import { coefficientFigure, crossValidationFigure } from "./figures.tsx";
import type { OrdinalResult } from "./fit.ts";

function geneFinding({ genes, genesSelected, kendallTau, heldOut }: OrdinalResult): Finding {
  if (genesSelected === 0) {
    return {
      tone: "caution",
      headline: "No gene predicts these labels.",
      detail: `None of ${counted(genes.length, "gene")} helped to place held-out cells, so every cell has the same pseudotime.`,
    };
  }
  const leaders = genes.slice(0, Math.min(genesSelected, 3)).map(({ id, symbol }) => symbol ?? id);
  return {
    tone: "neutral",
    headline: `${grouped(genesSelected)} of ${counted(genes.length, "gene")} ${genesSelected === 1 ? "carries" : "carry"} the pseudotime.`,
    detail: `Most weight: ${leaders.join(", ")}. Kendall τ with the labels is ${kendallTau.toFixed(2)} on all cells and ${heldOut.kendallTau.toFixed(2)} on held-out cells.`,
  };
}

function penaltyNotes({ options: { lambda }, path }: OrdinalResult): string[] {
  if (lambda === undefined) return [];
  const nearest = significant(path.lambdas[path.chosen]);
  return [
    `The penalty was set by hand, to ${lambda}; the nearest on the path is ${nearest}. Unset it to let cross-validation choose.`,
  ];
}

const cellTable = (result: OrdinalResult, { cells, levels } = result): Table =>
  cellColumns(result, {
    held_out_pseudotime: cells.heldOutPseudotime,
    held_out_predicted_label: namesOfLevels(levels, cells.heldOutPredicted),
    role: cells.roles,
  });

export function presentOrdinal(result: OrdinalResult): Presentation {
  const { genes, genesSelected, heldOut, path } = result;
  const { pseudotime } = result.cells;
  const cells = cellsByLevel(result);
  const geneTable = (): Table => geneColumns(result, { coefficient: genes.map(({ coefficient }) => coefficient) });
  const geneFigures = [
    coefficientFigure(result),
    crossValidationFigure(result),
    profilesFigure("top-genes", "Top genes over pseudotime", result.topProfiles, cells, pseudotime),
  ];
  return {
    title: "Sparse ordinal pseudotime",
    findings: [
      orderFinding(result),
      accuracyFinding(heldOut, result),
      geneFinding(result),
      ...truthFindings(result, genes.slice(0, genesSelected)),
    ],
    notes: [...result.notes, funnelNote(result), ...penaltyNotes(result)],
    figures: [
      ...extraFigures(result),
      densityFigure(cells, pseudotime, result.thresholds),
      confusionFigure(cells.names, heldOut.confusion),
      ...(genesSelected > 0 ? geneFigures : [geneFigures[1]]),
    ],
    tables: {
      "cells.csv": () => cellTable(result),
      "genes.csv": geneTable,
    },
    excerpts: { "genes.csv": () => leadingRows(geneTable(), Math.min(genesSelected, 25)) },
    summary: {
      ...runSummary(result),
      ...courseSummary(result),
      genes_selected: genesSelected,
      lambda: path.lambdas[path.chosen],
      thresholds: result.thresholds,
      kendall_tau: result.kendallTau,
      ...heldOutSummary(heldOut, result),
    },
    model: result.model,
  };
}
