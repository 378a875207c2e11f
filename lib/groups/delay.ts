import type { Delay, Split } from "../../wasm/index.ts";
import { NONE, pick, positionsOf } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import { findColumn, hasReplicates } from "../labels/design.ts";
import { haveRisingTimes, shownTimesOf } from "../labels/levels.ts";
import type { StepSettings } from "../options/schemas.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import { refitterOf, requireUnsupervisedGenes } from "../ordinal/refit.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { quote } from "../text.ts";
import { type Groups, groupsIn } from "./groups.ts";

export interface SampleTime {
  /** Absent without a sample column. */
  sample?: string;
  /** Positions in `conditions` and in `labels`. */
  condition: number;
  level: number;
  cells: number;
  pseudotime: number;
  /** The time at which control cells reach that pseudotime. */
  time: number;
}

export interface ConditionDelays {
  options: StepSettings["delay"];
  /** The control first. */
  conditions: string[];
  /** Of each condition after the control. Above zero it is behind. */
  delays: Delay[];
  samples: SampleTime[];
  labels: string[];
  /** Of the labels, in `unit`. */
  times: number[];
  unit: string;
}

const CONTROL_NAME = /^(control|ctrl|ctl|wt|wild[ _-]?type|untreated|vehicle|dmso|mock|sham|healthy)$/i;

function unitNamedBy(column: string): string {
  const [, unit] = /^(minute|hour|day|week|month|year)s?$/i.exec(column) ?? [];
  return unit ? `${unit.toLowerCase()}s` : "time units";
}

/** The one value that is named like a control, if there is just one. */
export function likelyControl(values: string[]): string | undefined {
  const likely = values.filter((name) => CONTROL_NAME.test(name));
  return likely.length === 1 ? likely[0] : undefined;
}

function findControl({ groups, find, column }: Groups, given?: string): number {
  const control = given ?? likelyControl(groups.map(({ name }) => name));
  if (control !== undefined) return find(control, "control");
  throw new CelldialError("ambiguous-input", `Say which value of ${quote(column)} is the control.`, {
    remedy: { option: "control", choices: groups.map(({ name }) => name) },
  });
}

/** Deals the other conditions' samples among the control's folds, so that all are scored by the same kind of fit. */
function withOthersDealt(split: Split, units: Int32Array, isOther: (cell: number) => boolean): Split {
  const folds = new Map<number, number>();
  for (const [cell, unit] of units.entries()) if (split.roles[cell] >= 0) folds.set(unit, split.roles[cell]);
  const roles = split.roles.map((role, cell) => {
    if (!isOther(cell)) return role;
    if (!folds.has(units[cell])) folds.set(units[cell], folds.size % split.folds);
    return folds.get(units[cell]) ?? NONE;
  });
  return { ...split, roles };
}

/** Learns time from the control alone, and reads every sample on that clock with a fit that did not see it. */
export function measureDelays(
  workspace: Workspace,
  fit: OrdinalResult,
  options: StepSettings["delay"],
): ConditionDelays {
  const { engine, dataset } = workspace;
  const { core } = engine;
  requireUnsupervisedGenes(fit);
  // Cells that the fit only scored have their labels here.
  const all = { ...fit, options: { ...fit.options, trainWhere: [], lambda: undefined } };
  const { design, crossValidate } = refitterOf(workspace, all);
  const found = groupsIn(workspace, options.condition, design.cells, "condition");
  const control = findControl(found, options.control);
  const order = [control, ...[...found.groups.keys()].filter((group) => group !== control)];
  const conditions = found.ofCells.map((group) => order.indexOf(group));

  const { sample, folds, seed } = fit.options;
  const names = sample === undefined ? [] : pick(findColumn(engine, dataset, sample, "sample").values, design.cells);
  const firstCells = positionsOf(names);
  const samples = Int32Array.from(names, (name) => firstCells.get(name) ?? NONE);
  const controlLabels = design.labels.map((label, cell) => (conditions[cell] === 0 ? label : NONE));
  const held = hasReplicates(names, controlLabels) ? samples : new Int32Array();
  const times = shownTimesOf(design.levels);

  return engine.step("delay", () => {
    const labels = core.withoutGaps(controlLabels);
    if (!labels.includes(1))
      throw new CelldialError(
        "bad-labels",
        `The control, ${quote(found.groups[control].name)}, needs at least two labels.`,
      );
    const units = held.length > 0 ? held : design.cells;
    const split = core.splitCells(labels, held, { folds, seed, testShare: 0 });
    const { heldOut } = crossValidate(
      labels,
      withOthersDealt(split, units, (cell) => conditions[cell] > 0),
    );
    const rows = core.timesOfSamples(
      heldOut.pseudotime,
      { labels: design.labels, conditions, samples },
      Float64Array.from(times),
    );
    const unreplicated = { lower: Number.NaN, upper: Number.NaN, p: Number.NaN, degreesOfFreedom: 0 };
    return {
      options,
      conditions: order.map((group) => found.groups[group].name),
      delays: order.slice(1).map((_, other) => ({
        ...core.estimateDelay(rows, other + 1),
        ...(held.length === 0 && unreplicated),
      })),
      samples: Array.from(rows.cells, (cells, row) => ({
        sample: names[rows.samples[row]],
        condition: rows.conditions[row],
        level: rows.labels[row],
        cells,
        pseudotime: rows.pseudotimes[row],
        time: rows.times[row],
      })),
      labels: design.levels.map(({ name }) => name),
      times,
      unit: haveRisingTimes(design.levels) ? (design.unit ?? unitNamedBy(fit.options.time)) : "label steps",
    };
  });
}
