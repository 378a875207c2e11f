import fc from "fast-check";
import { expect, test } from "vitest";
import { CelldialError, outputFiles } from "../../lib/node/index.ts";
import { course, filesOf, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();

const STEPS = {
  genes: { resamples: 2 },
  programmes: { programmes: 2 },
  embedding: { embedOn: "selected", colourBy: ["arm"] },
  delay: { condition: "arm", control: "a" },
  groups: { by: "arm" },
  robustness: { shuffles: 1, perturbations: 1 },
};

test("on any small design, every step gives sound files or says why it cannot", async () => {
  const designs = fc.record({
    sizes: fc.array(fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 4 }), {
      minLength: 2,
      maxLength: 5,
    }),
    genes: fc.integer({ min: 1, max: 8 }),
    trend: fc.constantFrom(0, 3),
    sample: fc.constantFrom(undefined, "sample"),
    likelihood: fc.constantFrom("proportional-odds", "stacked", "forward"),
  });
  const succeeded = new Set();
  await fc.assert(
    fc.asyncProperty(designs, async ({ sample, likelihood, ...design }) => {
      const { table, metadata } = course(design);
      const withArms = metadata.map((row, line) => [...row, line === 0 ? "arm" : "ab"[Number(row[2].at(-1)) % 2]]);
      await analysis().load(filesOf(table, withArms), { cellsIn: "columns" });
      const run = await analysis()
        .run({ method: "ordinal", options: { time: "time", values: "log", sample, likelihood }, steps: STEPS })
        .catch((error) => expect(error).toBeInstanceOf(CelldialError));
      if (!run?.steps) return;
      for (const step of Object.keys(STEPS)) if (run.steps[step]) succeeded.add(step);
      for (const { name, content } of outputFiles(run.result, run))
        expect(content(), name).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(succeeded.size).toBe(Object.keys(STEPS).length);
});
