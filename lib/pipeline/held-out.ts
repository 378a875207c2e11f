import { countWhere, NONE } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import type { Level } from "../labels/levels.ts";

/** What a cell was to the fit. */
export type Role = "test" | "cross-validation" | "training" | "unlabelled" | "not-sampled";

export interface HeldOutScores {
  cells: number;
  accuracy: number;
  /** Within one label of their own. */
  nearAccuracy: number;
  /** The accuracy of always guessing the commonest label. */
  chance: number;
  /** Cells by given label (rows) and predicted label. */
  confusion: number[][];
  testCells: number;
  testAccuracy: number | null;
  testKendallTau: number | null;
  kendallTau: number;
}

export function rolesOf({ core }: Engine, roles: Int32Array): Role[] {
  const special: Record<number, Role> = {
    [NONE]: "unlabelled",
    [core.TEST_ROLE]: "test",
    [core.ALWAYS_TRAINED_ROLE]: "training",
  };
  return Array.from(roles, (role) => special[role] ?? "cross-validation");
}

/** Scores each labelled cell by the fit that did not see it. */
export function scoreHeldOut(
  { core }: Engine,
  levels: Level[],
  labels: Int32Array,
  roles: Role[],
  heldOut: { labels: Int32Array; pseudotime: Float32Array },
): HeldOutScores {
  const seen = labels.map((label, cell) => (heldOut.labels[cell] === NONE ? NONE : label));
  const tested = seen.map((label, cell) => (roles[cell] === "test" ? label : NONE));
  const confusion = levels.map(() => levels.map(() => 0));
  for (const [cell, label] of seen.entries()) if (label !== NONE) confusion[label][heldOut.labels[cell]]++;
  const within = (among: Int32Array, steps: number): number =>
    countWhere(among, (label, cell) => label !== NONE && Math.abs(heldOut.labels[cell] - label) <= steps);
  const [cells, testCells] = [within(seen, levels.length), within(tested, levels.length)];
  return {
    cells,
    accuracy: within(seen, 0) / cells,
    nearAccuracy: within(seen, 1) / cells,
    chance: Math.max(...confusion.map((row) => row.reduce((sum, count) => sum + count))) / cells,
    confusion,
    testCells,
    testAccuracy: testCells > 0 ? within(tested, 0) / testCells : null,
    testKendallTau: testCells > 0 ? core.kendallTauWithLabels(heldOut.pseudotime, tested) : null,
    kendallTau: core.kendallTauWithLabels(heldOut.pseudotime, seen),
  };
}

/** A model has partly learned its own cells by heart, so their held-out pseudotime stands in where there is one. */
export const unseenWherePossible = (fitted: Float32Array, heldOut: Float32Array): Float32Array =>
  heldOut.map((time, cell) => (Number.isNaN(time) ? fitted[cell] : time));
