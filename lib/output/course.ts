import type { CellsByLevel } from "../figures/marks.tsx";
import type { CourseResult, LabelledCells } from "../pipeline/results.ts";
import { counted, grouped } from "../text.ts";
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

/** A table of genes: their IDs, then `columns`, then their symbols if they have any. */
export function geneColumns(genes: { id: string; symbol?: string }[], columns: Table): Table {
  const symbol = genes.some(({ symbol }) => symbol) ? genes.map(({ symbol }) => symbol) : undefined;
  return { gene: genes.map(({ id }) => id), ...columns, symbol };
}

export function funnelNote({ funnel, values, sizeFactors }: CourseResult): string {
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
