import { countWhere, NONE, pick } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { Column } from "../input/grid.ts";
import type { Dataset } from "../input/load.ts";
import { isMissing } from "../input/vocabulary.ts";
import type { LabelSettings } from "../options/schemas.ts";
import { counted, quote, quoteSome, significant } from "../text.ts";
import { filterCells } from "./cell-filters.ts";
import { arrangeLevels, type Levels, levelsFault } from "./levels.ts";

/** The cells of one analysis, and what is known of each. */
export interface Design extends Levels {
  /** The matrix's cells that pass the filter. The arrays below run along these. */
  cells: Int32Array;
  /** Each cell's label as the file has it. */
  given: string[];
  empty: Uint8Array;
  /** The level that each cell is trained as, or `NONE`. */
  labels: Int32Array;
  /** Empty unless the sample column has replicates. */
  samples: Int32Array;
  /** Rows of the matrix that were named as labels, and so are no genes. */
  labelGenes: number[];
  notes: string[];
}

type FoundColumn = Column & { gene?: number };

/** A column of the metadata or of the table. A numeric one in the table was read as a gene, and is found there. */
export function findColumn({ core }: Engine, dataset: Dataset, name: string, option: string): FoundColumn {
  const { columns, genes } = dataset;
  const same = (other: string): boolean => other.toLowerCase() === name.trim().toLowerCase();
  const column =
    columns.find((column) => column.name === name) ??
    columns.find((column) => same(column.name) || column.name === `column ${name}`);
  if (column) return column;
  const gene = genes.ids.includes(name) ? genes.ids.indexOf(name) : genes.ids.findIndex(same);
  if (gene !== NONE)
    return {
      name,
      gene,
      values: Array.from(core.storedValues(dataset.matrix, gene), (value) => significant(value, 7)),
    };
  const unused = dataset.notes.filter((note) => note.includes(" was not used."));
  const known =
    columns.length > 0
      ? `The columns are ${quoteSome(
          columns.map(({ name }) => name),
          20,
        )}.`
      : "No metadata was loaded.";
  throw new CelldialError("bad-labels", [`There is no column ${quote(name)}.`, known, ...unused].join(" "), {
    remedy: { option: columns.length > 0 ? option : "metadata" },
  });
}

/** Numbers the samples, provided that at least half of the labels have several. */
function replicates(names: string[], labels: Int32Array, column: string, notes: string[]): Int32Array {
  const unnamed = countWhere(labels, (label, cell) => label !== NONE && isMissing(names[cell]));
  if (unnamed > 0) {
    throw new CelldialError(
      "bad-labels",
      `${quote(column)} is empty for ${counted(unnamed, "labelled cell")}. Fill it in, or filter those cells out.`,
      { remedy: { option: "sample" } },
    );
  }
  const numbers = new Map([...new Set(names)].map((name, index) => [name, index]));
  const samplesOfLabel = new Map<number, Set<string>>();
  for (const [cell, label] of labels.entries()) {
    if (label !== NONE) samplesOfLabel.set(label, (samplesOfLabel.get(label) ?? new Set<string>()).add(names[cell]));
  }
  if (2 * countWhere([...samplesOfLabel.values()], ({ size }) => size > 1) >= samplesOfLabel.size) {
    return Int32Array.from(names, (name) => numbers.get(name) ?? NONE);
  }
  notes.push(`Most labels have only one ${quote(column)}, so single cells were held out instead of whole samples.`);
  return new Int32Array();
}

/** The design as far as it goes; `requireFittable` says whether that is far enough. */
export function makeDesign(engine: Engine, dataset: Dataset, settings: LabelSettings): Design {
  const time = findColumn(engine, dataset, settings.time, "time");
  const sample = settings.sample === undefined ? undefined : findColumn(engine, dataset, settings.sample, "sample");
  const filters = settings.where.map(({ column, values }) => ({
    column: findColumn(engine, dataset, column, "where"),
    values,
  }));
  const notes: string[] = [];
  const cells = filterCells(dataset, filters, settings, notes);
  const given = pick(time.values, cells);
  const labelGenes = [
    ...new Set([time, sample, ...filters.map(({ column }) => column)].flatMap((column) => column?.gene ?? [])),
  ];
  const detected = dataset.quality.genes.slice();
  for (const gene of labelGenes)
    engine.core.storedValues(dataset.matrix, gene).forEach((value, cell) => {
      detected[cell] -= Number(value !== 0);
    });
  const empty = Uint8Array.from(cells, (cell) => Number(detected[cell] === 0));

  const trainable = given.map((label, cell) => (empty[cell] ? "" : label));
  const levels = arrangeLevels({ ...time, values: trainable }, settings);
  const levelOf = new Map(
    levels.levels.flatMap(({ members }, level) => members.map((member) => [member, level] as const)),
  );
  const labels = Int32Array.from(trainable, (label) => levelOf.get(label) ?? NONE);

  const emptyCount = countWhere(empty, Boolean);
  if (emptyCount > 0) notes.push(`${counted(emptyCount, "empty cell")} flagged and not trained on.`);
  const samples = sample ? replicates(pick(sample.values, cells), labels, sample.name, notes) : new Int32Array();
  return { ...levels, cells, given, empty, labels, samples, labelGenes, notes };
}

export function requireFittable(design: Design, { time }: LabelSettings): Design {
  const fault = levelsFault(design, time);
  if (fault) throw fault;
  return design;
}
