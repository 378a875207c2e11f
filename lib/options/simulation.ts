import * as z from "zod";
import type { Reference } from "../../wasm/index.ts";
import { about, seed } from "./fields.ts";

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
export type GeneFindingOptions = z.input<typeof geneFindingSchema>;
export type GeneFindingSettings = z.output<typeof geneFindingSchema>;
export type SimulationSettings = z.output<typeof simulationSchema>;
