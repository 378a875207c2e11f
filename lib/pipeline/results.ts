import type { OrderCheck } from "../../wasm/index.ts";
import { pick } from "../arrays.ts";
import type { Embedding } from "../input/grid.ts";
import type { Level } from "../labels/levels.ts";
import type { ValueScale } from "../options/schemas.ts";
import type { GeneFunnel } from "./genes.ts";
import { type Course, orderCheckStep } from "./supervised.ts";
import type { Workspace } from "./workspace.ts";

/** The cells of a result, in input order. */
export interface LabelledCells {
  ids: string[];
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
  orderCheck: OrderCheck;
  /** Of simulated data: each cell's true time, from a column "true_time", and each gene's profile by its ID. */
  trueTimes?: Float32Array;
  profiles?: Map<string, string>;
  /** Of the result's cells, if the file has one: a UMAP by preference. */
  embedding?: Embedding;
  notes: string[];
}

export function labelledCells({ dataset }: Workspace, { design }: Course): LabelledCells {
  const { cells, given, labels, empty } = design.value;
  return { ids: pick(dataset.cells, cells), given: [...given], levels: labels.slice(), empty: empty.slice() };
}

export function courseResult(
  workspace: Workspace,
  course: Course,
  settings: Parameters<typeof orderCheckStep>[2],
): CourseResult {
  const { levels, unit, samples, notes, cells } = course.design.value;
  const { scale, normalisation } = course.normalised.value;
  const { embeddings, columns, profiles, genes } = workspace.dataset;
  const trueTimes = columns.find(({ name }) => name === "true_time")?.values;
  const stored = embeddings.find(({ name }) => /umap/i.test(name)) ?? embeddings.at(-1);
  return structuredClone({
    embedding: stored && {
      name: stored.name,
      x: Float32Array.from(pick(stored.x, cells)),
      y: Float32Array.from(pick(stored.y, cells)),
    },
    trueTimes: trueTimes && Float32Array.from(pick(trueTimes, cells), Number.parseFloat),
    profiles: profiles && new Map(genes.ids.map((id, gene) => [id, profiles[gene]])),
    levels,
    unit,
    values: scale,
    sizeFactors: normalisation.referenceTotal > 0,
    funnel: course.chosen.value.funnel,
    bySample: samples.length > 0,
    orderCheck: orderCheckStep(workspace, course, settings),
    notes: [...workspace.dataset.notes, ...notes, ...course.chosen.value.notes],
  });
}
