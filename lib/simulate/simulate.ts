import { consuming, type Engine } from "../engine.ts";
import { CelldialError } from "../errors.ts";
import { type Dataset, measure } from "../input/load.ts";
import type { SimulationSettings } from "../options/schemas.ts";
import type { OutputFile } from "../output/files.ts";
import { toCsv } from "../output/table.ts";

const MOST_PLACES = 4e9;

const numbered = (noun: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${noun}${String(index + 1).padStart(String(count).length, "0")}`);

function refuseImpossible({ cells, genes, labels, timeSeriesShare, labelSpecificShare }: SimulationSettings): void {
  const refuse = (reason: string, option: string): never => {
    throw new CelldialError("bad-option", reason, { remedy: { option } });
  };
  if (cells < labels) refuse(`${labels} labels need at least as many cells.`, "cells");
  if (timeSeriesShare + labelSpecificShare > 1 + 1e-9)
    refuse("The shares of time-series and label-specific genes add up to more than 1.", "timeSeriesShare");
  if (cells * genes > MOST_PLACES) refuse("Cells × genes may be at most 4 billion.", "genes");
}

export function simulateDataset(engine: Engine, settings: SimulationSettings): Dataset {
  refuseImpossible(settings);
  return consuming(engine.core.simulateCourse(settings, engine.job), (course) => {
    const matrix = course.takeCounts();
    const genes = { ids: numbered("gene", settings.genes) };
    return {
      matrix,
      cells: numbered("cell", settings.cells),
      genes,
      embeddings: [],
      sampleFiles: new Map(),
      profiles: course.profiles(),
      columns: [
        { name: "time", values: Array.from(course.labels(), (label) => String(label + 1)) },
        { name: "true_time", values: Array.from(course.trueTimes(), (time) => time.toFixed(6)) },
      ],
      ...measure(engine, matrix, genes),
      sources: [{ file: "simulation", format: "simulated counts" }],
      cellsIn: { value: "columns", reason: "as simulated", fixed: true },
      joins: [],
      notes: [],
    };
  });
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
    yield `%%MatrixMarket matrix coordinate integer general\n${geneCount} ${cells.length} ${stored.nonzeros}\n`;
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
