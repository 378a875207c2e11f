import * as z from "zod";
import type { Reference } from "../../wasm/index.ts";

// Compiling validators at run time would break a strict content security policy.
z.config({ jitless: true });

/** Every option is written here once. Flags, form fields, validation and the reference page derive from it. */
const about = (title: string, description: string, value?: string) => ({ title, description, value });

const names = z.array(z.coerce.string<string | number>());

const seed = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)
  .default(1)
  .meta(about("Seed", "One seed gives one result, on any number of threads."));

export const inputSchema = z.strictObject({
  metadata: z
    .string()
    .optional()
    .meta(about("Metadata", "The table of cell annotations. By default it is found among the input files.", "FILE")),
  sampleSheet: z
    .string()
    .optional()
    .meta(
      about("Sample sheet", "A table with a row for each sample: its name, and its time, donor or condition.", "FILE"),
    ),
  idPattern: z
    .string()
    .optional()
    .meta(
      about(
        "ID pattern",
        'A regular expression for the part of each cell ID that is a label. It makes the column "id".',
        "REGEX",
      ),
    ),
  layer: z
    .string()
    .optional()
    .meta(
      about(
        "Layer",
        "Which of several matrices to read, such as X, raw or a layer of an h5ad file. By default the main one.",
        "NAME",
      ),
    ),
  cellsIn: z
    .enum(["rows", "columns"])
    .optional()
    .meta(about("Cells are in", "Where the matrix has its cells. By default its names and the metadata decide.")),
  decimal: z
    .enum(["point", "comma"])
    .optional()
    .meta(about("Decimal mark", "The decimal mark of a table. By default its numbers decide.")),
  missing: z
    .enum(["refuse", "zero"])
    .default("refuse")
    .meta(about("Missing values", "What to do with expression values that are empty or NA.")),
});

export const labelSchema = z.strictObject({
  time: z
    .string()
    .min(1)
    .meta(about("Time column", "The labels: a column of the metadata, or a row or column of the matrix.", "COLUMN")),
  order: names
    .optional()
    .meta(about("Order", "The labels from first to last. Numbers, durations and dates order themselves.", "A,B,C")),
  merge: z
    .array(names)
    .default([])
    .meta(about("Merge", "Labels to treat as one. May be repeated.", "A,B")),
  exclude: names.default([]).meta(about("Exclude", "Labels whose cells are scored but not trained on.", "A,B")),
  bins: z
    .int()
    .min(2)
    .max(50)
    .optional()
    .meta(about("Bins", "Group the labels into this many bins with about as many cells each.")),
  sample: z
    .string()
    .optional()
    .meta(about("Sample column", "Replicates, such as wells or donors. Whole samples are then held out.", "COLUMN")),
  where: z
    .array(z.strictObject({ column: z.string(), values: names }))
    .default([])
    .meta(about("Cell filter", "Analyse only the cells with one of these values. May be repeated.", "COLUMN=A,B")),
  minCounts: z.number().min(0).optional().meta(about("Fewest counts", "Leave out cells with a lower total.")),
  minGenes: z.int().min(0).optional().meta(about("Fewest genes", "Leave out cells with fewer genes detected.")),
  maxMito: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .meta(about("Most mitochondrial", "Leave out cells with a larger share of counts in MT- genes, from 0 to 1.")),
});

export const valuesSchema = z.strictObject({
  values: z
    .enum(["counts", "log", "linear", "ct"])
    .optional()
    .meta(
      about("Values", "What the stored values are; linear means TPM, FPKM or the like. By default they are guessed."),
    ),
});

export const preprocessSchema = valuesSchema.extend({
  transform: z
    .enum(["log", "pearson", "arcsinh"])
    .default("log")
    .meta(
      about(
        "Transform",
        "log2(1 + x), Pearson residuals of counts, or arcsinh for cytometry. Log values stay as they are.",
      ),
    ),
  sizeFactors: z
    .enum(["auto", "on", "off"])
    .default("auto")
    .meta(about("Size factors", "Scale each cell's counts to the mean total. auto does so from 500 genes up.")),
  cofactor: z
    .number()
    .positive()
    .default(5)
    .meta(about("Arcsinh cofactor", "Values are divided by this before arcsinh.")),
  ctCeiling: z
    .number()
    .optional()
    .meta(about("Ct ceiling", "The Ct at which a gene counts as undetected. By default the highest Ct in the data.")),
  minDetected: z
    .number()
    .min(0)
    .max(1)
    .default(0.01)
    .meta(about("Detection filter", "Drop genes detected in at most this share of the cells.")),
  genes: z
    .enum(["auto", "all", "variable", "correlated"])
    .default("auto")
    .meta(
      about(
        "Genes",
        "auto keeps the most variable; variable is scran's test; correlated needs |Spearman| over 0.2 with the label.",
      ),
    ),
  maxGenes: z.int().min(1).default(2000).meta(about("Most genes", "How many genes auto keeps.")),
  geneList: names.optional().meta(about("Gene list", "Choose only among these genes, by ID or symbol.", "A,B,C")),
  seed,
});

