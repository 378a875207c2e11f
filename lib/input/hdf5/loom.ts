import { Dataset, type Group } from "h5wasm";
import type { Axis } from "../grid.ts";
import type { Layout } from "./layout.ts";
import { childrenOf, datasetAt, readDense, textsAt } from "./values.ts";

const GENE_NAMES = ["accession", "gene_ids", "gene", "var_names", "gene_names", "rownames"];
const CELL_NAMES = ["cellid", "obs_names", "cell_names", "barcode", "colnames"];

function axisOf(file: Group, path: string, length: number, preferredNames: string[]): Axis {
  const columns = childrenOf(file, path)
    .filter(([, node]) => node instanceof Dataset && node.shape?.length === 1)
    .map(([name]) => ({ name, values: textsAt(file, `${path}/${name}`) }));
  const [names, symbols] = preferredNames.flatMap((wanted) =>
    columns.filter(({ name }) => name.toLowerCase() === wanted),
  );
  const annotations = columns.filter((column) => column !== names);
  const hasSymbols = path === "row_attrs" && symbols && symbols.name !== "rownames";
  return {
    length,
    names: names?.values,
    annotations: hasSymbols ? [{ ...symbols, name: "symbol" }, ...annotations] : annotations,
  };
}

export function loomLayout(file: Group): Layout {
  return {
    format: "loom",
    cellsIn: "columns",
    layers: ["matrix", ...childrenOf(file, "layers").map(([name]) => name)],
    usual: "matrix",
    read(reading, layer) {
      const dataset = datasetAt(file, layer === "matrix" ? layer : `layers/${layer}`);
      const [genes = 0, cells = 0] = dataset.shape ?? [];
      return {
        cells: axisOf(file, "col_attrs", cells, CELL_NAMES),
        genes: axisOf(file, "row_attrs", genes, GENE_NAMES),
        matrix: readDense(reading, dataset, false),
      };
    },
  };
}
