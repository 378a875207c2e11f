import { expect, test } from "vitest";
import { course, range, sharedAnalysis } from "../support/data.ts";

const analysis = sharedAnalysis();

async function check(design, options = {}) {
  await analysis().load(course(design).files);
  return analysis().ordinal({ time: "time", sample: "sample", smoothing: "none", folds: 2, ...options }).orderCheck;
}

async function shareSupported(runs, design, options = {}) {
  let supported = 0;
  for (const seed of range(runs))
    supported += Number((await check({ ...design, seed }, { seed, ...options })).verdict === "supported");
  return supported / runs;
}

// At a true rate of 5%, 400 runs exceed 8% less than once in a hundred.
test.each([
  ["equal labels", Array(6).fill([15]), {}],
  ["small first and last labels", [[6], [50], [40], [50], [40], [6]], {}],
  ["large first and last labels, with genes to choose", [[70], [8], [8], [8], [8], [70]], { maxGenes: 8 }],
  [
    "unequal replicates",
    [
      [5, 6],
      [30, 8, 20],
      [25, 40],
      [6, 5, 5],
    ],
    {},
  ],
])("batches with no trend are supported about one time in twenty: %s", async (_, sizes, options) => {
  const share = await shareSupported(400, { sizes, trend: 0, batch: 0.7 }, options);
  expect(share).toBeLessThanOrEqual(0.08);
  expect(share).toBeGreaterThan(0.015);
});

test("a replicated trend is supported, even with three labels", async () => {
  expect(await shareSupported(40, { sizes: Array(3).fill([20, 20, 20]), trend: 1, batch: 0.3 })).toBeGreaterThanOrEqual(
    0.95,
  );
});

test("a clear trend has the least p that its labels allow, and a scrambled order is not supported", async () => {
  expect(await check({})).toMatchObject({ verdict: "supported", p: 2 / 720 });
  expect((await check({}, { order: [2, 5, 0, 3, 1, 4] })).verdict).toBe("unsupported");
});

test("four labels without replicates are too few, and get their rank", async () => {
  expect(await check({ sizes: Array(4).fill([20]) })).toMatchObject({ verdict: "too-few-labels", rank: 2, orders: 24 });
});

test("a tiny sample is left out, and the result says so", async () => {
  expect(
    await check({
      sizes: [
        [20, 20],
        [20, 20, 1],
        [20, 20],
      ],
    }),
  ).toMatchObject({ groupsLeftOut: 1, cellsPerGroup: 20 });
});
