// What the lessons share: their simulated time course, and ways to show its results.
import { range } from "d3-array";
import type { Figure } from "../../lib/figures/figure.tsx";
import type { SimulationOptions } from "../../lib/options/schemas.ts";
import { present, type Result } from "../../lib/output/result.ts";
import type { Slider } from "./lesson.ts";

/** Labels are one unit of time apart, cells stray from them with an SD of 0.5, and curves have a length scale of 1.5. */
export const COURSE: SimulationOptions = { generator: "gp", labels: 5, labelSpecificShare: 0 };

export const SEED_SLIDER: Slider = { label: "Repeat of the experiment", stops: range(1, 21), start: 1 };

/** Those of a result's figures that it has, in the order of `ids`. */
export function figuresOf(result: Result, ...ids: string[]): Figure[] {
  const { figures } = present(result);
  return ids.flatMap((id) => figures.filter((figure) => figure.id === id));
}

export const twoPlaces = (value: number): string => (Math.round(value * 100) / 100).toFixed(2).replace("-", "−");
