import fc from "fast-check";
import { expect, test } from "vitest";
import { arrangeLevels, levelsFault } from "../../lib/labels/levels.ts";

const arrange = (values, settings = {}) =>
  arrangeLevels({ name: "time", values }, { merge: [], exclude: [], ...settings });
const names = (...args) => arrange(...args).levels.map(({ name }) => name);

test.each([
  [["-1", "0.5", "2", "10", "1e2"]],
  [["0d", "8h", "1d", "2 days", "1 week"]],
  [["0", "30min", "2h"]],
  [["day 2", "Day_10", "D11"]],
  [["E9.5", "E14.5", "P0", "P10"]],
  [["< 210", "210-270", "580-650", "> 650"]],
  [["2C", "16C", "64C"]],
  [["0,5", "1,25", "10"]],
  [["2023-12-30", "2024-01-02", "2024-10-01"]],
  [["30/12/2023", "02/01/2024", "01/10/2024"]],
  [["3 Mar 2024", "1 April 2024"]],
])("%j order themselves", (ordered) => {
  const shuffled = fc.shuffledSubarray(ordered, { minLength: ordered.length });
  fc.assert(
    fc.property(shuffled, (values) => void expect(names(values)).toEqual(ordered)),
    { seed: 1, numRuns: 10 },
  );
});

test.each([[["late", "early", "mid"]], [["donor2", "donor1"]], [["ctrl", "1h", "2h"]], [["01/02/2024", "02/01/2024"]]])(
  "%j are never sorted silently",
  (values) => {
    expect(levelsFault(arrange(values), "time").remedy.option).toBe("order");
    expect(names(values, { order: values.toReversed() })).toEqual(values.toReversed());
  },
);

test("spellings of one label are one level, and missing labels are none", () => {
  expect(arrange(["1", "1.0", "NA", "", "2"]).levels).toMatchObject([
    { cells: 2, time: 1 },
    { cells: 1, time: 2 },
  ]);
  expect(names(["Early", "early", "late"], { order: ["EARLY", "late"] })).toEqual(["Early", "late"]);
});

test("an order must name every label, and no other", () => {
  expect(() => arrange(["a", "b", "c"], { order: ["a", "b"] })).toThrow('leaves out "c"');
  expect(() => arrange(["a", "b"], { order: ["a", "b", "z"] })).toThrow('No cell has the label "z"');
});

test("levels merge and drop out", () => {
  expect(names(["1", "2", "3", "4", "junk"], { merge: [["3", "2"]], exclude: ["junk"] })).toEqual(["1", "2+3", "4"]);
});

test("bins keep the order and every cell", () => {
  const property = fc.property(
    fc.array(fc.nat(80), { minLength: 1, maxLength: 200 }),
    fc.integer({ min: 2, max: 12 }),
    (numbers, bins) => {
      const { levels } = arrange(numbers.map(String), { bins });
      const distinct = [...new Set(numbers)].sort((a, b) => a - b);
      expect(levels).toHaveLength(Math.min(bins, distinct.length));
      expect(levels.flatMap(({ members }) => members.map(Number))).toEqual(distinct);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("a continuous column is refused before any fit, with the way forward", () => {
  const values = Array.from({ length: 100 }, (_, index) => String(index / 7));
  expect(levelsFault(arrange(values), "age").remedy.option).toBe("bins");
  expect(arrange(values, { bins: 4 }).levels.map(({ cells }) => cells)).toEqual([25, 25, 25, 25]);
});
