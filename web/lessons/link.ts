import { least } from "d3-array";
import type { Lesson, Settings, Slider } from "./lesson.ts";
import { batches } from "./topics/batches.ts";
import { lengthScale } from "./topics/length-scale.ts";
import { penalty } from "./topics/penalty.ts";
import { pseudotime } from "./topics/pseudotime.ts";

export const LESSONS: Lesson[] = [pseudotime, penalty, batches, lengthScale];

/** All that a link carries. */
export interface Place {
  lesson: Lesson;
  settings: Settings;
}

function nearestStop({ stops, start }: Slider, wanted: number | undefined): number {
  if (wanted === undefined || Number.isNaN(wanted)) return start;
  const clamped = Math.min(Math.max(wanted, Math.min(...stops)), Math.max(...stops));
  return least(stops, (stop) => Math.abs(stop - clamped)) ?? start;
}

export function placeIn(lesson: Lesson, wanted: Partial<Settings>): Place {
  const settings = Object.entries(lesson.sliders).map(([name, slider]) => [name, nearestStop(slider, wanted[name])]);
  return { lesson, settings: Object.fromEntries(settings) };
}

export function readLink(query: string): Place {
  const given = new URLSearchParams(query);
  const lesson = LESSONS.find(({ id }) => id === given.get("lesson")) ?? LESSONS[0];
  return placeIn(lesson, Object.fromEntries([...given].map(([name, text]) => [name, Number.parseFloat(text)])));
}

export function linkTo({ lesson, settings }: Place): string {
  const values = Object.entries(settings).map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams([["lesson", lesson.id], ...values])}`;
}
