import { Group } from "h5wasm";
import type { Layout } from "./layout.ts";
import { child, numbersOf, readCompressed, textsAt } from "./values.ts";

const GENE_COLUMNS = {
  symbol: ["features/name", "gene_names"],
  feature_type: ["features/feature_type"],
};

/** Cell Ranger 3 and later write one group, "matrix". Earlier versions write one for each genome. */
export function tenXLayout(file: Group): Layout {
  return {
    format: "10x HDF5",
    cellsIn: "columns",
    layers: file.keys().filter((name) => child(file, name) instanceof Group && child(file, `${name}/indptr`)),
    read(reading, layer) {
      const group = child(file, layer) as Group;
      const [ids, barcodes] = [
        textsAt(group, child(group, "features") ? "features/id" : "genes"),
        textsAt(group, "barcodes"),
      ];
      const annotations = Object.entries(GENE_COLUMNS).flatMap(([name, paths]) =>
        paths.filter((path) => child(group, path)).map((path) => ({ name, values: textsAt(group, path) })),
      );
      return {
        cells: { length: barcodes.length, names: barcodes, annotations: [] },
        genes: { length: ids.length, names: ids, annotations },
        matrix: readCompressed(reading, group, numbersOf(textsAt(group, "shape")).toReversed(), true),
      };
    },
  };
}
