import type { DataOverview } from "../lib/index.ts";
import { snakeKeys } from "../lib/output/summary.ts";
import { counted, quoteSome } from "../lib/text.ts";

export function overviewJson({
  preview: _,
  labelRows: __,
  quality: ___,
  cellsIn,
  scale,
  columns,
  joins,
  ...rest
}: DataOverview): string {
  const described = {
    ...snakeKeys(rest),
    cells_in: cellsIn.value,
    cells_in_reason: cellsIn.reason,
    values: scale.value ?? null,
    values_reason: scale.reason,
    metadata: joins.map(snakeKeys),
    columns: columns.map(snakeKeys),
  };
  return JSON.stringify(described, null, 2);
}

export function overviewText(overview: DataOverview): string {
  const { cells, genes, nonzeros, sources, cellsIn, layer, scale, joins, columns, emptyCells, notes } = overview;
  return [
    ...sources.map(({ file, format }) => `${file} (${format})`),
    `${counted(cells, "cell")} × ${counted(genes, "gene")}, ${counted(nonzeros, "non-zero value")}`,
    `Cells are in ${cellsIn.value}: ${cellsIn.reason}`,
    ...(layer ? [`Layer ${layer.value}, of ${layer.choices.join(", ")}: ${layer.reason}`] : []),
    `Values are ${scale.value ?? "undecided"}: ${scale.reason}`,
    ...(emptyCells > 0 ? [`${counted(emptyCells, "empty cell")}`] : []),
    ...joins.map(
      ({ file, matchedCells, unmatchedRows }) =>
        `${file}: ${counted(matchedCells, "cell")} matched, ${counted(unmatchedRows, "row")} unused`,
    ),
    ...columns.map(
      ({ name, distinct, levels }) =>
        `  ${name}: ${counted(distinct, "value")}, such as ${quoteSome(
          levels.slice(0, 6).map(({ value }) => value),
          6,
        )}`,
    ),
    ...notes.map((note) => `Note: ${note}`),
  ].join("\n");
}
