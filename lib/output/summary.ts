import type { HeldOutScores } from "../pipeline/held-out.ts";
import type { CourseResult } from "../pipeline/results.ts";
import { snakeCase } from "../text.ts";
import { VERSION } from "../version.ts";

interface Run {
  method: string;
  options: object;
  seconds: Record<string, number>;
  notes?: string[];
  cells?: { ids: string[] };
}

export const snakeKeys = (record: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [snakeCase(key), value]));

export const runSummary = ({ method, options, seconds, notes, cells }: Run): Record<string, unknown> => ({
  version: VERSION,
  method,
  options,
  seed: "seed" in options ? options.seed : undefined,
  seconds: Object.fromEntries(Object.entries(seconds).map(([step, taken]) => [step, Number(taken.toFixed(4))])),
  notes,
  cells: cells?.ids.length,
});

export const courseSummary = ({
  levels,
  values,
  sizeFactors,
  funnel,
  orderCheck,
}: CourseResult): Record<string, unknown> => ({
  labels: levels.map(({ name }) => name),
  label_cells: levels.map(({ cells }) => cells),
  values,
  size_factors: sizeFactors,
  genes: funnel,
  order_check: snakeKeys(orderCheck),
});

export const heldOutSummary = (scores: HeldOutScores, { bySample }: CourseResult): Record<string, unknown> => ({
  held_out_unit: bySample ? "sample" : "cell",
  test_cells: scores.testCells,
  test_accuracy: scores.testAccuracy,
  test_kendall_tau: scores.testKendallTau,
  held_out_accuracy: scores.accuracy,
  held_out_kendall_tau: scores.kendallTau,
  chance_accuracy: scores.chance,
});
