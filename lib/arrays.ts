/** The label, group or position of something that has none; the core's `kNone`. */
export const NONE = -1;

export const sequence = (count: number): Int32Array => new Int32Array(count).map((_, index) => index);

export const indicesWhere = (count: number, holds: (index: number) => boolean): Int32Array =>
  sequence(count).filter(holds);

export const pick = <Item>(items: ArrayLike<Item>, indices: ArrayLike<number>): Item[] =>
  Array.from(indices, (index) => items[index]);

export function countWhere<Item>(items: ArrayLike<Item>, holds: (item: Item, index: number) => boolean): number {
  let count = 0;
  for (let index = 0; index < items.length; index++) if (holds(items[index], index)) count++;
  return count;
}

export const shareWhere = <Item>(items: ArrayLike<Item>, holds: (item: Item, index: number) => boolean): number =>
  countWhere(items, holds) / Math.max(items.length, 1);

/** How often each item occurs, in order of first appearance. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The first position of each name. */
export function positionsOf(names: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (let index = names.length - 1; index >= 0; index--) positions.set(names[index], index);
  return positions;
}

export function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

/** Writes each of `values` into `target` at its position, and returns `target`. */
export function scatter<Target extends { [index: number]: Item }, Item>(
  values: ArrayLike<Item>,
  positions: ArrayLike<number>,
  target: Target,
): Target {
  for (let index = 0; index < values.length; index++)
    (target as Record<number, Item>)[positions[index]] = values[index];
  return target;
}

/** The values of each group, without those that are NaN. */
export function groupValues(groups: Int32Array, values: Float32Array): Map<number, number[]> {
  const grouped = new Map<number, number[]>();
  for (let item = 0; item < groups.length; item++) {
    if (!Number.isNaN(values[item]) && !grouped.get(groups[item])?.push(values[item]))
      grouped.set(groups[item], [values[item]]);
  }
  return grouped;
}

export const areEqual = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
  a.length === b.length && countWhere(a, (value, index) => !Object.is(value, b[index])) === 0;
