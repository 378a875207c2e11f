import * as z from "zod";
import { holdOutSchema, labelSchema, preprocessSchema, smoothingSchema, valuesSchema } from "./data.ts";
import { about, names } from "./fields.ts";
import { embeddingSchema } from "./steps.ts";

export const ordinalSchema = z.strictObject({
  ...labelSchema.shape,
  preset: z
    .enum(["default", "paper"])
    .default("default")
    .meta(
      about(
        "Preset",
        "paper follows psupertime: variable genes, smoothing by correlation, the stacked likelihood, no training on test cells.",
      ),
    ),
  ...preprocessSchema.shape,
  ...smoothingSchema.shape,
  likelihood: z
    .enum(["proportional-odds", "stacked", "forward", "backward"])
    .default("proportional-odds")
    .meta(about("Likelihood", "stacked is what psupertime fits; forward and backward are continuation ratios.")),
  alpha: z
    .number()
    .min(0.05)
    .max(1)
    .default(1)
    .meta(about("Elastic-net α", "1 is the lasso. Lower values keep correlated genes together.")),
  ...holdOutSchema.shape,
  score: z
    .enum(["cross-entropy", "class-error"])
    .default("cross-entropy")
    .meta(about("Score", "What cross-validation minimises.")),
  rule: z
    .enum(["1se", "best"])
    .default("1se")
    .meta(
      about("Penalty rule", "Take the strongest penalty within one standard error of the best score, or the best."),
    ),
  lambda: z
    .number()
    .positive()
    .optional()
    .meta(about("Penalty λ", "Take the penalty on the path that is nearest to this, in place of the rule's.")),
  trainOnTest: z
    .boolean()
    .default(true)
    .meta(about("Final fit on all cells", "Once tested, fit the final model on the test cells too.")),
});

export const gpSchema = z.strictObject({
  ...labelSchema.shape,
  inference: z
    .enum(["variational", "sample"])
    .default("variational")
    .meta(
      about(
        "Inference",
        "variational takes seconds at any size; sample draws from the exact posterior of small data sets.",
      ),
    ),
  timeScale: z
    .enum(["rank", "real"])
    .optional()
    .meta(
      about("Time scale", "Space the labels evenly, or by their real times. By default rank, or real with a period."),
    ),
  timeSd: z
    .number()
    .positive()
    .optional()
    .meta(
      about(
        "Time SD",
        "How far a cell may stray from its capture time, on the time scale. By default half the mean step between labels.",
      ),
    ),
  lengthScale: z
    .number()
    .positive()
    .optional()
    .meta(
      about(
        "Length scale",
        "The time over which genes change, on the time scale. By default 1.5 mean steps, which the variational fit pools with five doublings.",
      ),
    ),
  period: z
    .number()
    .positive()
    .optional()
    .meta(about("Period", "For a cycle: the time after which expression repeats.")),
  cellSizes: z.boolean().default(false).meta(about("Cell sizes", "Give each cell an offset that all its genes share.")),
  topGenes: z
    .int()
    .min(1)
    .max(2000)
    .default(100)
    .meta(about("Top genes", "Fit this many genes, those with the largest ANOVA F across labels.")),
  heldOutGenes: z
    .int()
    .min(0)
    .default(0)
    .meta(
      about(
        "Held-out genes",
        "Keep this many leading genes out of the fit, for the roughness test. With 0 it uses the next best genes.",
      ),
    ),
  cellsPerLabel: z
    .int()
    .min(2)
    .optional()
    .meta(
      about(
        "Cells per label",
        "Fit only this many cells of each label, and place the rest. The priors still come from all.",
      ),
    ),
  starts: z.int().min(1).max(64).default(12).meta(about("Starts", "Variational searches whose posteriors are pooled.")),
  chains: z.int().min(2).max(16).default(4).meta(about("Chains", "Chains to sample.")),
  draws: z
    .int()
    .min(100)
    .max(100_000)
    .optional()
    .meta(
      about("Draws", "Draws from each chain. By default 1,000, and more while the chains disagree and that is quick."),
    ),
  ...preprocessSchema.shape,
  genes: z
    .enum(["auto", "all", "variable", "transcription-factors"])
    .default("all")
    .meta(about("Genes", "Which genes are ranked: auto keeps the most variable; variable is scran's test.")),
});

export const PAPER_PRESET = {
  genes: "variable",
  smoothing: "correlation",
  likelihood: "stacked",
  trainOnTest: false,
} as const;

export const projectSchema = valuesSchema.extend({
  time: z
    .string()
    .optional()
    .meta(about("Label column", "Labels of the new cells, to list beside their places.", "COLUMN")),
  rescale: z
    .boolean()
    .default(false)
    .meta(
      about(
        "Rescale",
        "Scale genes on the new cells, for another platform. This removes any shift between the data sets.",
      ),
    ),
});

export const classifySchema = z.strictObject({
  ...labelSchema.shape,
  ...preprocessSchema.shape,
  ...holdOutSchema.shape,
});

const unsupervisedGenes = z
  .enum(["auto", "all", "variable", "transcription-factors"])
  .default("auto")
  .meta(about("Genes", "auto keeps the most variable; variable is scran's test."));

export const compareSchema = z.strictObject({
  ...labelSchema.shape,
  columns: names
    .default([])
    .meta(about("Other pseudotimes", "Columns of the metadata that hold other tools' pseudotime.", "A,B")),
  ...preprocessSchema.shape,
  genes: unsupervisedGenes,
});

export const embedSchema = z.strictObject({
  ...labelSchema.pick({ where: true, minCounts: true, minGenes: true, maxMito: true }).shape,
  ...embeddingSchema.omit({ embedOn: true }).shape,
  clusters: z.int().min(2).max(50).default(8).meta(about("Clusters", "Clusters of cells, to put in order as labels.")),
  ...preprocessSchema.shape,
  genes: unsupervisedGenes,
});

export type ClassifyOptions = z.input<typeof classifySchema>;
export type CompareOptions = z.input<typeof compareSchema>;
export type ClassifySettings = z.output<typeof classifySchema>;
export type CompareSettings = z.output<typeof compareSchema>;
export type GpOptions = z.input<typeof gpSchema>;
export type GpSettings = z.output<typeof gpSchema>;
export type OrdinalOptions = z.input<typeof ordinalSchema>;
export type ProjectOptions = z.input<typeof projectSchema>;
export type OrdinalSettings = z.output<typeof ordinalSchema>;
export type ProjectSettings = z.output<typeof projectSchema>;
export type EmbedOptions = z.input<typeof embedSchema>;
export type EmbedSettings = z.output<typeof embedSchema>;
