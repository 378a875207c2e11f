import { range } from "d3-array";
import type { VNode } from "preact";
import { significant, withMinus } from "../text.ts";
import { rowCount, type Table, type Value } from "./table.ts";

export function shownValue(value: Value): string {
  if (typeof value !== "number") return String(value ?? "");
  if (Number.isNaN(value)) return "";
  if (Number.isInteger(value)) return String(value);
  return withMinus(Math.abs(value) < 0.001 ? value.toExponential(1) : significant(value));
}

/** A short table, for people to read. */
export function TableView({ table, caption }: { table: Table; caption: string }): VNode | null {
  const columns = Object.entries(table).filter(([, values]) => values);
  if (rowCount(table) === 0) return null;
  return (
    <table>
      <caption>{caption}</caption>
      <tr>
        {columns.map(([name]) => (
          <th scope="col">{name.replaceAll("_", " ")}</th>
        ))}
      </tr>
      {range(rowCount(table)).map((row) => (
        <tr>
          {columns.map(([, values]) => (
            <td class={typeof values?.[row] === "number" ? "number" : undefined}>{shownValue(values?.[row])}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}
