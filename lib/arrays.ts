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
