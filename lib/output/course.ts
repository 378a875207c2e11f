import { countWhere } from "../arrays.ts";
import { timeEmbeddingFigures } from "../figures/embedding.tsx";
import type { Figure } from "../figures/figure.tsx";
import type { CellsByLevel } from "../figures/marks.tsx";
import { scatterOf } from "../figures/scatter.tsx";
import type { CourseResult, LabelledCells } from "../pipeline/results.ts";
import { counted, grouped } from "../text.ts";
import type { Finding } from "./finding.ts";
import type { Table } from "./table.ts";

export const cellsByLevel = ({
  options,
  levels,
  cells,
}: CourseResult & { options: { time: string }; cells: LabelledCells }): CellsByLevel => ({
  title: options.time,
  names: levels.map(({ name }) => name),
  ids: cells.ids,
  levels: cells.levels,
});

export const namesOfLevels = (levels: { name: string }[], positions: Int32Array): (string | undefined)[] =>
  Array.from(positions, (level) => levels[level]?.name);

interface PlacedCells {
  ids: string[];
  given: string[];
  empty: Uint8Array;
  pseudotime: Float32Array;
  predicted?: Int32Array;
  probability?: Float32Array;
  lower?: Float32Array;
  upper?: Float32Array;
}

/** cells.csv: the columns that any method has values for, then its own. */
export const cellColumns = (
  { cells, levels }: { cells: PlacedCells; levels: { name: string }[] },
  own: Table = {},
): Table => ({
  cell: cells.ids,
  label: cells.given,
  pseudotime: cells.pseudotime,
  predicted_label: cells.predicted && namesOfLevels(levels, cells.predicted),
  probability: cells.probability,
  lower: cells.lower,
  upper: cells.upper,
  ...own,
  empty: Array.from(cells.empty, Boolean),
});

/** A table of genes: their IDs, then `columns`, then their symbols if they have any. */
export function geneColumns(
  { genes, profiles }: CourseResult & { genes: { id: string; symbol?: string }[] },
  columns: Table,
): Table {
  const symbol = genes.some(({ symbol }) => symbol) ? genes.map(({ symbol }) => symbol) : undefined;
  return {
    gene: genes.map(({ id }) => id),
    ...columns,
    symbol,
    true_profile: profiles && genes.map(({ id }) => profiles.get(id)),
  };
}

export function funnelNote({
  funnel,
  values,
  sizeFactors,
}: Pick<CourseResult, "funnel" | "values" | "sizeFactors">): string {
  const causes: [number, string][] = [
    [funnel.unlisted, "not on the list"],
    [funnel.rare, "rarely detected"],
    [funnel.constant, "constant"],
    [funnel.unvarying, "not chosen by the gene rule"],
  ];
  const removed = causes.filter(([count]) => count > 0).map(([count, cause]) => `${grouped(count)} ${cause}`);
  const genes =
    removed.length > 0
      ? `Of ${counted(funnel.loaded, "gene")}, left out: ${removed.join(", ")}.`
      : `All ${counted(funnel.loaded, "gene")} analysed.`;
  return `Values read as ${values}${sizeFactors ? ", scaled by each cell's total" : ""}. ${genes}`;
}

/** The figures that only some data allow: against the true time, and on a stored embedding. */
export function extraFigures(
  result: Parameters<typeof cellsByLevel>[0] & { cells: { pseudotime: Float32Array } },
): Figure[] {
  const { trueTimes, embedding } = result;
  const { pseudotime } = result.cells;
  const cells = cellsByLevel(result);
  const truth: Figure | undefined = trueTimes && {
    id: "true-time",
    title: "True against inferred time",
    howToRead:
      "Each dot is a cell whose true time is known. The nearer they lie to a rising curve, the better the order.",
    table: () => ({ cell: cells.ids, true_time: trueTimes, pseudotime }),
    ...scatterOf(cells, { label: "True time", values: trueTimes }, { label: "Pseudotime", values: pseudotime }),
  };
  return [
    ...(truth ? [truth] : []),
    ...(embedding ? timeEmbeddingFigures("embedding", { ...embedding, genes: 0 }, cells, pseudotime) : []),
  ];
}

const FOLLOWS_TIME = /series|transient/;

/** For simulated data: how many of the leading genes really follow time. */
export function truthFindings({ profiles }: CourseResult, leading: { id: string }[]): Finding[] {
  if (!profiles || leading.length === 0) return [];
  const top = leading.slice(0, 20);
  const real = (genes: { id: string }[]): number =>
    countWhere(genes, ({ id }) => FOLLOWS_TIME.test(profiles.get(id) ?? ""));
  const others = top.filter((gene) => real([gene]) === 0).map(({ id }) => `${id} (${profiles.get(id)})`);
  return [
    {
      tone: "neutral",
      headline: `${real(top)} of the top ${top.length} genes really follow time.`,
      detail: `So do ${real(leading)} of all ${grouped(leading.length)} that it uses.${others.length > 0 ? ` Not among them: ${others.slice(0, 5).join(", ")}.` : ""}`,
    },
  ];
}
