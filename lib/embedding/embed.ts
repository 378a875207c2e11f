import type { CellMap } from "../../wasm/index.ts";
import { CelldialError } from "../errors.ts";
import type { DrawnEmbedding } from "../figures/embedding.tsx";
import type { Colouring } from "../figures/scatter.tsx";
import type { DesignSettings } from "../labels/design.ts";
import type { EmbedSettings, PreprocessSettings, StepSettings } from "../options/schemas.ts";
import { chosenGenesStep } from "../pipeline/genes.ts";
import { cellsThatFit, requireRoom } from "../pipeline/memory.ts";
import { normalisedStep } from "../pipeline/normalise.ts";
import { type CourseResult, type LabelledCells, labelledCells, storedEmbedding } from "../pipeline/results.ts";
import { designStep, type Workspace } from "../pipeline/workspace.ts";
import { type Fit, genesOf } from "../steps/fit.ts";
import { quoteSome } from "../text.ts";
import { colouringOf } from "./colouring.ts";

export interface CellEmbedding extends DrawnEmbedding {
  colourings: Colouring[];
}

/** Cells with no time labels, embedded and clustered. */
export interface EmbedResult extends Pick<CourseResult, "values" | "sizeFactors" | "funnel" | "notes"> {
  method: "embed";
  options: EmbedSettings;
  /** Clusters count from 0, along the first principal component. */
  cells: LabelledCells & { clusters: Int32Array };
  embedding: CellEmbedding;
  seconds: Record<string, number>;
}

const COMPONENTS = 30;

type Settings = Omit<StepSettings["embedding"], "embedOn"> & DesignSettings & PreprocessSettings;

function makeRoom(workspace: Workspace, cells: number, genes: number): void {
  requireRoom(workspace, cells, genes, "maxGenes");
  if (cellsThatFit(workspace, genes) < 4 * cells) workspace.cache.drop("smoothing");
}

function layOut(workspace: Workspace, genes: Int32Array, settings: Settings): DrawnEmbedding {
  const { engine, dataset, cache } = workspace;
  const design = designStep(workspace, settings).value;
  const { cells } = design;
  const { embedding, storedName } = settings;
  if (embedding === "stored" || storedName !== undefined) {
    const stored = storedEmbedding(dataset, cells, storedName);
    if (stored) return { ...stored, genes: 0 };
    const names = dataset.embeddings.map(({ name }) => name);
    const reason = `The file has ${names.length > 0 ? `only the embeddings ${quoteSome(names, 10)}` : "no embedding"}.`;
    throw new CelldialError("bad-option", reason, { remedy: { option: "embedding", choices: ["umap", "pca"] } });
  }
  if (genes.length === 0) throw new CelldialError("no-genes", "The fit selected no gene to embed the cells on.");
  const name = embedding.toUpperCase();
  const { umapNeighbours, minDistance, seed } = settings;
  const options = { embedding, umapNeighbours, minDistance, seed, components: COMPONENTS };
  const normalised = normalisedStep(workspace, design, settings);
  const compute = (): CellMap => {
    makeRoom(workspace, cells.length, genes.length);
    return engine.step(name, () => engine.core.embedCells(normalised.value.expression, genes, options, engine.job));
  };
  const { x, y, explained } = structuredClone(
    cache.get("embedding", [normalised.version, [...genes], options], compute).value,
  );
  return { name, x, y, genes: genes.length, explained: embedding === "pca" ? [...explained] : undefined };
}

function embeddingOf(workspace: Workspace, genes: Int32Array, settings: Settings): CellEmbedding {
  const colourings = settings.colourBy.map((name) => colouringOf(workspace, name, settings));
  return { ...layOut(workspace, genes, settings), colourings };
}

export function embedFit(
  workspace: Workspace,
  fit: Fit,
  options: StepSettings["embedding"],
): CellEmbedding & { options: StepSettings["embedding"] } {
  const { analysed, selected } = genesOf(workspace, fit);
  const genes = options.embedOn === "selected" ? selected : analysed;
  return {
    options,
    ...embeddingOf(workspace, genes, { ...fit.options, ...options }),
  };
}

export const NO_LABELS = { merge: [], exclude: [], trainWhere: [] };

export function embedAndCluster(workspace: Workspace, options: EmbedSettings): EmbedResult {
  const { engine, dataset } = workspace;
  const settings = { ...NO_LABELS, ...options };
  const design = designStep(workspace, settings);
  const normalised = normalisedStep(workspace, design.value, settings);
  const { genes, funnel, notes } = chosenGenesStep(workspace, normalised, settings).value;
  const { expression, scale, normalisation } = normalised.value;
  makeRoom(workspace, design.value.cells.length, genes.length);
  const clusters = engine.step("clusters", () =>
    engine.core.clusterCells(expression, genes, { ...options, components: COMPONENTS }, engine.job),
  );
  return {
    method: "embed",
    options,
    values: scale,
    sizeFactors: normalisation.referenceTotal > 0,
    funnel: { ...funnel },
    notes: [...dataset.notes, ...design.value.notes, ...notes],
    cells: { ...labelledCells(workspace, { design }), clusters },
    embedding: embeddingOf(workspace, genes, settings),
    seconds: engine.takeSeconds(),
  };
}
