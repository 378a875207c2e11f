import type { Model } from "../model/format.ts";
import {
  classifySchema,
  compareSchema,
  embedSchema,
  geneFindingSchema,
  gpSchema,
  ordinalSchema,
  projectSchema,
} from "../options/schemas.ts";
import type { Result } from "../output/result.ts";
import type { Steps } from "./follow-up.ts";
import type { StepOptions } from "./options.ts";

/** By the name of the command. */
export const METHOD_SCHEMAS = {
  ordinal: ordinalSchema,
  gp: gpSchema,
  classify: classifySchema,
  compare: compareSchema,
  "compare-genes": geneFindingSchema,
  embed: embedSchema,
  project: projectSchema,
};

export type MethodName = keyof typeof METHOD_SCHEMAS;

/** All that it takes to make a run again from the data. */
export interface Recipe {
  method: MethodName;
  options: object;
  /** The steps after a fit. */
  steps?: StepOptions;
  /** For `project`. */
  model?: Model;
}

export interface Run {
  /** With every default filled in, so that it outlasts a change of defaults. */
  recipe: Recipe;
  result: Result;
  steps?: Steps;
}
