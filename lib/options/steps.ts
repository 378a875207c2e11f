import * as z from "zod";
import { about, names } from "./fields.ts";

const geneTableSchema = z.strictObject({
  resamples: z
    .int()
    .min(0)
    .max(500)
    .default(20)
    .meta(about("Resamples", "Ordinal refits on random halves, for each gene's selection frequency. 0 skips them.")),
});

const programmeSchema = z.strictObject({
  programmes: z.int().min(2).max(20).default(5).meta(about("Programmes", "Clusters of genes with like curves.")),
});

const enrichmentSchema = z.strictObject({
  fdr: z
    .number()
    .positive()
    .max(0.5)
    .default(0.05)
    .meta(about("False discovery rate", "The rate at which a term counts as enriched, over all programmes.")),
  minSetSize: z
    .int()
    .min(1)
    .default(5)
    .meta(about("Smallest set", "Test only the sets that hold this many of the genes analysed.")),
});

export const embeddingSchema = z.strictObject({
  embedding: z
    .enum(["umap", "pca", "stored"])
    .default("umap")
    .meta(about("Embedding", "UMAP or PCA of the scaled genes, or the embedding in the file.")),
  embedOn: z
    .enum(["chosen", "selected"])
    .default("chosen")
    .meta(about("Embed on", "All the genes that were analysed, or only those with weight in the model.")),
  storedName: z
    .string()
    .optional()
    .meta(about("Stored embedding", "Which of the file's embeddings to draw. By default a UMAP.", "NAME")),
  umapNeighbours: z.int().min(2).max(100).default(15).meta(about("UMAP neighbours", "More keep broader structure.")),
  minDistance: z.number().min(0).max(0.99).default(0.3).meta(about("UMAP spacing", "How closely UMAP may pack cells.")),
  colourBy: names.default([]).meta(about("Colour by", "Columns or genes to draw on the embedding too.", "A,B")),
});

const delaySchema = z.strictObject({
  condition: z
    .string()
    .meta(about("Condition column", "Measure how far each condition is behind the control in time.", "COLUMN")),
  control: z
    .string()
    .optional()
    .meta(
      about("Control", "The condition to compare with. Needed unless it is called control, WT or the like.", "NAME"),
    ),
});

const groupsSchema = z.strictObject({
  by: z.string().meta(about("Fit each", "Fit each cell type or condition in this column by itself.", "COLUMN")),
  versus: names
    .length(2)
    .optional()
    .meta(about("Compare", "The two groups whose fits to compare. By default the two largest.", "A,B")),
});

const robustnessSchema = z.strictObject({
  shuffles: z
    .int()
    .min(0)
    .max(100)
    .default(5)
    .meta(about("Shuffled orders", "Refits with the labels in other orders.")),
  perturbations: z.int().min(0).max(100).default(3).meta(about("Perturbations", "Refits with some labels swapped.")),
  perturbShare: z
    .number()
    .positive()
    .max(1)
    .default(0.2)
    .meta(about("Share perturbed", "The share of cells that swap labels among themselves.")),
});

/** The optional steps after a fit. */
export const STEP_SCHEMAS = {
  genes: geneTableSchema,
  programmes: programmeSchema,
  enrichment: enrichmentSchema,
  embedding: embeddingSchema,
  delay: delaySchema,
  robustness: robustnessSchema,
  groups: groupsSchema,
};

export type StepName = keyof typeof STEP_SCHEMAS;
export type StepSettings = { [Name in StepName]: z.output<(typeof STEP_SCHEMAS)[Name]> };

export const STEP_NAMES = Object.keys(STEP_SCHEMAS) as StepName[];

/** The others refit the ordinal model. */
export const STEPS_OF_ANY_FIT: StepName[] = ["genes", "programmes", "enrichment", "embedding"];
