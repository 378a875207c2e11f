import { CelldialError } from "../errors.ts";
import { MOST_LEVELS } from "../labels/levels.ts";
import { quoteSome } from "../text.ts";
import type { Column } from "./grid.ts";

const MOST_PARTS = 6;

/** Labels that are part of the cell IDs: "id1", "id2", … for the parts between separators that take few values. */
export function idParts(cells: string[]): Column[] {
  // A point between digits belongs to a number, as in "E14.5_c7".
  const split = (id: string): string[] => id.split(/[_\-:|\s]+|(?<!\d)\.|\.(?!\d)/, MOST_PARTS);
  if (split(cells[0]).length < 2) return [];
  const parts = cells.map(split);
  return parts[0].flatMap((_, part) => {
    const values = parts.map((own) => own[part] ?? "");
    const { size } = new Set(values);
    return size > 1 && size <= Math.min(MOST_LEVELS, cells.length / 2) ? [{ name: `id${part + 1}`, values }] : [];
  });
}

/** The column "id": what a pattern's first group, or else all of it, matches in each cell ID. */
export function idMatches(cells: string[], source: string): Column {
  const refuse = (reason: string): never => {
    throw new CelldialError("bad-option", reason, { remedy: { option: "idPattern" } });
  };
  let pattern: RegExp;
  try {
    pattern = new RegExp(source);
  } catch (error) {
    return refuse(`${(error as Error).message}.`);
  }
  const values = cells.map((id) => pattern.exec(id)).map((match) => match?.[1] ?? match?.[0] ?? "");
  return values.some(Boolean)
    ? { name: "id", values }
    : refuse(`The pattern matches no cell ID, such as ${quoteSome(cells.slice(0, 2))}.`);
}
