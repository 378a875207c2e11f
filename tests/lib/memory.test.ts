import { expect, test } from "vitest";
import { Analysis, outputFiles } from "../../lib/node/index.ts";
import { faultOf, range } from "../support/data.ts";

const SIMULATION = { cells: 6000, genes: 400 };

async function withAnalysis(options, work) {
  const analysis = await Analysis.start({ threads: 2, ...options });
  await work(analysis).finally(() => analysis.dispose());
}

test.each(["ordinal", "classify"])(
  "%s that would not fit is refused first, and the way it offers scores every cell",
  (method) =>
    withAnalysis({ memory: 125 }, async (analysis) => {
      analysis.simulate(SIMULATION);
      const { code, remedy } = await faultOf(() => analysis[method]({ time: "time" }));
      expect([code, remedy.option]).toEqual(["too-large", "fitCells"]);

      const fitCells = Number(remedy.choices[0]);
      const { result, steps } = await analysis.run({
        method,
        options: { time: "time", fitCells },
        steps: { genes: { resamples: 2 }, programmes: {} },
      });
      const { pseudotime, roles } = result.cells;
      expect([pseudotime.length, roles.filter((role) => role === "not-sampled").length]).toEqual([
        6000,
        6000 - fitCells,
      ]);
      const unsampled = (values) => values.filter((_, cell) => roles[cell] === "not-sampled");
      const tauOf = (times) => analysis.kendallTau(unsampled(times), unsampled(result.trueTimes));
      await withAnalysis({}, async (roomy) => {
        roomy.simulate(SIMULATION);
        expect(tauOf(pseudotime)).toBeGreaterThan(0.9 * tauOf(roomy[method]({ time: "time" }).cells.pseudotime));
      });
      expect(steps.failures).toEqual({});
      for (const { content } of outputFiles(result, { steps })) expect(content()).not.toContain("NaN");
    }),
);

test("repeated runs of every method and step do not leak", () =>
  withAnalysis({ threads: 1 }, async (analysis) => {
    const steps = {
      genes: { resamples: 2 },
      programmes: {},
      embedding: { embedding: "pca" },
      delay: { condition: "cell_type", control: "type1" },
      robustness: { shuffles: 1, perturbations: 1 },
      groups: { by: "cell_type" },
    };
    const held = [];
    for (const _ of range(3)) {
      analysis.simulate({ cells: 400, genes: 100, labels: 4, cellTypes: 2 });
      const { result, steps: taken } = await analysis.run({ method: "ordinal", options: { time: "time" }, steps });
      expect(taken.failures).toEqual({});
      analysis.project(result.model);
      analysis.embed();
      for (const method of ["gp", "classify", "compare"]) analysis[method]({ time: "time" });
      await faultOf(() => analysis.ordinal({ time: "time", geneList: ["none"] }));
      held.push(analysis.heldBytes);
    }
    // One vector of these cells is 1,600 bytes; the allocator's own rounding moves by less.
    expect(held[2] - held[1]).toBeLessThan(1000);
  }));
