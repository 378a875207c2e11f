import { tally } from "../arrays.ts";
import { CelldialError } from "../errors.ts";
import type { Column } from "../input/grid.ts";
import { isMissing } from "../input/vocabulary.ts";
import type { LabelSettings } from "../options/schemas.ts";
import { quote, quoteSome } from "../text.ts";
import { dateReadings } from "./dates.ts";
import { readTimes } from "./times.ts";

/** One step of the time course. */
export interface Level {
  name: string;
  /** The labels in the file that it stands for. */
  members: string[];
  cells: number;
  /** In the labels' own unit, when they have one. */
  time?: number;
}

export interface Levels {
  levels: Level[];
  excluded: Level[];
  /** Where the order comes from. With "none" the levels are as they first appear, and nothing can be fitted. */
  orderedBy: "user" | "labels" | "file" | "none";
  unit?: string;
}

export const MOST_LEVELS = 50;

function combine(parts: Level[], name: string): Level {
  const cells = parts.reduce((sum, part) => sum + part.cells, 0);
  const timed = parts.every(({ time }) => time !== undefined);
  const time = timed ? parts.reduce((sum, part) => sum + (part.time ?? 0) * part.cells, 0) / cells : undefined;
  return { name, members: parts.flatMap(({ members }) => members), cells, time };
}

/** The level that the user means by `name`, allowing for letter case and for "1.0" against "1". */
function findLevel(levels: Level[], name: string): Level | undefined {
  const having = (same: (label: string) => boolean): Level | undefined =>
    levels.find((level) => same(level.name) || level.members.some(same));
  return (
    having((label) => label === name) ??
    having((label) => label.toLowerCase() === name.toLowerCase() || Number(label) === Number(name))
  );
}

function requireLevel(levels: Level[], name: string, option: string): Level {
  const level = findLevel(levels, name.trim());
  if (level) return level;
  const known = quoteSome(
    levels.map(({ name }) => name),
    12,
  );
  throw new CelldialError("bad-labels", `No cell has the label ${quote(name)}. The labels are ${known}.`, {
    remedy: { option },
  });
}

/** Joins labels that are one time or one word spelled in several ways, such as "1" and "1.0", or "Early" and "early". */
function joinSpellings(levels: Level[], keys: (number | string)[]): Map<number | string, Level> {
  const joined = new Map<number | string, Level>();
  for (const [index, level] of levels.entries()) {
    const earlier = joined.get(keys[index]);
    joined.set(keys[index], earlier ? { ...combine([earlier, level], earlier.name), time: earlier.time } : level);
  }
  return joined;
}

function naturalOrder(levels: Level[], stored?: string[]): Omit<Levels, "excluded"> {
  const names = levels.map(({ name }) => name);
  const times = readTimes(names);
  const timed = levels.map((level, index) => ({ ...level, time: times?.measured ? times.values[index] : undefined }));
  if (stored && names.every((name) => stored.includes(name))) {
    return {
      levels: timed.sort((a, b) => stored.indexOf(a.name) - stored.indexOf(b.name)),
      orderedBy: "file",
      unit: times?.unit,
    };
  }
  if (times) {
    const sorted = [...joinSpellings(timed, times.values)].sort(([a], [b]) => Number(a) - Number(b));
    return { levels: sorted.map(([, level]) => level), orderedBy: "labels", unit: times.unit };
  }
  return {
    levels: [
      ...joinSpellings(
        levels,
        names.map((name) => name.toLowerCase()),
      ).values(),
    ],
    orderedBy: "none",
  };
}

function inUserOrder(levels: Level[], order: string[], excluded: Level[]): Level[] {
  const ordered = new Set(
    order
      .filter((name) => findLevel(levels, name) || !findLevel(excluded, name))
      .map((name) => requireLevel(levels, name, "order")),
  );
  const absent = levels.filter((level) => !ordered.has(level)).map(({ name }) => name);
  if (absent.length === 0) return [...ordered];
  throw new CelldialError(
    "bad-labels",
    `The order leaves out ${quoteSome(absent, 12)}. Add every label to it, or exclude those that do not belong.`,
    { remedy: { option: "exclude" } },
  );
}

