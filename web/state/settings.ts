import { effect, signal, untracked } from "@preact/signals";
import type { CelldialError } from "../../lib/errors.ts";
import type { DataOverview } from "../../lib/input/overview.ts";
import { type Levels, levelsFault } from "../../lib/labels/levels.ts";
import type { Model } from "../../lib/model/format.ts";
import { optionsOf } from "../../lib/options/resolve.ts";
import {
  type CompareOptions,
  type GpOptions,
  type LabelOptions,
  labelSchema,
  type OrdinalOptions,
} from "../../lib/options/schemas.ts";
import type { MethodName } from "../../lib/steps/recipe.ts";
import { data, lacksFiles } from "./session.ts";
import { ask } from "./tasks.ts";

export type Options = Partial<OrdinalOptions & Omit<GpOptions & CompareOptions, "genes">>;

export const method = signal<MethodName>("ordinal");

/** Only what the user has set. The schemas supply the rest. */
export const options = signal<Options>({});

/** The saved model that the user has opened, to place cells with. */
export const model = signal<Model | undefined>();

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

/** The settings for data that have just been read. */
export function startAfresh({ columns }: DataOverview): void {
  const candidates = columns.filter(({ looksLikeTime, distinct }) => looksLikeTime && distinct > 1);
  options.value = { time: (candidates.find(({ name }) => /^time/i.test(name)) ?? candidates[0])?.name };
}

let asked = "";

effect(() => {
  const labels = optionsOf(labelSchema, options.value) as LabelOptions;
  const ready = data.value && !lacksFiles(data.value) && data.value.id;
  const key = JSON.stringify([ready, labels]);
  if (key === asked) return;
  asked = key;
  const show = (found: Timeline): void => {
    if (key === asked) timeline.value = found;
  };
  if (!ready || !labels.time) return show({});
  untracked(() => ask(({ analysis }) => analysis.levels(labels))).then(
    (levels) => show({ levels, fault: levelsFault(levels, labels.time) }),
    (fault) => show(fault.code === "cancelled" ? {} : { fault }),
  );
});
