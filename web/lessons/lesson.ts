import type { Figure } from "../../lib/figures/figure.tsx";
import type { Finding } from "../../lib/output/finding.ts";
import type { Backend } from "../worker/connection.ts";

export interface Slider {
  label: string;
  /** The values that it can take, from left to right. */
  stops: number[];
  start: number;
  unit?: string;
}

/** The value of each slider, by the name that it has in a link. */
export type Settings<Name extends string = string> = Record<Name, number>;

export interface Outcome {
  findings: Finding[];
  figures: Figure[];
}

export interface Lesson<Name extends string = string> {
  id: string;
  /** For the list of lessons. */
  name: string;
  title: string;
  introduction: string;
  sliders: Record<Name, Slider>;
  /** Things to try. Each sets some sliders and puts the rest back to their start. */
  trials: { action: string; settings: Partial<Settings<Name>>; effect: string }[];
  run(analysis: Backend["analysis"], settings: Settings<Name>): Promise<Outcome>;
}
