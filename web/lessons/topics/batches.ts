import { range } from "d3-array";
import { accuracyFinding, orderFinding } from "../../../lib/output/finding.ts";
import type { Lesson } from "../lesson.ts";
import { COURSE, figuresOf } from "../simulated.ts";

const PERCENTAGES = [0, 5, 10, 20, 30, 40, 50];

export const batches: Lesson<"batch" | "changing" | "labels" | "replicates"> = {
  id: "batches",
  name: "Batches",
  title: "How batches fake a time trend",
  introduction:
    "When each time point is its own batch, a model can tell them apart by their batch quirks and line them up in any order you give it. At the start no gene here follows time, yet the labels fall neatly in order. The order check asks what batches cannot fake, except by luck: are neighbouring time points more alike than in a shuffled order?",
  sliders: {
    batch: { label: "Genes that shift between batches", stops: PERCENTAGES, start: 30, unit: "%" },
    changing: { label: "Genes that change with time", stops: PERCENTAGES, start: 0, unit: "%" },
    labels: { label: "Time points", stops: range(3, 9), start: 6 },
    replicates: { label: "Batches at each time point", stops: range(1, 5), start: 1 },
  },
  trials: [
    {
      action: "Add a real trend",
      settings: { changing: 30 },
      effect: "The plots look as orderly as before, but now the check supports the order.",
    },
    {
      action: "Use three batches at each time",
      settings: { replicates: 3 },
      effect: "Whole batches are held out, and the false accuracy collapses.",
    },
    {
      action: "Sample a real trend only four times",
      settings: { changing: 30, labels: 4 },
      effect: "Four labels have too few orders to rule out luck.",
    },
  ],

  async run(analysis, { batch, changing, labels, replicates }) {
    const shares = { batchShare: batch / 100, timeSeriesShare: changing / 100 };
    await analysis.simulate({ ...COURSE, cells: 480, genes: 200, labels, replicates, ...shares });
    const result = await analysis.ordinal({ time: "time", sample: replicates > 1 ? "sample" : undefined });
    return {
      findings: [accuracyFinding(result.heldOut, result), orderFinding(result)],
      figures: figuresOf(result, "densities", "confusion"),
    };
  },
};
