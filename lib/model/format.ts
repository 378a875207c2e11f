import * as z from "zod";
import { CelldialError } from "../errors.ts";

/** Models that users have saved must open in every later release: any change here but an optional field needs a new version and a migration. */
export const MODEL_FORMAT = "celldial-model";
export const MODEL_FORMAT_VERSION = 1;

export const TRAINING_QUANTILES = [0.05, 0.25, 0.5, 0.75, 0.95];

const numbers = z.array(z.number());

const header = z.object({
  format: z.literal(MODEL_FORMAT),
  formatVersion: z.literal(MODEL_FORMAT_VERSION),
  celldialVersion: z.string(),
  levels: z.array(z.object({ name: z.string(), time: z.number().optional() })).min(2),
  /** For each level, the `TRAINING_QUANTILES` of its training cells' pseudotime. */
  training: z.array(numbers.length(TRAINING_QUANTILES.length)).optional(),
});

const preprocessing = z.object({
  values: z.enum(["counts", "log", "linear", "ct"]),
  normalisation: z.object({
    transform: z.enum(["none", "log", "ct", "delta-ct", "pearson", "arcsinh"]),
    referenceTotal: z.number().nonnegative(),
    ctCeiling: z.number(),
    cofactor: z.number().positive(),
    residualClip: z.number().positive(),
  }),
  smoothing: z
    .object({
      smoothing: z.enum(["components", "correlation", "none"]),
      neighbours: z.int().min(1).max(200),
      components: z.int().min(2).max(100),
      seed: z.int().nonnegative(),
      /** Among which neighbours are sought, when these are not the model's own genes. */
      genes: z.array(z.string()).optional(),
    })
    .optional(),
  genes: z.object({
    ids: z.array(z.string()).min(1),
    symbols: z.array(z.string()).optional(),
    means: numbers,
    deviations: numbers,
    /** Of all counts, for Pearson residuals. */
    shares: numbers.optional(),
  }),
});

const ordinalModel = z
  .object({
    ...header.shape,
    method: z.literal("ordinal"),
    ...preprocessing.shape,
    likelihood: z.enum(["proportional-odds", "stacked", "forward", "backward"]),
    coefficients: numbers,
    thresholds: numbers,
  })
  .refine(
    ({ genes, coefficients, thresholds, levels }) =>
      coefficients.length === genes.ids.length && thresholds.length === levels.length - 1,
  );

const gpModel = z
  .object({
    ...header.shape,
    method: z.literal("gp"),
    ...preprocessing.shape,
    captureTimes: numbers,
    shownTimes: numbers,
    kernel: z.object({ lengthScale: z.number().positive(), period: z.number().nonnegative() }),
    timeDeviation: z.number().positive(),
    cellSize: z.object({ mean: z.number(), deviation: z.number().positive() }).optional(),
    /** Each gene's curve at the grid's times, gene by gene. */
    curves: z.object({ times: numbers.min(2), means: numbers, variances: z.array(z.number().nonnegative()) }),
    signals: numbers,
    noises: z.array(z.number().positive()),
  })
  .refine(
    ({ levels, captureTimes, shownTimes }) =>
      captureTimes.length === levels.length && shownTimes.length === levels.length,
  )
  .refine(({ genes: { ids }, signals, noises }) => signals.length === ids.length && noises.length === ids.length)
  .refine(({ genes: { ids }, curves }) =>
    [curves.means, curves.variances].every(({ length }) => length === ids.length * curves.times.length),
  );

const classifierModel = z
  .object({
    ...header.shape,
    method: z.literal("classify"),
    ...preprocessing.shape,
    inputs: z.int().min(1),
    kernelRate: z.number().positive(),
    loadings: numbers,
    knots: numbers,
    centres: numbers.min(1),
    weights: numbers,
  })
  .refine(({ genes: { ids }, inputs, loadings }) =>
    loadings.length > 0 ? loadings.length === ids.length * inputs : inputs === ids.length,
  )
  .refine(({ levels, inputs, knots, centres, weights }) => {
    const pieces = knots.length > 0 ? knots.length + 1 : 0;
    return (
      centres.length % inputs === 0 &&
      weights.length === levels.length * (inputs * (1 + pieces) + centres.length / inputs + 1)
    );
  });

const model = z
  .discriminatedUnion("method", [ordinalModel, gpModel, classifierModel])
  .refine(({ genes }) => Object.values(genes).every((values) => !values || values.length === genes.ids.length))
  .refine(({ training, levels }) => !training || training.length === levels.length)
  .refine(({ genes, normalisation }) => normalisation.transform !== "pearson" || genes.shares !== undefined);

export type ModelHeader = z.output<typeof header>;
export type SavedPreprocessing = z.output<typeof preprocessing>;
export type OrdinalModel = z.output<typeof ordinalModel>;
export type GpModelFile = z.output<typeof gpModel>;
export type ClassifierModel = z.output<typeof classifierModel>;
export type Model = z.output<typeof model>;

/** Checks a model, given as the text of model.json or as the object that it holds. */
export function readModel(source: string | object): Model {
  let parsed: { format?: unknown; formatVersion?: unknown } | null;
  try {
    parsed = typeof source === "string" ? JSON.parse(source) : source;
  } catch {
    throw new CelldialError("bad-model", "The model file is not JSON, or is cut short.");
  }
  if (parsed?.format !== MODEL_FORMAT)
    throw new CelldialError("bad-model", "This is not a celldial model. A fit writes one as model.json.");
  if (Number(parsed.formatVersion) > MODEL_FORMAT_VERSION) {
    throw new CelldialError("bad-model", "The model was saved by a newer celldial. Update celldial to use it.");
  }
  const checked = model.safeParse(parsed);
  if (checked.success) return checked.data;
  const [{ path }] = checked.error.issues;
  throw new CelldialError(
    "bad-model",
    `The model is damaged: ${path.length > 0 ? `its "${path.join(".")}" is not valid` : "its parts differ in length"}.`,
  );
}
