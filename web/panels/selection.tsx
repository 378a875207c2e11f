import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countWhere } from "../../lib/arrays.ts";
import { toCsv } from "../../lib/output/table.ts";
import { counted, grouped } from "../../lib/text.ts";
import { select, selection } from "../state/links.ts";
import { keepOnlySelected, labelSelected } from "../state/made-labels.ts";
import { download } from "../widgets/download.ts";

interface Cells {
  ids: string[];
  rows: Int32Array;
}

const whenSubmitted =
  (act: (fields: FormData) => void) =>
  (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    act(new FormData(event.currentTarget));
  };

/** The keyboard's way to select cells. */
export function SelectByRange({ pseudotime }: { pseudotime: Float32Array }): VNode {
  const choose = (fields: FormData): void => {
    const [from, to] = [Number(fields.get("from") || -Infinity), Number(fields.get("to") || Infinity)];
    select(Uint8Array.from(pseudotime, (time) => Number(time >= from && time <= to)));
  };
  return (
    <form class="actions range muted" onSubmit={whenSubmitted(choose)}>
      Drag over a plot to select cells, or give a range of pseudotime:
      <input name="from" type="number" step="any" placeholder="from" aria-label="Lowest pseudotime" />
      <input name="to" type="number" step="any" placeholder="to" aria-label="Highest pseudotime" />
      <button type="submit">Select</button>
    </form>
  );
}

export function SelectionBar({ cells: { ids, rows } }: { cells: Cells }): VNode | null {
  const selected = selection.value;
  const count = useMemo(() => countWhere(selected ?? [], Boolean), [selected]);
  if (!selected) return null;
  const listed = (): Blob => new Blob([toCsv({ cell: ids.filter((_, cell) => selected[cell]) })]);
  return (
    <section class="selection" aria-label="Selection">
      <strong>
        {grouped(count)} of {counted(ids.length, "cell")} selected
      </strong>
      <button type="button" onClick={() => keepOnlySelected(rows)}>
        Fit only these
      </button>
      <form
        class="actions"
        onSubmit={whenSubmitted((fields) => labelSelected(rows, String(fields.get("label")).trim()))}
      >
        <input name="label" size={9} required pattern=".*\S.*" placeholder="New label" aria-label="New label" />
        <button type="submit">Label them</button>
      </form>
      <button type="button" class="quiet file" onClick={() => download("selection.csv", listed())}>
        selection.csv
      </button>
      <button type="button" class="quiet" onClick={() => select(undefined)}>
        Clear
      </button>
    </section>
  );
}
