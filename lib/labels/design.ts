import { countWhere, NONE, pick } from "../arrays.ts";
import type { Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { Column } from "../input/grid.ts";
import type { Dataset } from "../input/load.ts";
import { isMissing } from "../input/vocabulary.ts";
import type { LabelSettings } from "../options/schemas.ts";
import { counted, quote, quoteSome, significant } from "../text.ts";
import { filterCells, trainedCells } from "./cell-filters.ts";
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
  /** Whether the labels were made from the expression, which would then bear out almost any sensible order. */
  fromExpression: boolean;
  notes: string[];
}

/** Without a time column, every cell is unlabelled. */
export type DesignSettings = Omit<LabelSettings, "time"> & { time?: string };

/** How the names of columns start that hold clusters or selections. */
export const MADE_COLUMN = "celldial_";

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

/** Whether at least half of the labels have several of the samples `names`. */
export function hasReplicates(names: string[], labels: Int32Array): boolean {
  const samplesOfLabel = new Map<number, Set<string>>();
  for (const [cell, label] of labels.entries()) {
    if (label !== NONE) samplesOfLabel.set(label, (samplesOfLabel.get(label) ?? new Set<string>()).add(names[cell]));
  }
  return 2 * countWhere([...samplesOfLabel.values()], ({ size }) => size > 1) >= samplesOfLabel.size;
}

/** Numbers the samples, provided that there are replicates. */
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
  if (hasReplicates(names, labels)) {
    return Int32Array.from(names, (name) => numbers.get(name) ?? NONE);
  }
  notes.push(`Most labels have only one ${quote(column)}, so single cells were held out instead of whole samples.`);
  return new Int32Array();
}

/** Labels that are in the column but not among the trained cells need no place in an order. */
function withoutAbsentLabels(settings: DesignSettings, column: string[], trained: string[]): DesignSettings {
  const lowerCase = (labels: string[]): Set<string> =>
    new Set([...new Set(labels)].map((label) => label.toLowerCase()));
  const [known, present] = [lowerCase(column), lowerCase(trained)];
  const keep = (names: string[]): string[] =>
    names.filter((name) => present.has(name.toLowerCase()) || !known.has(name.toLowerCase()));
  return {
    ...settings,
    order: settings.order && keep(settings.order),
    exclude: keep(settings.exclude),
    merge: settings.merge.map(keep).filter(({ length }) => length > 0),
  };
}

/** The design as far as it goes; `requireFittable` says whether that is far enough. */
export function makeDesign(engine: Engine, dataset: Dataset, settings: DesignSettings): Design {
  const time: FoundColumn =
    settings.time === undefined
      ? { name: "", values: dataset.cells.map(() => "") }
      : findColumn(engine, dataset, settings.time, "time");
  const sample = settings.sample === undefined ? undefined : findColumn(engine, dataset, settings.sample, "sample");
  const [filters, trainingFilters] = (["where", "trainWhere"] as const).map((option) =>
    settings[option].map(({ column, values }) => ({
      column: findColumn(engine, dataset, column, option),
      values,
      option,
    })),
  );
  const notes: string[] = [];
  const cells = filterCells(dataset, filters, settings, notes);
  const given = pick(time.values, cells);
  const labelGenes = [
    ...new Set(
      [time, sample, ...[...filters, ...trainingFilters].map(({ column }) => column)].flatMap(
        (column) => column?.gene ?? [],
      ),
    ),
  ];
  const detected = dataset.quality.genes.slice();
  for (const gene of labelGenes)
    engine.core.storedValues(dataset.matrix, gene).forEach((value, cell) => {
      detected[cell] -= Number(value !== 0);
    });
  const empty = Uint8Array.from(cells, (cell) => Number(detected[cell] === 0));

  const trained = trainedCells(cells, trainingFilters, notes);
  const trainable = given.map((label, cell) => (empty[cell] || !trained[cell] ? "" : label));
  const levels = arrangeLevels({ ...time, values: trainable }, withoutAbsentLabels(settings, time.values, trainable));
  const levelOf = new Map(
    levels.levels.flatMap(({ members }, level) => members.map((member) => [member, level] as const)),
  );
  const labels = Int32Array.from(trainable, (label) => levelOf.get(label) ?? NONE);

  const emptyCount = countWhere(empty, Boolean);
  if (emptyCount > 0) notes.push(`${counted(emptyCount, "empty cell")} flagged and not trained on.`);
  const samples = sample ? replicates(pick(sample.values, cells), labels, sample.name, notes) : new Int32Array();
  return {
    ...levels,
    cells,
    given,
    empty,
    labels,
    samples,
    labelGenes,
    fromExpression: time.name.startsWith(MADE_COLUMN),
    notes,
  };
}

export function requireFittable(design: Design, { time }: LabelSettings): Design {
  const fault = levelsFault(design, time);
  if (fault) throw fault;
  return design;
}

/** The design of at most `most` of the labelled cells, drawn evenly from the labels. */
export function sampleOf({ core }: Engine, design: Design, most: number, seed: number): Design {
  const drawn = core.drawEvenly(design.labels, most, seed);
  const [cells, labels] = [design.cells, design.labels].map((values) => drawn.map((cell) => values[cell]));
  const samples = design.samples.length > 0 ? drawn.map((cell) => design.samples[cell]) : design.samples;
  return { ...design, cells, labels, samples, given: pick(design.given, drawn), empty: new Uint8Array(drawn.length) };
}
