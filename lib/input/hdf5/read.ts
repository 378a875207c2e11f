import type { Group } from "h5wasm";
import type { Engine } from "../../engine.ts";
import { CelldialError } from "../../errors.ts";
import type { InputSettings } from "../../options/schemas.ts";
import type { InputFile } from "../file.ts";
import type { Axis, Grid } from "../grid.ts";
import { chooseLayer } from "../layers.ts";
import { anndataLayout } from "./anndata.ts";
import type { Layout } from "./layout.ts";
import { loomLayout } from "./loom.ts";
import { withHdf5 } from "./open.ts";
import { tenXLayout } from "./ten-x.ts";
import { child } from "./values.ts";

function layoutOf(file: Group): Layout {
  if (child(file, "obs")) return anndataLayout(file);
  return child(file, "col_attrs") ? loomLayout(file) : tenXLayout(file);
}

const fits = ({ length, names, annotations, embeddings = [] }: Axis, expected: number): boolean =>
  [{ length }, names, ...annotations.map(({ values }) => values), ...embeddings.map(({ x }) => x)].every(
    (list) => !list || list.length === expected,
  );

export function readHdf5(engine: Engine, input: InputFile, settings: InputSettings): Promise<Grid> {
  return withHdf5(input, (file) => {
    const { format, cellsIn, layers, usual, read } = layoutOf(file);
    if (layers.length === 0) {
      throw new CelldialError(
        "unsupported-input",
        "The file holds no expression matrix: no X, raw or layer of an h5ad, and no 10x or loom matrix.",
      );
    }
    const layer = chooseLayer(layers, usual, settings);
    const { cells, genes, matrix } = read({ engine, settings }, layer.value);
    if (!fits(cells, matrix.cellCount()) || !fits(genes, matrix.geneCount())) {
      matrix.delete();
      throw new CelldialError("malformed-file", "The matrix and its lists of cells and genes differ in size.");
    }
    return {
      file: input.name,
      format,
      matrix,
      rows: genes,
      columns: cells,
      layer,
      cellsIn: { value: cellsIn, reason: `as in every ${format} file` },
      turned: cellsIn === "rows",
      notes: [],
    };
  });
}
