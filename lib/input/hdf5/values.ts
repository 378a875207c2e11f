import { Dataset, Group } from "h5wasm";
import type { SparseMatrix } from "../../../wasm/index.ts";
import { consuming, type Engine } from "../../engine.ts";
import { CelldialError } from "../../errors.ts";
import type { InputSettings } from "../../options/schemas.ts";
import { quote } from "../../text.ts";

export type Node = Group | Dataset;

const SLICE_VALUES = 1 << 21;
const LONGEST_LIST = 10_000_001;

export function child(group: Group, path: string): Node | undefined {
  const [name, ...rest] = path.split("/");
  const found = group.keys().includes(name) ? group.get(name) : undefined;
  if (rest.length > 0) return found instanceof Group ? child(found, rest.join("/")) : undefined;
  return found instanceof Group || found instanceof Dataset ? found : undefined;
}

export function childrenOf(group: Group, path: string): [name: string, node: Node][] {
  const parent = child(group, path);
  if (!(parent instanceof Group)) return [];
  return parent.keys().flatMap((name) => {
    const node = child(parent, name);
    return node ? [[name, node]] : [];
  });
}

export function datasetAt(group: Group, path: string): Dataset {
  const found = child(group, path);
  if (found instanceof Dataset) return found;
  throw new CelldialError("malformed-file", `The file lacks ${quote(`${group.path}/${path}`.replace("//", "/"))}.`);
}

export const attribute = (node: Node, name: string): unknown => node.attrs[name]?.value;

/** All of a list of names or annotations. */
export function listOf(dataset: Dataset): ArrayLike<unknown> {
  if ((dataset.shape?.[0] ?? 0) > LONGEST_LIST)
    throw new CelldialError(
      "too-large",
      `${quote(dataset.path)} lists over 10 million items. Load the filtered cells only.`,
    );
  return (dataset.value ?? []) as ArrayLike<unknown>;
}

/** Single precision prints with its own digits: 0.1, not 0.10000000149. */
export const textOf = (value: unknown): string =>
  typeof value === "number" && !Number.isInteger(value) && Math.fround(value) === value
    ? String(Number(value.toPrecision(7)))
    : String(value);

export const textsAt = (group: Group, path: string): string[] => Array.from(listOf(datasetAt(group, path)), textOf);

export const numbersOf = (values: unknown): number[] => Array.from(values as ArrayLike<number>, Number);

/** The core takes any typed array but those of 64-bit integers. */
function narrowed(slice: unknown): Float32Array & Int32Array {
  if (!(slice instanceof BigInt64Array || slice instanceof BigUint64Array)) {
    if (ArrayBuffer.isView(slice)) return slice as Float32Array & Int32Array;
    throw new CelldialError("malformed-file", "The matrix does not hold numbers.");
  }
  const halves = new Int32Array(slice.buffer, slice.byteOffset, 2 * slice.length);
  const values = new Float64Array(slice.length);
  for (let index = 0; index < values.length; index++)
    values[index] = (halves[2 * index] >>> 0) + halves[2 * index + 1] * 2 ** 32;
  return values as unknown as Float32Array & Int32Array;
}

export interface Reading {
  engine: Engine;
  settings: InputSettings;
}

export function readDense({ engine, settings }: Reading, dataset: Dataset, linesAreCells: boolean): SparseMatrix {
  if (dataset.shape?.length !== 2) throw new CelldialError("malformed-file", `${quote(dataset.path)} is not a matrix.`);
  const [lines, lineLength] = dataset.shape;
  // Blocks are whole chunks of the file, so that none is unpacked twice.
  const [chunkLines, chunkLength] = dataset.metadata.chunks ?? [1, lineLength];
  const width = Math.min(lineLength, chunkLength * Math.ceil(SLICE_VALUES / chunkLines / chunkLength));
  const height = chunkLines * Math.ceil(SLICE_VALUES / width / chunkLines);
  return consuming(
    new engine.core.SliceReader({ lines, lineLength, linesAreCells, missingAsZero: settings.missing === "zero" }),
    (reader) => {
      for (let line = 0; line < lines; line += height) {
        for (let position = 0; position < lineLength; position += width) {
          engine.job.report(line / lines);
          const end = Math.min(position + width, lineLength);
          reader.addDense(
            line,
            position,
            end - position,
            narrowed(
              dataset.slice([
                [line, Math.min(line + height, lines)],
                [position, end],
              ]),
            ),
          );
        }
      }
      return reader.finish();
    },
  );
}

/** A group of `data`, `indices` and `indptr`. */
export function readCompressed(
  { engine, settings }: Reading,
  group: Group,
  [lines, lineLength]: number[],
  linesAreCells: boolean,
): SparseMatrix {
  const [data, indices, starts] = ["data", "indices", "indptr"].map((name) => datasetAt(group, name));
  const [entries = 0] = data.shape ?? [];
  return consuming(
    new engine.core.SliceReader({ lines, lineLength, linesAreCells, missingAsZero: settings.missing === "zero" }),
    (reader) => {
      reader.setLineStarts(Float64Array.from(numbersOf(listOf(starts))), entries);
      for (let start = 0; start < entries; start += SLICE_VALUES) {
        engine.job.report(start / entries);
        const range: [number, number][] = [[start, Math.min(start + SLICE_VALUES, entries)]];
        reader.addCompressed(narrowed(indices.slice(range)), narrowed(data.slice(range)));
      }
      return reader.finish();
    },
  );
}
