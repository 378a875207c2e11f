import type { SparseMatrix } from "../../wasm/index.ts";

export interface Column {
  name: string;
  /** One for each cell or gene; empty where there is none. */
  values: string[];
  /** The order in which the file ranks its values, if it does. */
  order?: string[];
}

export interface Embedding {
  name: string;
  x: Float32Array;
  y: Float32Array;
}

/** One side of a matrix, before it is known whether it holds cells or genes. */
export interface Axis {
  length: number;
  names?: string[];
  /** What the file calls the names, such as "gene". */
  title?: string;
  annotations: Column[];
  embeddings?: Embedding[];
}

export type CellsIn = "rows" | "columns";

/** A choice made for the user, with the reason that is shown beside it. */
export interface Guess<Value> {
  value: Value;
  reason: string;
}

/** Which of several matrices of the same cells was read. */
export type Layer = Guess<string> & { choices: string[] };

/** A matrix as its file lays it out. The core holds rows as genes and columns as cells. */
export interface Grid {
  file: string;
  format: string;
  matrix: SparseMatrix;
  rows: Axis;
  columns: Axis;
  /** Set when the format itself settles it. */
  cellsIn?: Guess<CellsIn>;
  /** Whether the file has cells in rows, but the reader has already turned them into columns. */
  turned?: boolean;
  layer?: Layer;
  notes: string[];
}
