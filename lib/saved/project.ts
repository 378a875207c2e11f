import * as z from "zod";
import type { DataOverview } from "../input/overview.ts";
import type { InputOptions, SimulationOptions } from "../options/schemas.ts";
import { METHOD_SCHEMAS, type MethodName, type Run } from "../steps/recipe.ts";

/**
 * Projects that users have saved must open in every later release. They hold results as the library returns them, so
 * any change to a result but an optional field needs a new version and a migration.
 */
export const PROJECT_FORMAT = "celldial-project";
export const PROJECT_FORMAT_VERSION = 1;
export const PROJECT_EXTENSION = ".celldial";

export const isProjectFile = ({ name }: { name: string }): boolean => name.toLowerCase().endsWith(PROJECT_EXTENSION);

export interface FileRecord {
  name: string;
  size: number;
  sha256: string;
}

/** A column that the user made, with a value for each loaded cell. */
export interface Annotation {
  name: string;
  values: string[];
}

/** How to get a data set back, given its files. */
export interface DataSource {
  input: InputOptions;
  /** In place of files. */
  simulation?: SimulationOptions;
  annotations: Annotation[];
}

/** One data set, and the runs made on it. */
export interface Project extends DataSource {
  name: string;
  files: FileRecord[];
  overview: DataOverview;
  /** Oldest first. */
  runs: Run[];
}

const options = z.record(z.string(), z.unknown());

/** project.json: all but the results, in plain JSON. Options are checked when they are used. */
export const manifestSchema = z.object({
  format: z.literal(PROJECT_FORMAT),
  formatVersion: z.literal(PROJECT_FORMAT_VERSION),
  celldialVersion: z.string(),
  name: z.string(),
  files: z.array(z.object({ name: z.string(), size: z.number(), sha256: z.string() })),
  input: options,
  simulation: options.optional(),
  annotations: z.array(z.object({ name: z.string(), values: z.array(z.string()) })),
  recipes: z
    .array(
      z.object({
        method: z.enum(Object.keys(METHOD_SCHEMAS) as MethodName[]),
        options,
        steps: z.record(z.string(), options).optional(),
        model: options.optional(),
      }),
    )
    .min(1),
});

export const MANIFEST_MEMBER = "project.json";
export const RESULTS_MEMBER = "results.json";
export const dataMember = (index: number): string => `data/${index + 1}`;
