import { sum } from "d3-array";
import type { Reference } from "../../wasm/index.ts";
import { consuming, type Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import type { Column } from "../input/grid.ts";
import { type Dataset, measure } from "../input/load.ts";
import type { SimulationSettings } from "../options/schemas.ts";
import type { OutputFile } from "../output/files.ts";
import { toCsv } from "../output/table.ts";

const MOST_PLACES = 2e9;
const MOST_REFERENCE_GENES = 3000;

const numbered = (noun: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${noun}${String(index + 1).padStart(String(count).length, "0")}`);

/** In the order of the core's profiles. */
const SHARES = ["timeSeriesShare", "labelSpecificShare", "transientShare", "typeSeriesShare", "batchShare"] as const;

function refuseImpossible(settings: SimulationSettings): void {
  const { cells, genes, labels, replicates, cellTypes } = settings;
  const refuse = (reason: string, option: string): never => {
    throw new CelldialError("bad-option", reason, { remedy: { option } });
  };
  if (cells < labels * replicates * cellTypes)
    refuse(
      `${labels * replicates * cellTypes} groups of label, replicate and cell type need at least as many cells.`,
      "cells",
    );
  if (sum(SHARES, (name) => settings[name]) > 1 + 1e-9)
    refuse("The shares of the kinds of gene add up to more than 1.", "timeSeriesShare");
  if (cells * genes > MOST_PLACES) refuse("Cells × genes may be at most 2 billion.", "genes");
}

export function referenceOf({ core, job }: Engine, { matrix, quality, scale }: Dataset): Reference {
  if (scale.value !== "counts")
    throw new CelldialError("bad-option", `A reference must be counts, but these values are not: ${scale.reason}.`);
  return core.estimateReference(matrix, quality.counts, MOST_REFERENCE_GENES, job);
}

export function simulateDataset(engine: Engine, settings: SimulationSettings, reference?: Reference): Dataset {
  const { core, job } = engine;
  refuseImpossible(settings);
  const options = { ...settings, shares: Float64Array.from(SHARES, (name) => settings[name]) };
  return consuming(
    core.simulateCourse(
      options,
      reference ?? core.typicalReference(settings.cells, settings.genes, settings.seed),
      job,
    ),
    (course) => {
      const matrix = course.takeValues();
      const genes = { ids: numbered("gene", settings.genes) };
      const groups = (name: string, prefix: string, numbers: Int32Array): Column => ({
        name,
        values: Array.from(numbers, (number) => `${prefix}${number + 1}`),
      });
      return {
        matrix,
        cells: numbered("cell", settings.cells),
        genes,
        embeddings: [],
        sampleFiles: new Map(),
        profiles: course.profiles(),
        columns: [
          groups("time", "", course.labels()),
          { name: "true_time", values: Array.from(course.trueTimes(), (time) => time.toFixed(6)) },
          ...(settings.replicates > 1 ? [groups("sample", "sample", course.samples())] : []),
          ...(settings.cellTypes > 1 ? [groups("cell_type", "type", course.cellTypes())] : []),
        ],
        ...measure(engine, matrix, genes),
        unread: [],
        sources: [{ file: "simulation", format: "simulated" }],
        cellsIn: { value: "columns", reason: "as simulated", fixed: true },
        joins: [],
        notes: [],
      };
    },
  );
}

const ENTRIES_PER_PIECE = 1e6;

/** A simulated data set as a 10x folder, with its truth beside it. */
export function simulationFiles(
  { core, job }: Engine,
  { matrix, cells, genes, columns, profiles, stored }: Dataset,
): OutputFile[] {
  if (!profiles) throw new CelldialError("bad-option", "The loaded data were not simulated.");
  const geneCount = genes.ids.length;
  function* matrixMarket(): Generator<string | Uint8Array> {
    yield `%%MatrixMarket matrix coordinate ${stored.fractional > 0 ? "real" : "integer"} general\n${geneCount} ${cells.length} ${stored.nonzeros}\n`;
    const step = Math.ceil(ENTRIES_PER_PIECE / cells.length);
    for (let gene = 0; gene < geneCount; gene += step)
      yield core.matrixMarketLines(matrix, gene, Math.min(gene + step, geneCount), job);
  }
  return [
    { name: "matrix.mtx", content: matrixMarket },
    { name: "features.tsv", content: () => genes.ids.map((id) => `${id}\t${id}\tGene Expression\n`).join("") },
    { name: "barcodes.tsv", content: () => `${cells.join("\n")}\n` },
    {
      name: "cells.csv",
      content: () => toCsv({ cell: cells, ...Object.fromEntries(columns.map(({ name, values }) => [name, values])) }),
    },
    { name: "truth.csv", content: () => toCsv({ gene: genes.ids, profile: profiles }) },
  ];
}
