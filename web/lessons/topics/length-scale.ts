import { mean } from "d3-array";
import { profilesFigure } from "../../../lib/figures/gene-profiles.tsx";
import { cellsByLevel } from "../../../lib/output/course.ts";
import { percent } from "../../../lib/text.ts";
import type { Lesson } from "../lesson.ts";
import { COURSE, figuresOf, SEED_SLIDER, twoPlaces } from "../simulated.ts";

export const lengthScale: Lesson<"length" | "sd" | "seed"> = {
  id: "length-scale",
  name: "Length scale",
  title: "What the length scale and the time prior do",
  introduction:
    "The Gaussian process moves cells in time until every gene lies on a smooth curve. The length scale says how slowly those curves bend. The time prior says how far a cell may stray from its capture time. These 100 cells were simulated with a length scale of 1.5 and an SD of 0.5, in steps between labels, so you can see what wrong beliefs cost.",
  sliders: {
    length: { label: "Length scale", stops: [0.1, 0.2, 0.5, 1, 1.5, 3, 5, 10, 20, 50], start: 1.5 },
    sd: { label: "SD of the time prior", stops: [0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2], start: 0.5 },
    seed: SEED_SLIDER,
  },
  trials: [
    {
      action: "Shorten the length scale",
      settings: { length: 0.1 },
      effect: "The curve wiggles to follow noise, and fewer intervals hold the true time.",
    },
    {
      action: "Lengthen it",
      settings: { length: 50 },
      effect: "The curve stiffens, but the cells' times hardly suffer.",
    },
    {
      action: "Tighten the time prior",
      settings: { sd: 0.05 },
      effect: "Cells clump at their labels. The intervals are narrow, and mostly wrong.",
    },
    {
      action: "Loosen it",
      settings: { sd: 2 },
      effect: "The order survives, but the time axis stretches.",
    },
  ],

  async run(analysis, { length, sd, seed }) {
    await analysis.simulate({ ...COURSE, cells: 100, genes: 20, timeSeriesShare: 1, seed });
    const result = await analysis.gp({ time: "time", lengthScale: length, timeSd: sd, starts: 4 });
    const { pseudotime, lower, upper } = result.cells;
    const truth = result.trueTimes as Float32Array;
    const overCells = (measure: (time: number, cell: number) => number): number => mean(truth, measure) ?? 0;
    const covered = overCells((time, cell) => Number(lower[cell] <= time && time <= upper[cell]));
    // Chosen by the labels alone, so that it stays the same gene while the priors change.
    const [gene] = result.genes.toSorted((a, b) => b.anovaF - a.anovaF);
    const profile = await analysis.geneProfile(gene.id, result);
    return {
      findings: [
        {
          tone: "neutral",
          headline: `Times are off by ${twoPlaces(overCells((time, cell) => Math.abs(pseudotime[cell] - time)))}`,
          detail: `On average, in steps. Their order has τ = ${twoPlaces(await analysis.kendallTau(truth, pseudotime))} with the true one.`,
        },
        {
          tone: "neutral",
          headline: `Intervals are ${twoPlaces(overCells((_, cell) => upper[cell] - lower[cell]))} wide`,
          detail: "On average. This is how unsure the model says it is.",
        },
        {
          tone: covered < 0.8 ? "caution" : "good",
          headline: `${percent(covered)} hold the true time`,
          detail: "They are 90% intervals, so about nine in ten should.",
        },
      ],
      figures: [
        profilesFigure("gene", "One gene's curve", [profile], cellsByLevel(result), pseudotime),
        ...figuresOf(result, "pseudotime").map((figure) => ({ ...figure, wide: false })),
      ],
    };
  },
};
