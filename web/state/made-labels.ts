import { batch } from "@preact/signals";
import { MADE_COLUMN } from "../../lib/labels/design.ts";
import { selection } from "./links.ts";
import { attempt } from "./problem.ts";
import { fit } from "./results.ts";
import { data, updateSession } from "./session.ts";
import { AS_FOUND, change, method, options } from "./settings.ts";
import { ask } from "./tasks.ts";

/**
 * Adds a column with `valueAt` each of `rows`, and for other cells what `base` has. Columns never change, so that
 * earlier runs can be replayed.
 */
async function addColumn(
  kind: string,
  rows: Int32Array,
  valueAt: (cell: number) => string | undefined,
  base?: string[],
): Promise<string> {
  const about = data.value;
  if (!about) return "";
  const values = base?.slice() ?? Array<string>(about.overview.cells).fill("");
  for (const [cell, row] of rows.entries()) values[row] = valueAt(cell) ?? values[row];
  const column = { name: `${MADE_COLUMN}${kind}_${about.annotations.length + 1}`, values };
  const overview = await ask(({ analysis }) => analysis.annotate(column));
  updateSession(about.id, ({ data }) => ({ data: { ...data, overview, annotations: [...data.annotations, column] } }));
  return column.name;
}

/** Analyses the selected cells alone. */
export function keepOnlySelected(rows: Int32Array): Promise<boolean> {
  const selected = selection.value;
  return attempt(async () => {
    const column = await addColumn("selection", rows, (cell) => (selected?.[cell] ? "selected" : "other"));
    change({ where: [{ column, values: ["selected"] }] });
    await fit();
  });
}

/** Gives the selected cells a label that comes after those made before it. */
export function labelSelected(rows: Int32Array, label: string): Promise<boolean> {
  const selected = selection.value;
  const { time, order = [] } = options.value;
  const earlier = data.value?.annotations.find(({ name }) => name === time);
  return attempt(async () => {
    const column = await addColumn("labels", rows, (cell) => (selected?.[cell] ? label : undefined), earlier?.values);
    const left = new Set(data.value?.annotations.at(-1)?.values);
    const named = [...new Set([...(earlier ? order.map(String) : []), label])].filter((name) => left.has(name));
    batch(() => {
      change({ ...AS_FOUND, time: column, order: named });
      selection.value = undefined;
      if (method.value === "embed") method.value = "ordinal";
    });
  });
}

/** Fits the ordinal model to clusters in the given order. Cells of other clusters are only scored. */
export function fitClusters(rows: Int32Array, clusterOf: (cell: number) => string, order: string[]): Promise<boolean> {
  return attempt(async () => {
    const column = await addColumn("clusters", rows, (cell) =>
      order.includes(clusterOf(cell)) ? clusterOf(cell) : "",
    );
    change({ ...AS_FOUND, time: column, order });
    method.value = "ordinal";
    await fit();
  });
}
