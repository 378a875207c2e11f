import { pick, tally } from "../arrays.ts";
import { CelldialError, type Failure, failureOf } from "../errors.ts";
import { isMissing } from "../input/vocabulary.ts";
import { findColumn } from "../labels/design.ts";
import type { StepSettings } from "../options/schemas.ts";
import { fitOrdinal, type OrdinalResult } from "../ordinal/fit.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { quote, quoteSome } from "../text.ts";
import { compareFits, type FitComparison } from "./comparison.ts";

export interface GroupFit {
  name: string;
  cells: number;
  result?: OrdinalResult;
  failure?: Failure;
}

export interface GroupFits {
  options: StepSettings["groups"];
  /** Largest first. */
  groups: GroupFit[];
  comparison?: FitComparison;
}

const MOST_GROUPS = 50;

export interface Groups {
  column: string;
  /** Largest first. Values that differ only in letter case are one group, as they are to a filter. */
  groups: { name: string; cells: number }[];
  /** The group of each cell, or -1. */
  ofCells: Int32Array;
  find(name: string, option: string): number;
}

export function groupsIn({ engine, dataset }: Workspace, name: string, rows: Int32Array, option: string): Groups {
  const column = findColumn(engine, dataset, name, option);
  const values = pick(column.values, rows);
  const keys = values.map((value) => value.toLowerCase());
  const counts = [...tally(keys)].filter(([key]) => !isMissing(key)).sort(([, a], [, b]) => b - a);
  if (counts.length < 2 || counts.length > MOST_GROUPS) {
    const reason = `${quote(column.name)} has ${counts.length} different values among these cells, and it takes from 2 to ${MOST_GROUPS}.`;
    throw new CelldialError("bad-labels", reason, { remedy: { option } });
  }
  const positions = new Map(counts.map(([key], group) => [key, group]));
  const groups = counts.map(([key, cells]) => ({ name: values[keys.indexOf(key)], cells }));
  const names = groups.map((group) => group.name);
  return {
    column: column.name,
    groups,
    ofCells: Int32Array.from(keys, (key) => positions.get(key) ?? -1),
    find(wanted, option) {
      const group = positions.get(wanted.trim().toLowerCase());
      if (group !== undefined) return group;
      const reason = `No cell has ${quote(wanted)} in ${quote(column.name)}, which holds ${quoteSome(names, 12)}.`;
      throw new CelldialError("bad-labels", reason, { remedy: { option } });
    },
  };
}

/** Fits each group as `fit` was fitted, on the same steps of time. A group that cannot be fitted says why. */
export function fitGroups(workspace: Workspace, fit: OrdinalResult, options: StepSettings["groups"]): GroupFits {
  const { engine } = workspace;
  const { column, groups: found, find } = groupsIn(workspace, options.by, fit.cells.rows, "by");
  const wanted = options.versus?.map((name) => find(name, "versus"));
  const members = fit.levels.map((level) => level.members);
  const sameSteps = { order: members.flat(), merge: members.filter(({ length }) => length > 1), bins: undefined };
  const groups = found.map((group, index): GroupFit => {
    const where = [...fit.options.where, { column, values: [group.name] }];
    const own = { ...fit.options, ...sameSteps, where };
    try {
      return { ...group, result: engine.asPartOf("groups", index / found.length, () => fitOrdinal(workspace, own)) };
    } catch (error) {
      return { ...group, failure: failureOf(error) };
    }
  });
  const [a, b] = wanted ? pick(groups, wanted) : groups.filter(({ result }) => result);
  const comparison = a?.result && b?.result && compareFits(workspace, [a.result, b.result], [a.name, b.name]);
  return { options, groups, comparison };
}
