import { CelldialError } from "../errors.ts";
import { counted, grouped } from "../text.ts";
import type { Workspace } from "./workspace.ts";

const BYTES_PER_STORED_VALUE = 6;
const BYTES_PER_DENSE_VALUE = 4;
// Components, neighbours and the folds' state, whatever the number of genes.
const BYTES_PER_CELL = 2500;
const FIXED_BYTES = 100e6;

const heldBytes = ({ dataset }: Workspace): number => FIXED_BYTES + BYTES_PER_STORED_VALUE * dataset.stored.nonzeros;
const cellBytes = (genes: number): number => BYTES_PER_CELL + BYTES_PER_DENSE_VALUE * genes;

/** How many cells a step that holds `genes` densely has room for, beside the loaded matrix. */
export const cellsThatFit = (workspace: Workspace, genes: number): number =>
  Math.floor((workspace.engine.memoryLimit - heldBytes(workspace)) / cellBytes(genes));

/** Refuses a step that would run out of memory. `option` names the way round: fewer cells to fit, or fewer genes. */
export function requireRoom(
  workspace: Workspace,
  cells: number,
  genes: number,
  option: "fitCells" | "maxGenes" | "topGenes",
  copies = 1,
): void {
  const room = cellsThatFit(workspace, copies * genes);
  if (cells <= room) return;
  const megabytes = (bytes: number): string => `${grouped(Math.round(bytes / 1e6))} MB`;
  const need = `${counted(cells, "cell")} × ${counted(genes, "gene")} would need about ${megabytes(heldBytes(workspace) + cells * cellBytes(copies * genes))} of memory, and there are ${megabytes(workspace.engine.memoryLimit)}.`;
  // Half, so that the other cells can be scored while the fitted ones are still held.
  const sample = Number((room / 2).toPrecision(1));
  if (option === "fitCells" && sample >= 200) {
    throw new CelldialError(
      "too-large",
      `${need} Fit a sample drawn evenly from the labels, and score all the cells.`,
      {
        remedy: { option, choices: [String(sample)] },
      },
    );
  }
  throw new CelldialError("too-large", `${need} Use fewer genes or cells.`, {
    remedy: { option: option === "fitCells" ? "maxGenes" : option },
  });
}