export const smoothingSchema = z.strictObject({
  smoothing: z
    .enum(["components", "correlation", "none"])
    .default("components")
    .meta(
      about(
        "Smoothing",
        "Average each cell with its nearest, by cosine in principal components or by correlation over the genes.",
      ),
    ),
  neighbours: z
    .int()
    .min(1)
    .max(200)
    .default(10)
    .meta(about("Neighbours", "Cells in each average, itself included; at most a fifteenth of all cells.")),
  components: z
    .int()
    .min(2)
    .max(100)
    .default(30)
    .meta(about("Components", "Principal components in which neighbours are sought.")),
});

export const holdOutSchema = z.strictObject({
  folds: z.int().min(2).max(20).default(5).meta(about("Folds", "Folds of cross-validation.")),
  testShare: z
    .number()
    .min(0)
    .max(0.5)
    .default(0.1)
    .meta(about("Test share", "The share of cells or samples set aside for testing.")),
});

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
    .enum(["auto", "all", "variable"])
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

export const compareSchema = z.strictObject({
  ...labelSchema.shape,
  columns: names
    .default([])
    .meta(about("Other pseudotimes", "Columns of the metadata that hold other tools' pseudotime.", "A,B")),
  ...preprocessSchema.shape,
  genes: z
    .enum(["auto", "all", "variable"])
    .default("auto")
    .meta(about("Genes", "auto keeps the most variable; variable is scran's test.")),
});

const share = (fallback: number, title: string, description: string) =>
  z.number().min(0).max(1).default(fallback).meta(about(title, description));

const cellTypes = z.int().min(1).max(20).default(1).meta(about("Cell types", "Cell types, in equal numbers."));

export const simulationSchema = z.strictObject({
  cells: z
    .int()
    .min(2)
    .max(2_000_000)
    .default(1000)
    .meta(about("Cells", "Cells in all, shared evenly among the labels.")),
  genes: z.int().min(1).max(100_000).default(1000).meta(about("Genes", "Genes in all.")),
  labels: z.int().min(2).max(50).default(10).meta(about("Labels", "Time points.")),
  timeSeriesShare: share(0.3, "Time-series genes", "The share of genes that follow time."),
  labelSpecificShare: share(0.1, "Label-specific genes", "The share of genes that are high at one label alone."),
  transientShare: share(0, "Transient genes", "The share of genes that rise and fall again."),
  typeSeriesShare: share(0, "Per-type trends", "The share of genes with a trend of their own in each cell type."),
  batchShare: share(0, "Batch genes", "The share of genes that shift from sample to sample."),
  replicates: z.int().min(1).max(50).default(1).meta(about("Replicates", "Samples at each time point.")),
  cellTypes,
  generator: z
    .enum(["counts", "gp"])
    .default("counts")
    .meta(about("Generator", "Negative-binomial counts, or log values from the Gaussian-process model.")),
  seed,
});

export const geneFindingSchema = z.strictObject({
  cells: z
    .int()
    .min(100)
    .max(20_000)
    .default(575)
    .meta(about("Cells", "Cells in each simulation; the default is the paper's.")),
  genes: z
    .int()
    .min(50)
    .max(10_000)
    .default(2666)
    .meta(about("Genes", "Genes in each simulation; the default is the paper's.")),
  labels: z.int().min(2).max(50).default(7).meta(about("Labels", "Time points; the default is the paper's.")),
  cellTypes: cellTypes.meta(
    about("Cell types", "With several, one pooled fit is compared with one fit for each type."),
  ),
  seeds: z.int().min(1).max(100).default(20).meta(about("Seeds", "Simulations of each mix of genes.")),
  seed,
});

/** `reference` is what `Analysis.reference` returns. */
export type SimulationOptions = z.input<typeof simulationSchema> & { reference?: Reference };
export type ClassifyOptions = z.input<typeof classifySchema>;
export type CompareOptions = z.input<typeof compareSchema>;
export type GeneFindingOptions = z.input<typeof geneFindingSchema>;
export type ClassifySettings = z.output<typeof classifySchema>;
export type CompareSettings = z.output<typeof compareSchema>;
export type GeneFindingSettings = z.output<typeof geneFindingSchema>;
export type SimulationSettings = z.output<typeof simulationSchema>;
export type GpOptions = z.input<typeof gpSchema>;
export type GpSettings = z.output<typeof gpSchema>;
export type InputOptions = z.input<typeof inputSchema>;
export type LabelOptions = z.input<typeof labelSchema>;
export type OrdinalOptions = z.input<typeof ordinalSchema>;
export type ProjectOptions = z.input<typeof projectSchema>;

export type InputSettings = z.output<typeof inputSchema>;
export type LabelSettings = z.output<typeof labelSchema>;
export type PreprocessSettings = z.output<typeof preprocessSchema>;
export type SmoothingSettings = z.output<typeof smoothingSchema>;
export type HoldOutSettings = z.output<typeof holdOutSchema>;
export type OrdinalSettings = z.output<typeof ordinalSchema>;
export type ProjectSettings = z.output<typeof projectSchema>;
export type ValueScale = NonNullable<PreprocessSettings["values"]>;
