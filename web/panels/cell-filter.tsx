import type { VNode } from "preact";
import type { ColumnOverview } from "../../lib/input/overview.ts";
import { grouped } from "../../lib/text.ts";
import { change, options } from "../state/settings.ts";
import { Select } from "../widgets/select.tsx";

const FILTERS = {
  where: { label: "Keep cells by", help: "A cell type or any other column. Only the ticked values are analysed." },
  trainWhere: {
    label: "Train on",
    help: "Only cells with the ticked values are trained on. The rest are still scored.",
  },
};

/** Keeps the cells of some types, or of some values of any other column. */
export function CellFilter({ option, columns }: { option: keyof typeof FILTERS; columns: ColumnOverview[] }): VNode {
  const filters = options.value[option] ?? [];
  const filter = filters.at(-1);
  const listable = columns.filter(({ distinct, levels }) => distinct === levels.length && distinct > 1);
  const levelsOf = (name?: string): ColumnOverview["levels"] =>
    listable.find((column) => column.name === name)?.levels ?? [];
  const keep = (column: string | undefined, values: (string | number)[]): void =>
    change({ [option]: column ? [...filters.slice(0, -1), { column, values }] : undefined });
  return (
    <>
      <Select
        {...FILTERS[option]}
        blank="all cells"
        value={filter?.column}
        choices={listable.map(({ name }) => name)}
        onChange={(column) =>
          keep(
            column,
            levelsOf(column).map(({ value }) => value),
          )
        }
      />
      {filter && (
        <div class="ticks">
          <button type="button" class="quiet" onClick={() => keep(filter.column, [])}>
            Untick all
          </button>
          {levelsOf(filter.column).map(({ value, cells }) => (
            <label>
              <input
                type="checkbox"
                checked={filter.values.includes(value)}
                onChange={({ currentTarget }) =>
                  keep(
                    filter.column,
                    currentTarget.checked
                      ? [...filter.values, value]
                      : filter.values.filter((other) => other !== value),
                  )
                }
              />
              <span title={value}>{value}</span>
              <small>{grouped(cells)}</small>
            </label>
          ))}
        </div>
      )}
    </>
  );
}
