import { Dataset, Group } from "h5wasm";
import type { SparseMatrix } from "../../../wasm/index.ts";
import { CelldialError } from "../../errors.ts";
import type { Axis, Column, Embedding } from "../grid.ts";
import { GENE_ID_NAMES } from "../vocabulary.ts";
import type { Layout } from "./layout.ts";
import {
  attribute,
  child,
  childrenOf,
  datasetAt,
  listOf,
  type Node,
  numbersOf,
  type Reading,
  readCompressed,
  readDense,
  textOf,
  textsAt,
} from "./values.ts";

function categorical(name: string, codes: ArrayLike<unknown>, categories: Node, ordered: unknown): Column {
  const labels = columnOf(name, categories)?.values ?? [];
  return {
    name,
    values: Array.from(codes, (code) => labels[Number(code)] ?? ""),
    order: Number(ordered) ? labels : undefined,
  };
}

/** A column in any encoding from anndata 0.7 on. */
function columnOf(name: string, node: Node, frame?: Group): Column | undefined {
  if (node instanceof Dataset) {
    const categories = frame && child(frame, `__categories/${name}`);
    if (categories) return categorical(name, listOf(node), categories, attribute(categories, "ordered"));
    return node.shape?.length === 1 ? { name, values: Array.from(listOf(node), textOf) } : undefined;
  }
  const categories = child(node, "categories");
  if (categories) return categorical(name, listOf(datasetAt(node, "codes")), categories, attribute(node, "ordered"));
  if (!child(node, "mask")) return undefined;
  const mask = listOf(datasetAt(node, "mask"));
  return { name, values: textsAt(node, "values").map((value, row) => (Number(mask[row]) ? "" : value)) };
}

function fieldsOf(table: Dataset): [name: string, values: unknown[]][] {
  const rows = Array.from(listOf(table)) as unknown[][];
  return (table.metadata.compound_type?.members ?? []).map(({ name }, field) => [name, rows.map((row) => row[field])]);
}

/** The columns of obs or var, the index first. Before 0.7 they were one compound table, with categories in uns. */
function columnsOf(file: Group, frame: Node): Column[] {
  if (frame instanceof Dataset) {
    return fieldsOf(frame).map(([name, values]) => {
      const categories = child(file, `uns/${name}_categories`);
      return categories ? categorical(name, values, categories, false) : { name, values: values.map(textOf) };
    });
  }
  const listed = attribute(frame, "column-order") ?? [];
  const names = new Set([
    String(attribute(frame, "_index") ?? "_index"),
    ...(typeof listed === "string" ? [listed] : Array.from(listed as string[])),
  ]);
  return [...names].flatMap((name) => {
    const node = child(frame, name);
    return (node && columnOf(name, node, frame)) ?? [];
  });
}

function axisOf(file: Group, ...paths: string[]): Axis {
  const frame = paths.map((path) => child(file, path)).find(Boolean);
  const [index, ...annotations] = frame ? columnsOf(file, frame) : [];
  if (!index) throw new CelldialError("malformed-file", `The file lacks the names in "${paths[0]}".`);
  return { length: index.values.length, names: index.values, annotations };
}

/** Scanpy indexes genes by symbol and keeps their IDs in a column. */
function withIdsAsNames(genes: Axis): Axis {
  const ids = genes.annotations.find(
    ({ name, values }) => /id/i.test(name) && GENE_ID_NAMES.has(name.toLowerCase()) && values.every(Boolean),
  );
  return ids
    ? {
        ...genes,
        names: ids.values,
        annotations: [...genes.annotations, { name: "symbol", values: genes.names ?? [] }],
      }
    : genes;
}

function embeddingsOf(file: Group): Embedding[] {
  const legacy = child(file, "obsm");
  const isFlat = (name: string): boolean => /umap|tsne|t_sne|draw_graph|phate|pca/i.test(name);
  if (legacy instanceof Dataset) {
    const coordinate = (rows: unknown[], axis: number): Float32Array =>
      Float32Array.from(rows as number[][], (row) => row[axis]);
    return fieldsOf(legacy).flatMap(([name, rows]) =>
      isFlat(name) ? [{ name, x: coordinate(rows, 0), y: coordinate(rows, 1) }] : [],
    );
  }
  return childrenOf(file, "obsm").flatMap(([name, node]) => {
    if (!isFlat(name) || !(node instanceof Dataset) || node.shape?.length !== 2 || node.shape[1] < 2) return [];
    const [x, y] = [0, 1].map((axis) => Float32Array.from(numbersOf(node.slice([[], [axis, axis + 1]]))));
    return [{ name, x, y }];
  });
}

function matrixOf(reading: Reading, node: Node): SparseMatrix {
  if (node instanceof Dataset) return readDense(reading, node, true);
  const shape = numbersOf(attribute(node, "shape") ?? attribute(node, "h5sparse_shape") ?? []);
  const byCell = String(attribute(node, "encoding-type") ?? attribute(node, "h5sparse_format")).startsWith("csr");
  return readCompressed(reading, node, byCell ? shape : shape.toReversed(), byCell);
}

export function anndataLayout(file: Group): Layout {
  const all: [string, Node | undefined][] = [
    ["X", child(file, "X")],
    ["raw", child(file, "raw/X") ?? child(file, "raw.X")],
    ...childrenOf(file, "layers"),
  ];
  const layers = new Map(
    all.filter((entry): entry is [string, Node] => entry[1] instanceof Group || entry[1]?.shape?.length === 2),
  );
  return {
    format: "h5ad",
    cellsIn: "rows",
    layers: [...layers.keys()],
    usual: "X",
    read: (reading, layer) => ({
      cells: { ...axisOf(file, "obs"), embeddings: embeddingsOf(file) },
      genes: withIdsAsNames(layer === "raw" ? axisOf(file, "raw/var", "raw.var") : axisOf(file, "var")),
      matrix: matrixOf(reading, layers.get(layer) as Node),
    }),
  };
}
