import { countWhere, sequence } from "../arrays.ts";
import { findColumn } from "../labels/design.ts";
import type { ProjectSettings } from "../options/schemas.ts";
import type { Workspace } from "../pipeline/workspace.ts";
import { counted } from "../text.ts";
import type { Model } from "./format.ts";
import { type Places, placeCells } from "./place.ts";
import type { GeneCoverage } from "./prepare.ts";

export interface ProjectionResult extends GeneCoverage, Pick<Model, "levels" | "training"> {
  method: "project";
  options: ProjectSettings;
  modelMethod: Model["method"];
  cells: Places & { ids: string[]; rows: Int32Array; given: string[]; empty: Uint8Array };
  notes: string[];
  seconds: Record<string, number>;
}

/** Places the loaded cells with a saved model. */
export function project(workspace: Workspace, model: Model, options: ProjectSettings): ProjectionResult {
  const { engine, dataset } = workspace;
  const given =
    options.time === undefined
      ? dataset.cells.map(() => "")
      : [...findColumn(engine, dataset, options.time, "time").values];
  const rows = sequence(dataset.cells.length);
  const { missing, missingWeight, places } = placeCells(workspace, model, rows, options);
  const empty = Uint8Array.from(dataset.quality.genes, (detected) => Number(detected === 0));
  const notes = [...dataset.notes];
  if (empty.includes(1)) notes.push(`${counted(countWhere(empty, Boolean), "empty cell")} flagged.`);
  return {
    method: "project",
    options,
    modelMethod: model.method,
    levels: model.levels,
    training: model.training,
    cells: { ids: [...dataset.cells], rows, given, empty, ...places },
    missing,
    missingWeight,
    notes,
    seconds: engine.takeSeconds(),
  };
}