function merged(levels: Level[], group: string[]): Level[] {
  const wanted = new Set(group.map((name) => requireLevel(levels, name, "merge")));
  const parts = levels.filter((level) => wanted.has(level));
  const joined = combine(parts, parts.map(({ name }) => name).join("+"));
  return levels.flatMap((level) => (level === parts[0] ? [joined] : wanted.has(level) ? [] : [level]));
}

/** Runs of neighbouring levels with about as many cells each. */
function binned(levels: Level[], count: number): Level[] {
  let cellsLeft = levels.reduce((sum, { cells }) => sum + cells, 0);
  const bins: Level[] = [];
  for (let next = 0; next < levels.length; ) {
    const binsLeft = count - bins.length;
    const start = next;
    let cells = levels[next++].cells;
    while (next <= levels.length - binsLeft && cells + levels[next].cells / 2 <= cellsLeft / binsLeft)
      cells += levels[next++].cells;
    const [first, last] = [levels[start].name, levels[next - 1].name];
    bins.push(combine(levels.slice(start, next), first === last ? first : `${first} to ${last}`));
    cellsLeft -= cells;
  }
  return bins;
}

/** Turns a column's values into the steps of a time course, as far as the settings allow. */
export function arrangeLevels(
  { values, order: stored }: Column,
  settings: Pick<LabelSettings, "order" | "merge" | "exclude" | "bins">,
): Levels {
  const found = [...tally(values)]
    .filter(([value]) => !isMissing(value))
    .map(([name, cells]): Level => ({ name, members: [name], cells }));
  const named = new Set(settings.exclude.map((name) => requireLevel(found, name, "exclude").name.toLowerCase()));
  const excluded = found.filter(({ name }) => named.has(name.toLowerCase()));
  let { levels, orderedBy, unit } = naturalOrder(
    found.filter((level) => !excluded.includes(level)),
    stored,
  );
  for (const group of settings.merge) levels = merged(levels, group);
  if (settings.order) [levels, orderedBy] = [inUserOrder(levels, settings.order, excluded), "user"];
  if (settings.bins && orderedBy !== "none") levels = binned(levels, settings.bins);
  return { levels, excluded, orderedBy, unit };
}

/** Why these levels cannot be fitted, if they cannot. */
export function levelsFault({ levels, orderedBy }: Levels, column: string): CelldialError | undefined {
  const names = levels.map(({ name }) => name);
  const fault = (reason: string, option: string): CelldialError =>
    new CelldialError("bad-labels", reason, { remedy: { option } });
  if (levels.length < 2) {
    return fault(
      `A time course needs two labels or more, but ${quote(column)} has ${names.length > 0 ? `only ${quote(names[0])}` : "none"}.`,
      "time",
    );
  }
  if (orderedBy === "none") {
    const cause =
      dateReadings(names).length > 1 ? "could have the day or the month first" : "have no order of their own";
    return fault(`The labels ${quoteSome(names, 12)} ${cause}. Give their order.`, "order");
  }
  if (levels.length > MOST_LEVELS) {
    return fault(
      `${quote(column)} has ${levels.length} different values, and at most ${MOST_LEVELS} are fitted as labels. Group them into bins.`,
      "bins",
    );
  }
  return undefined;
}

/** The levels' own times if these rise, and otherwise their ranks from 1. */
export function shownTimesOf(levels: { time?: number }[]): number[] {
  return haveRisingTimes(levels) ? levels.map(({ time = 0 }) => time) : levels.map((_, level) => level + 1);
}

export const haveRisingTimes = (levels: { time?: number }[]): boolean =>
  levels.every(({ time = Number.NaN }, level) => time > (levels[level - 1]?.time ?? -Infinity));
