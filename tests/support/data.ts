import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomLcg, randomNormal } from "d3-random";
import { afterAll, beforeAll } from "vitest";
import { Analysis, fileFromBlob } from "../../lib/node/index.ts";

export { twoGenotypes } from "../../bench/support/genotypes.mjs";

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
