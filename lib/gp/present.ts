import { max, median, min } from "d3-array";
import { countWhere } from "../arrays.ts";
import { profilesFigure } from "../figures/gene-profiles.tsx";
import { cellColumns, cellsByLevel, extraFigures, funnelNote, geneColumns, truthFindings } from "../output/course.ts";
import { type Finding, orderFinding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { courseSummary, runSummary, snakeKeys } from "../output/summary.ts";
import { leadingRows, type Table } from "../output/table.ts";
import { counted, grouped, percent, significant } from "../text.ts";
import { captureFigure, convergenceFigure, priorRange, signalFigure } from "./figures.tsx";
import type { GpResult, Sampling } from "./fit.ts";
import { HIGHEST_GOOD_R_HAT, LEAST_GOOD_ESS, POOLED_LENGTH_SCALES } from "./inference.ts";

const worstOf = ({ rHat, effectiveSize }: Sampling): { rHat: number; size: number } => ({
  rHat: max(rHat) ?? 1,
  size: min(effectiveSize) ?? 0,
});

function samplingFinding(sampling: Sampling, { chains }: GpResult["options"]): Finding {
  const { rHat, size } = worstOf(sampling);
  const evidence = `After ${grouped(sampling.draws)} draws in each of ${chains} chains, R-hat is at most ${rHat.toFixed(3)} and every cell has at least ${counted(Math.floor(size), "effective draw")}.`;
  if (sampling.converged) return { tone: "good", headline: "The chains agree.", detail: evidence };
  const doubted = countWhere(sampling.rHat, (value) => value > HIGHEST_GOOD_R_HAT);
  return {
    tone: "caution",
    headline: doubted > 0 ? `The chains disagree about ${counted(doubted, "cell")}.` : "The chains need more draws.",
    detail: `${evidence} It takes ${HIGHEST_GOOD_R_HAT} and ${LEAST_GOOD_ESS}. The times and intervals pool all chains, and are not yet the posterior. Keep sampling with more draws, or use the variational fit.`,
  };
}

function precisionFinding({ cells, axis, posterior, unit, levels }: GpResult): Finding {
  const priors = levels
    .map((_, level) => priorRange(axis, posterior.modelOptions.timeDeviation, level))
    .map(([from, to]) => to - from);
  const widths = cells.upper.map((upper, cell) => upper - cells.lower[cell]);
  const narrowing = median(widths, (width, cell) => width / priors[cells.levels[cell]]) ?? 1;
  return {
    tone: narrowing > 0.9 ? "caution" : "neutral",
    headline: `A typical cell is placed to ± ${significant((median(widths) ?? 0) / 2, 2)}${unit ? ` ${unit}` : ""}.`,
    detail: `That is half its 90% interval, which is ${percent(narrowing)} as wide as the capture time alone would leave it.${narrowing > 0.9 ? " The genes add little to the labels." : ""}`,
  };
}

function roughnessFinding({ roughness, genes }: GpResult): Finding {
  const leaders = `Of ${counted(genes.length, "fitted gene")}, ${genes
    .slice(0, 3)
    .map(({ id, symbol }) => symbol ?? id)
    .join(", ")} have most signal.`;
  if (!roughness)
    return {
      tone: "neutral",
      headline: "Every gene was fitted, so none tests the order.",
      detail: `${leaders} Set some held-out genes to test the order within labels.`,
    };
  const smoother = roughness.p <= 0.05;
  return {
    tone: smoother ? "good" : "caution",
    headline: smoother
      ? "Held-out genes are smoother along this order."
      : "Held-out genes do not confirm the order within labels.",
    detail: `Over ${counted(roughness.genes, "gene")} that the fit never saw, roughness is ${roughness.observed.toFixed(3)}, against ${roughness.shuffled.toFixed(3)} with cells shuffled within labels (p = ${significant(roughness.p, 2)}). ${leaders}`,
  };
}

/** The priors in the user's own time unit. */
function priorNote({ axis, posterior, levels, unit, options }: GpResult): string {
  const { timeDeviation, kernel } = posterior.modelOptions;
  const level = levels.length >> 1;
  const inUnit = (value: number): string => `${significant(value)}${unit ? ` ${unit}` : ""}`;
  const [from, to] = priorRange(axis, timeDeviation, level);
  const spanOf = (times: number[]): number => times[times.length - 1] - times[0];
  const length = (kernel.lengthScale * spanOf(axis.shownTimes)) / spanOf(axis.captureTimes);
  const pooled =
    options.inference === "variational" && !options.lengthScale
      ? ` or, in other starts, up to ${2 ** (POOLED_LENGTH_SCALES - 1)} times that`
      : "";
  return `Priors: a cell labelled ${levels[level].name} is expected between ${significant(from)} and ${inUnit(to)} (90%), and genes change over about ${inUnit(length)}${pooled}.`;
}

const cellTable = (result: GpResult, { sampling } = result): Table =>
  cellColumns(result, {
    best_draw_pseudotime: sampling?.bestPseudotime,
    rhat: sampling?.rHat,
    ess: sampling?.effectiveSize,
    chains_disagree: sampling && Array.from(sampling.rHat, (value) => value > HIGHEST_GOOD_R_HAT),
  });

export function presentGp(result: GpResult): Presentation {
  const { genes, sampling, axis, unit, priors, posterior, roughness } = result;
  const { timeDeviation, kernel } = posterior.modelOptions;
  const cells = cellsByLevel(result);
  const column = (key: "signalToNoise" | "signal" | "noise" | "anovaF"): number[] => genes.map((gene) => gene[key]);
  const geneTable = (): Table =>
    geneColumns(result, {
      signal_to_noise: column("signalToNoise"),
      psi: column("signal"),
      omega: column("noise"),
      anova_f: column("anovaF"),
    });
  return {
    title: "Gaussian-process pseudotime",
    findings: [
      ...(sampling ? [samplingFinding(sampling, result.options)] : []),
      orderFinding(result),
      precisionFinding(result),
      roughnessFinding(result),
      ...truthFindings(result, genes),
    ],
    notes: [...result.notes, priorNote(result), funnelNote(result)],
    figures: [
      captureFigure(cells, { axis, timeDeviation, unit, ...result.cells, rHat: sampling?.rHat }),
      profilesFigure("top-genes", "Genes with most signal", result.topProfiles, cells, result.cells.pseudotime),
      ...extraFigures(result),
      signalFigure(result),
      ...(sampling ? [convergenceFigure(sampling)] : []),
    ],
    tables: {
      "cells.csv": () => cellTable(result),
      "genes.csv": geneTable,
    },
    excerpts: { "genes.csv": () => leadingRows(geneTable()) },
    summary: {
      ...runSummary(result),
      ...(sampling && {
        converged: sampling.converged,
        max_rhat: worstOf(sampling).rHat,
        min_ess: worstOf(sampling).size,
        draws: sampling.draws,
      }),
      ...courseSummary(result),
      kendall_tau: result.kendallTau,
      roughness: roughness ?? null,
      hyperparameters: snakeKeys({ timeSd: timeDeviation, ...kernel, ...priors }),
    },
    model: result.model,
  };
}
