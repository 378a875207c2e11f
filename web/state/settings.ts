import { effect, signal, untracked } from "@preact/signals";
import type { CelldialError } from "../../lib/errors.ts";
import type { DataOverview } from "../../lib/input/overview.ts";
import { type Levels, levelsFault } from "../../lib/labels/levels.ts";
import { optionsOf } from "../../lib/options/resolve.ts";
import {
  type CompareOptions,
  type GpOptions,
  type LabelOptions,
  labelSchema,
  type OrdinalOptions,
} from "../../lib/options/schemas.ts";
import { data } from "./data.ts";
import type { Method } from "./methods.ts";
import { ask } from "./tasks.ts";

export type Options = Partial<OrdinalOptions & Omit<GpOptions & CompareOptions, "genes">>;

export const method = signal<Method>("ordinal");

/** Only what the user has set. The schemas supply the rest. */
export const options = signal<Options>({});

export interface Timeline {
  levels?: Levels;
  /** Why it cannot be fitted as it is. */
  fault?: CelldialError;
}

export const timeline = signal<Timeline>({});

export function change(changes: Options): void {
  options.value = { ...options.value, ...changes };
}

export const AS_FOUND: Options = { order: undefined, merge: undefined, exclude: undefined, bins: undefined };

function likelyTime({ columns }: DataOverview): string | undefined {
  const candidates = columns.filter(({ looksLikeTime, distinct }) => looksLikeTime && distinct > 1);
  return (candidates.find(({ name }) => /^time/i.test(name)) ?? candidates[0])?.name;
}

effect(() => {
  if (data.value && !data.value.simulated) options.value = { time: likelyTime(data.value.overview) };
});

let asked = "";
let askedOf = data.value;

effect(() => {
  const labels = optionsOf(labelSchema, options.value) as LabelOptions;
  const key = JSON.stringify(labels);
  if (key === asked && data.value === askedOf) return;
  [asked, askedOf] = [key, data.value];
  const show = (found: Timeline): void => {
    if (key === asked) timeline.value = found;
  };
  if (!data.value || !labels.time) return show({});
  untracked(() => ask(({ analysis }) => analysis.levels(labels))).then(
    (levels) => show({ levels, fault: levelsFault(levels, labels.time) }),
    (fault) => show({ fault }),
  );
});
