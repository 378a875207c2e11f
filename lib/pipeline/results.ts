import type { OrderCheck } from "../../wasm/index.ts";
import { pick } from "../arrays.ts";
import type { Embedding } from "../input/grid.ts";
import type { Dataset } from "../input/load.ts";
import type { Level } from "../labels/levels.ts";
import type { ValueScale } from "../options/schemas.ts";
import type { GeneFunnel } from "./genes.ts";
import { type Course, orderCheckStep } from "./supervised.ts";
import type { Workspace } from "./workspace.ts";

/** The cells of a result, in input order. */
export interface LabelledCells {
  ids: string[];
  /** The position of each among the loaded cells. */
  rows: Int32Array;
  /** As the file has them; empty where there is none. */
  given: string[];
  /** The position in `levels` that each was trained as, or -1. */
  levels: Int32Array;
  /** 1 where no gene was detected. */
  empty: Uint8Array;
}

/** What the result of every method holds. */
export interface CourseResult {
  levels: Level[];
  unit?: string;
  values: ValueScale;
  sizeFactors: boolean;
  funnel: GeneFunnel;
  /** Whether the sample column has replicates, so that samples and not cells were the unit. */
  bySample: boolean;
  /** The order check means nothing for labels that were made from the expression. */
  orderCheck: Omit<OrderCheck, "verdict"> & { verdict: OrderCheck["verdict"] | "not-applicable" };
  /** Of simulated data: each cell's true time, from a column "true_time", and each gene's profile by its ID. */
  trueTimes?: Float32Array;
  profiles?: Map<string, string>;
  /** Of the result's cells, if the file has one: a UMAP by preference. */
  embedding?: Embedding;
  notes: string[];
}

export function labelledCells({ dataset }: Workspace, { design }: Pick<Course, "design">): LabelledCells {
  const { cells, given, labels, empty } = design.value;
  return {
    ids: pick(dataset.cells, cells),
    rows: cells.slice(),
    given: [...given],
    levels: labels.slice(),
    empty: empty.slice(),
  };
}

export function storedEmbedding({ embeddings }: Dataset, cells: Int32Array, name?: string): Embedding | undefined {
  const stored =
    name === undefined
      ? (embeddings.find((own) => /umap/i.test(own.name)) ?? embeddings.at(-1))
      : embeddings.find((own) => own.name.toLowerCase() === name.toLowerCase());
  return (
    stored && {
      name: stored.name,
      x: Float32Array.from(pick(stored.x, cells)),
      y: Float32Array.from(pick(stored.y, cells)),
    }
  );
}

/** What the files say of each cell, besides its label. */
export function cellExtras(dataset: Dataset, cells: Int32Array): Pick<CourseResult, "embedding" | "trueTimes"> {
  const trueTimes = dataset.columns.find(({ name }) => name === "true_time")?.values;
  return {
    embedding: storedEmbedding(dataset, cells),
    trueTimes: trueTimes && Float32Array.from(pick(trueTimes, cells), Number.parseFloat),
  };
}

export function courseResult(
  workspace: Workspace,
  course: Course,
  settings: Parameters<typeof orderCheckStep>[2],
): CourseResult {
  const { levels, unit, samples, notes, cells, fromExpression } = course.design.value;
  const { scale, normalisation } = course.normalised.value;
  const { profiles, genes } = workspace.dataset;
  const orderCheck = orderCheckStep(workspace, course, settings);
  return structuredClone({
    ...cellExtras(workspace.dataset, cells),
    profiles: profiles && new Map(genes.ids.map((id, gene) => [id, profiles[gene]])),
    levels,
    unit,
    values: scale,
    sizeFactors: normalisation.referenceTotal > 0,
    funnel: course.chosen.value.funnel,
    bySample: samples.length > 0,
    orderCheck: fromExpression ? { ...orderCheck, verdict: "not-applicable", p: Number.NaN } : orderCheck,
    notes: [...workspace.dataset.notes, ...notes, ...course.chosen.value.notes],
  });
}
