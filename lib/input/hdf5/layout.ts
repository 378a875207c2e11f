import type { SparseMatrix } from "../../../wasm/index.ts";
import type { Axis, CellsIn } from "../grid.ts";
import type { Reading } from "./values.ts";

/** One kind of HDF5 file: the matrices that it offers, and how to read one. */
export interface Layout {
  format: string;
  cellsIn: CellsIn;
  layers: string[];
  /** The layer that is read unasked, if the file has it. */
  usual?: string;
  read(reading: Reading, layer: string): { cells: Axis; genes: Axis; matrix: SparseMatrix };
}
