export { Analysis } from "./analysis.ts";
export type { ClassifyResult } from "./classify/fit.ts";
export type { GeneFindingResult } from "./compare/gene-finding.ts";
export type { ComparisonResult } from "./compare/orderings.ts";
export type { EmbedResult } from "./embedding/embed.ts";
export type { EngineOptions, Progress } from "./engine.ts";
export { CelldialError, type ErrorCode, type Remedy } from "./errors.ts";
export { type Figure, figureSvg } from "./figures/figure.tsx";
export { type GeneSets, readGeneSets } from "./gene-sets/gmt.ts";
export { loadTranscriptionFactors } from "./gene-sets/human.ts";
export type { GpPreview, GpResult } from "./gp/fit.ts";
export type { FitComparison } from "./groups/comparison.ts";
export { presentFitComparison } from "./groups/present-comparison.tsx";
export { fileFromBlob, type InputFile } from "./input/file.ts";
export type { DataOverview } from "./input/overview.ts";
export type { Level, Levels } from "./labels/levels.ts";
export type { Model } from "./model/format.ts";
export type { ProjectionResult } from "./model/project.ts";
export type {
  ClassifyOptions,
  CompareOptions,
  EmbedOptions,
  GeneFindingOptions,
  GpOptions,
  InputOptions,
  LabelOptions,
  OrdinalOptions,
  ProjectOptions,
  SimulationOptions,
} from "./options/schemas.ts";
export type { OrdinalResult } from "./ordinal/fit.ts";
export { type OutputFile, outputFiles } from "./output/files.ts";
export type { Presentation } from "./output/presentation.ts";
export { present, type Result } from "./output/result.ts";
export type { GeneProfile } from "./pipeline/gene-profile.ts";
export { projectBytes, readProject } from "./saved/index.ts";
export type { Project } from "./saved/project.ts";
export type { Fit } from "./steps/fit.ts";
export type { Steps } from "./steps/follow-up.ts";
export type { StepOptions } from "./steps/options.ts";
export { presentStep } from "./steps/present.ts";
export type { Recipe, Run } from "./steps/recipe.ts";
export { VERSION } from "./version.ts";
