export { Analysis } from "./analysis.ts";
export type { ClassifyResult } from "./classify/fit.ts";
export type { GeneFindingResult } from "./compare/gene-finding.ts";
export type { ComparisonResult } from "./compare/orderings.ts";
export type { EngineOptions, Progress } from "./engine.ts";
export { CelldialError, type ErrorCode, type Remedy } from "./errors.ts";
export { type Figure, figureSvg } from "./figures/figure.tsx";
export type { GpPreview, GpResult } from "./gp/fit.ts";
export { fileFromBlob, type InputFile } from "./input/file.ts";
export type { DataOverview } from "./input/overview.ts";
export type { Level, Levels } from "./labels/levels.ts";
export type { Model } from "./model/format.ts";
export type { ProjectionResult } from "./model/project.ts";
export type {
  ClassifyOptions,
  CompareOptions,
  GeneFindingOptions,
  GpOptions,
  InputOptions,
  LabelOptions,
  OrdinalOptions,
  ProjectOptions,
  SimulationOptions,
} from "./options/schemas.ts";
export type { OrdinalResult } from "./ordinal/fit.ts";
export { type OutputFile, outputFiles, present, type Result } from "./output/files.ts";
export type { Presentation } from "./output/presentation.ts";
export type { GeneProfile } from "./pipeline/gene-profile.ts";
export { VERSION } from "./version.ts";
