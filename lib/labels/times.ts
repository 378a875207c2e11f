import { dateReadings } from "./dates.ts";

/** Where labels stand in time, when they say so themselves. */
export interface Times {
  values: number[];
  unit?: string;
  /** False when the values only give the order, as when embryonic and postnatal days mix. */
  measured: boolean;
}

interface Unit {
  name: string;
  family: string;
  size: number;
  pattern: RegExp;
}

const unit = (name: string, family: string, size: number, pattern: RegExp): Unit => ({ name, family, size, pattern });

const UNITS = [
  unit("seconds", "time", 1 / 3600, /^(s|secs?|seconds?)$/),
  unit("minutes", "time", 1 / 60, /^(mins?|minutes?)$/),
  unit("hours", "time", 1, /^(h|hrs?|hours?|hp[a-z])$/),
  unit("days", "time", 24, /^(d|days?|dp[a-z]|div)$/),
  unit("weeks", "time", 168, /^(w|wks?|weeks?|wp[a-z]|pcw|gw)$/),
  unit("months", "time", 730.5, /^(mos?|months?)$/),
  unit("years", "time", 8766, /^(y|yrs?|years?|yo)$/),
  unit("nM", "dose", 1, /^nm$/),
  unit("µM", "dose", 1e3, /^[uµμ]m$/),
  unit("mM", "dose", 1e6, /^mm$/),
];

// "donor 1" and "cluster 2" also hold a number, but it is no time.
const TIME_PREFIX = /^(|e|p|t|tp|time|timepoint|age|stage|st|cs|hh|zt|ct|dose|passage|visit|m)$/;
const NUMBER = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?`;
const LABEL = new RegExp(
  String.raw`^([<>≤≥]=?)?\s*([\p{L} _]*?)[ _]*(?:(?<=\p{L})[.-])?([+-]?${NUMBER})(?:\s*(?:-|–|to|_)\s*\2(${NUMBER}))?(\+)?[ _-]*(\p{L}*)\.?$`,
  "u",
);

interface Reading {
  value: number;
  prefix: string;
  suffix: string;
  unit?: Unit;
}

function readLabel(label: string): Reading | undefined {
  const match = LABEL.exec(label.toLowerCase().replace("−", "-"));
  if (!match) return undefined;
  const [, bound = "", word, from, to = from, plus, suffix] = match;
  const prefix = word.replace(/[ _]/g, "");
  const unit = UNITS.find(({ pattern }) => pattern.test(suffix || prefix));
  if (!TIME_PREFIX.test(prefix) && (suffix || !unit)) return undefined;
  const middle = (Number(from.replace(",", ".")) + Number(to.replace(",", "."))) / 2;
  // "> 650" must follow "650" and "580-650", however little.
  const side = Number(/[>≥]/.test(bound) || plus !== undefined) - Number(/[<≤]/.test(bound));
  return { value: middle + side * 1e-6 * Math.max(Math.abs(middle), 1), prefix, suffix, unit };
}

function fromReadings(readings: Reading[]): Times | undefined {
  const marked = readings.filter(({ value, prefix, suffix }) => value !== 0 || prefix || suffix);
  const [first = readings[0]] = marked;
  const values = readings.map(({ value }) => value);
  if (marked.every(({ prefix, suffix }) => prefix === first.prefix && suffix === first.suffix)) {
    return { values, unit: first.unit?.name, measured: true };
  }
  if (marked.every(({ unit }) => unit && unit.family === first.unit?.family)) {
    const smallest = UNITS.find((unit) => marked.some((reading) => reading.unit === unit)) as Unit;
    const converted = readings.map(({ value, unit = smallest }) =>
      Number(((value * unit.size) / smallest.size).toPrecision(12)),
    );
    return { values: converted, unit: smallest.name, measured: true };
  }
  if (readings.every(({ prefix, suffix }) => (prefix === "e" || prefix === "p") && !suffix)) {
    return { values: readings.map(({ value, prefix }) => value + (prefix === "p" ? 1e6 : 0)), measured: false };
  }
  return undefined;
}

function fromDates(labels: string[]): Times | undefined {
  const [days, otherDays = days] = dateReadings(labels);
  if (!days) return undefined;
  const orderOf = (values: number[]): string => [...values.keys()].sort((a, b) => values[a] - values[b]).join();
  if (orderOf(days) !== orderOf(otherDays)) return undefined;
  const measured = days.every((day, index) => day === otherDays[index]);
  return { values: days, unit: measured ? "days" : undefined, measured };
}

/** Reads numbers, durations ("8h", "day 10"), stages ("E14.5"), ranges ("210-270", "> 650") and dates. */
export function readTimes(labels: string[]): Times | undefined {
  if (labels.length === 0) return undefined;
  const dates = fromDates(labels);
  if (dates) return dates;
  const readings = labels.map(readLabel);
  return readings.every((reading) => reading !== undefined) ? fromReadings(readings) : undefined;
}
