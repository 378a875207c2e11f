import type { Level } from "../../lib/labels/levels.ts";
import { change, options } from "./settings.ts";

const keyOf = ({ members }: Level): string => members[0];

export function moveLevel(levels: Level[], from: number, to: number): void {
  change({ order: levels.toSpliced(from, 1).toSpliced(to, 0, levels[from]).map(keyOf) });
}

export function mergeWithNext(levels: Level[], index: number): void {
  change({ merge: [...(options.value.merge ?? []), [keyOf(levels[index]), keyOf(levels[index + 1])]] });
}

export function excludeLevel({ members }: Level): void {
  const { exclude = [], merge = [] } = options.value;
  change({ exclude: [...exclude, ...members], merge: merge.filter(([first]) => !members.includes(String(first))) });
}

export function includeLevel({ name }: Level): void {
  const { exclude = [], order } = options.value;
  change({
    exclude: exclude.filter((other) => other !== name),
    order: order && (order.includes(name) ? order : [...order, name]),
  });
}
