import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cross } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { afterAll, beforeAll } from "vitest";
import { Analysis, fileFromBlob } from "../../lib/node/index.ts";

export const file = (name, content) => fileFromBlob(new Blob([content]), name);
export const csv = (rows, delimiter = ",") => `${rows.map((row) => row.join(delimiter)).join("\n")}\n`;
export const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
export const range = (count) => [...Array(count).keys()];

/** One analysis for a whole test file. */
export function sharedAnalysis() {
  let analysis;
  beforeAll(async () => {
    analysis = await Analysis.start({ threads: 2 });
  });
  afterAll(() => analysis.dispose());
  return () => analysis;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "celldial-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * Log expression with known truth. `sizes` lists each label's samples by their numbers of cells. The first five genes
 * follow time by `trend` a label, and each sample shifts every gene by `batch` times a normal draw.
 */
export function course({ sizes = Array(6).fill([30]), genes = 30, trend = 1, batch = 0, seed = 1 } = {}) {
  const normal = randomNormal.source(randomLcg(seed))();
  const cells = sizes.flatMap((samples, time) =>
    samples.flatMap((size, replicate) => {
      const shifts = range(genes).map(() => batch * normal());
      return range(size).map((index) => ({
        id: `c${time}_${replicate}_${index}`,
        time,
        sample: `s${time}_${replicate}`,
        values: shifts.map((shift, gene) =>
          Number((10 + shift + normal() + (gene < 5 ? trend * time * (-1) ** gene : 0)).toFixed(2)),
        ),
      }));
    }),
  );
  const table = [
    ["gene", ...cells.map(({ id }) => id)],
    ...range(genes).map((gene) => [`g${gene}`, ...cells.map(({ values }) => values[gene])]),
  ];
  const metadata = [["cell", "time", "sample"], ...cells.map(({ id, time, sample }) => [id, time, sample])];
  return { cells, table, metadata, files: filesOf(table, metadata) };
}

export const filesOf = (table, metadata) => [file("expression.csv", csv(table)), file("cells.csv", csv(metadata))];

/** The error that `action` throws or rejects with. */
export async function faultOf(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}

/**
 * One table with the columns time, sample and genotype. Mutants are `delay` labels behind. Sixteen genes switch on or
 * off at times of their own, and each sample has a batch shift and a small error in its time.
 */
export function twoGenotypes({ delay = 0, replicates = 3, seed = 1 } = {}) {
  const normal = randomNormal.source(randomLcg(seed / 73))();
  const genes = range(40);
  const trend = (gene, time) => (gene < 16 ? ((-1) ** gene * 3) / (1 + Math.exp(-1.5 * (time + 1 - 0.4 * gene))) : 0);
  const rows = cross(["wt", "mut"], range(5), range(replicates), (genotype, label, replicate) => {
    const shifts = genes.map(() => 0.3 * normal());
    const sampleTime = label + 0.15 * normal() - (genotype === "mut" ? delay : 0);
    const sample = `${genotype}${label}_${replicate}`;
    return range(20).map((cell) => {
      const time = sampleTime + 0.3 * normal();
      const values = genes.map((gene) => (10 + shifts[gene] + trend(gene, time) + normal()).toFixed(2));
      return [`cell_${sample}_${cell}`, label, sample, genotype, ...values];
    });
  });
  return csv([["cell", "time", "sample", "genotype", ...genes.map((gene) => `gene${gene}`)], ...rows.flat()]);
}
