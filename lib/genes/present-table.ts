import { range } from "d3-array";
import { countWhere, pick } from "../arrays.ts";
import type { Finding } from "../output/finding.ts";
import type { Presentation } from "../output/presentation.ts";
import { leadingRows, type Table } from "../output/table.ts";
import { counted, grouped } from "../text.ts";
import type { GeneTable } from "./table.ts";

const CLEAR_TAU = 0.2;
const STABLE_FREQUENCY = 0.8;

/** Selected genes first, by weight, and then the others by their correlation with the labels. */
export function rankedRows({ ids, coefficients, kendallTau }: GeneTable): number[] {
  const weight = (row: number): number => Math.abs(coefficients?.[row] || 0);
  return range(ids.length).sort((a, b) => weight(b) - weight(a) || Math.abs(kendallTau[b]) - Math.abs(kendallTau[a]));
}

function tableOf(genes: GeneTable): Table {
  const rows = rankedRows(genes);
  const column = <Item>(values?: ArrayLike<Item>): Item[] | undefined => values && pick(values, rows);
  return {
    gene: column(genes.ids),
    symbol: column(genes.symbols),
    coefficient: column(genes.coefficients),
    selection_frequency: column(genes.frequencies),
    kendall_tau: column(genes.kendallTau),
    amplitude: column(genes.amplitude),
    peak_time: column(genes.peakTime),
    detected: column(genes.detected),
    correlated_genes: rows.map((row) =>
      genes.companions
        .get(row)
        ?.map(({ name, correlation }) => `${name} (${correlation.toFixed(2)})`)
        .join(" "),
    ),
  };
}

function findingsOf({ ids, coefficients, frequencies, kendallTau, options }: GeneTable): Finding[] {
  const changes = (row: number): boolean => Math.abs(kendallTau[row]) >= CLEAR_TAU;
  const changing = countWhere(ids, (_, row) => changes(row));
  const unweighted = coefficients && countWhere(coefficients, (weight, row) => !weight && changes(row));
  const trends: Finding = {
    tone: "neutral",
    headline: `${grouped(changing)} of ${counted(ids.length, "gene")} move with the labels (|τ| ≥ ${CLEAR_TAU}).`,
    detail: `${unweighted === undefined ? "" : `${grouped(unweighted)} of them have no weight. A zero weight does not mean no change: a correlated gene may stand in. `}No p-values are given, because each gene may have helped to make the pseudotime.`,
  };
  if (!coefficients || !frequencies) return [trends];
  const stable = countWhere(
    coefficients,
    (weight, row) => Boolean(weight) && frequencies[row] >= STABLE_FREQUENCY - 1e-6,
  );
  return [
    trends,
    {
      tone: "neutral",
      headline: `${grouped(stable)} of ${counted(countWhere(coefficients, Boolean), "selected gene")} are stable.`,
      detail: `They were selected again in at least ${100 * STABLE_FREQUENCY}% of ${counted(options.resamples, "refit")} on random halves of the data. The others could be swapped for genes like them.`,
    },
  ];
}

export const presentGeneTable = (genes: GeneTable): Presentation => ({
  title: "Every gene",
  findings: findingsOf(genes),
  notes: [],
  figures: [],
  tables: { "gene-trends.csv": () => tableOf(genes) },
  excerpts: { "gene-trends.csv": () => leadingRows(tableOf(genes)) },
  summary: { options: genes.options, genes: genes.ids.length },
});
