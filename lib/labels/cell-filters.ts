import { countWhere, indicesWhere, pick } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { Column } from "../input/grid.ts";
import type { Dataset } from "../input/load.ts";
import { dropletLimit } from "../input/quality.ts";
import type { LabelSettings } from "../options/schemas.ts";
import { counted, grouped, quote, quoteSome } from "../text.ts";

type Test = [cause: string, passes: (cell: number) => boolean];

type QualityLimits = Pick<LabelSettings, "minCounts" | "minGenes" | "maxMito">;

export interface ColumnFilter {
  column: Column;
  values: string[];
  option: string;
}

function columnTest({ column, values, option }: ColumnFilter): Test {
  const wanted = new Set(values.map((value) => value.toLowerCase()));
  const present = new Set(column.values.map((value) => value.toLowerCase()));
  const unknown = values.filter((value) => !present.has(value.toLowerCase()));
  if (unknown.length > 0) {
    const reason = `No cell has ${quoteSome(unknown)} in ${quote(column.name)}, which holds ${quoteSome([...new Set(column.values)], 12)}.`;
    throw new CelldialError("bad-labels", reason, { remedy: { option } });
  }
  return [`by ${quote(column.name)}`, (cell) => wanted.has(column.values[cell].toLowerCase())];
}

function qualityTests(
  { quality: { counts, genes, mitochondrial } }: Dataset,
  { minCounts, minGenes, maxMito }: QualityLimits,
): Test[] {
  const tests: Test[] = [];
  if (minCounts) tests.push(["for few counts", (cell) => counts[cell] >= minCounts]);
  if (minGenes) tests.push(["for few genes", (cell) => genes[cell] >= minGenes]);
  if (maxMito === undefined) return tests;
  if (!mitochondrial)
    throw new CelldialError("bad-option", 'No gene has a mitochondrial symbol, one that starts with "MT-".', {
      remedy: { option: "maxMito" },
    });
  return [...tests, ["for their mitochondrial share", (cell) => mitochondrial[cell] <= maxMito]];
}

// Above this share of near-empty barcodes, a matrix is taken to be unfiltered.
const MOST_DROPLETS_UNASKED = 0.5;

/** Says how many cells look like empty droplets, and refuses to go on unasked when most do. */
function checkDroplets(
  { quality, genes, scale }: Dataset,
  cells: Int32Array,
  { minCounts, minGenes }: QualityLimits,
  notes: string[],
): void {
  if (scale.value !== "counts") return;
  const counts = pick(quality.counts, cells);
  const limit = dropletLimit(counts, genes.ids.length);
  const droplets = countWhere(counts, (count) => count < limit);
  if (droplets === 0) return;
  const finding = `${grouped(droplets)} of ${counted(cells.length, "cell")} have under ${limit} counts, and may be empty droplets.`;
  if (droplets > MOST_DROPLETS_UNASKED * cells.length && minCounts === undefined && minGenes === undefined) {
    throw new CelldialError(
      "ambiguous-input",
      `${finding} Set the fewest counts that a cell needs; 0 keeps them all.`,
      { remedy: { option: "minCounts", choices: [String(limit), "0"] } },
    );
  }
  notes.push(finding);
}

/** The cells that pass every filter. What each filter removed goes into `notes`. */
export function filterCells(
  dataset: Dataset,
  filters: ColumnFilter[],
  settings: QualityLimits,
  notes: string[],
): Int32Array {
  let cells = indicesWhere(dataset.cells.length, () => true);
  const removed: string[] = [];
  for (const [cause, passes] of [...filters.map(columnTest), ...qualityTests(dataset, settings)]) {
    const before = cells.length;
    cells = cells.filter(passes);
    removed.push(`${grouped(before - cells.length)} ${cause}`);
  }
  const account = `Cells left out: ${removed.join(", ")}.`;
  if (cells.length === 0) throw new CelldialError("too-few-cells", `No cell passes the filters. ${account}`);
  if (removed.length > 0) notes.push(account);
  checkDroplets(dataset, cells, settings, notes);
  return cells;
}

/** For each of `cells`, whether it passes the training filters. */
export function trainedCells(cells: Int32Array, filters: ColumnFilter[], notes: string[]): boolean[] {
  const tests = filters.map(columnTest);
  const trained = Array.from(cells, (cell) => tests.every(([, passes]) => passes(cell)));
  const rest = countWhere(trained, (passes) => !passes);
  const causes = tests.map(([cause]) => cause).join(" and ");
  if (rest > 0) notes.push(`${counted(rest, "cell")} scored but kept out of training ${causes}; shown as unlabelled.`);
  return trained;
}
