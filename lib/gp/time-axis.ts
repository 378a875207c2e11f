import type { ModelOptions } from "../../wasm/index.ts";
import { CelldialError } from "../errors.ts";
import { haveRisingTimes, shownTimesOf } from "../labels/levels.ts";
import type { GpSettings } from "../options/schemas.ts";

/** How the model's time relates to the user's. */
export interface TimeAxis {
  /** Of each label, in the model. */
  captureTimes: number[];
  /** Of each label in the user's unit, or its rank from 1 if the labels are no times. */
  shownTimes: number[];
}

const DEFAULT_TIME_SD_IN_STEPS = 0.5;
const DEFAULT_LENGTH_SCALE_IN_STEPS = 1.5;

export function timeAxisOf(levels: { time?: number }[], { timeScale, period }: GpSettings): TimeAxis {
  const ranks = levels.map((_, level) => level + 1);
  const [shownTimes, rising] = [shownTimesOf(levels), haveRisingTimes(levels)];
  if (timeScale === "real" && !rising) {
    throw new CelldialError("bad-labels", "Real time needs labels that are rising numbers, durations or dates.", {
      remedy: { option: "timeScale", choices: ["rank"] },
    });
  }
  const real = timeScale ? timeScale === "real" : period !== undefined && rising;
  return { captureTimes: real ? shownTimes : ranks, shownTimes };
}

export function modelOptionsOf(
  { captureTimes }: TimeAxis,
  { timeSd, lengthScale, period = 0, cellSizes }: GpSettings,
): ModelOptions {
  const step = (captureTimes[captureTimes.length - 1] - captureTimes[0]) / (captureTimes.length - 1);
  return {
    kernel: { lengthScale: lengthScale ?? DEFAULT_LENGTH_SCALE_IN_STEPS * step, period },
    captureTimes: Float64Array.from(captureTimes),
    timeDeviation: timeSd ?? DEFAULT_TIME_SD_IN_STEPS * step,
    cellSizes,
  };
}

/** Piecewise linear between the labels, and carried straight on past the ends. */
export function toShownTime({ captureTimes, shownTimes }: TimeAxis): (time: number) => number {
  return (time) => {
    let after = 1;
    while (after < captureTimes.length - 1 && captureTimes[after] < time) after++;
    const share = (time - captureTimes[after - 1]) / (captureTimes[after] - captureTimes[after - 1]);
    return shownTimes[after - 1] + share * (shownTimes[after] - shownTimes[after - 1]);
  };
}
