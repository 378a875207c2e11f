import * as z from "zod";
import { about, names, seed } from "./fields.ts";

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

const filters = z.array(z.strictObject({ column: z.string(), values: names })).default([]);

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
  trainWhere: filters.meta(
    about("Training filter", "Train only on the cells with one of these values, and score the rest too.", "COLUMN=A,B"),
  ),
  where: filters.meta(
    about("Cell filter", "Analyse only the cells with one of these values. May be repeated.", "COLUMN=A,B"),
  ),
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
    .enum(["auto", "all", "variable", "correlated", "transcription-factors"])
    .default("auto")
    .meta(
      about(
        "Genes",
        "auto keeps the most variable; variable is scran's test; correlated needs |Spearman| over 0.2 with the label; transcription-factors is a human list, matched by name.",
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
  fitCells: z
    .int()
    .min(200)
    .optional()
    .meta(about("Cells to fit", "To save memory, fit this many cells, drawn evenly from the labels, and score all.")),
});

export type InputOptions = z.input<typeof inputSchema>;
export type LabelOptions = z.input<typeof labelSchema>;
export type InputSettings = z.output<typeof inputSchema>;
export type LabelSettings = z.output<typeof labelSchema>;
export type PreprocessSettings = z.output<typeof preprocessSchema>;
export type SmoothingSettings = z.output<typeof smoothingSchema>;
export type HoldOutSettings = z.output<typeof holdOutSchema>;
export type ValueScale = NonNullable<PreprocessSettings["values"]>;
