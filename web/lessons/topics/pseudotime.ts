import { mean, range } from "d3-array";
import type { Figure } from "../../../lib/figures/figure.tsx";
import { scatterOf } from "../../../lib/figures/scatter.tsx";
import { cellsByLevel } from "../../../lib/output/course.ts";
import type { Lesson } from "../lesson.ts";
import { COURSE, figuresOf, SEED_SLIDER, twoPlaces } from "../simulated.ts";

export const pseudotime: Lesson<"labels" | "changing" | "seed"> = {
  id: "pseudotime",
  name: "Pseudotime",
  title: "What pseudotime is",
  introduction:
    "Cells collected at the same time have not all come equally far: some run ahead and some lag. Their label cannot show that, but their genes can. Pseudotime is a score, made from a cell's genes, that says how far along it is. These 400 cells are simulated, so we know the true time of each and can check the score against it.",
  sliders: {
    labels: { label: "Time points", stops: range(2, 11), start: 5 },
    changing: { label: "Genes that change with time", stops: [0, 2, 5, 10, 20, 30, 45, 60], start: 30, unit: "%" },
    seed: SEED_SLIDER,
  },
  trials: [
    {
      action: "Collect at only two times",
      settings: { labels: 2 },
      effect: "The labels now say just early or late, yet the genes still put the cells in a fine order.",
    },
    {
      action: "Let few genes change",
      settings: { changing: 5 },
      effect: "The cloud widens, and the pseudotime orders cells worse than their labels do.",
    },
    {
      action: "Let no gene change",
      settings: { changing: 0 },
      effect: "Time still passes, but it leaves no trace in the genes, so no method could find it.",
    },
  ],

  async run(analysis, { labels, changing, seed }) {
    await analysis.simulate({ ...COURSE, cells: 400, genes: 300, labels, timeSeriesShare: changing / 100, seed });
    const result = await analysis.ordinal({ time: "time" });
    const { pseudotime, levels, ids } = result.cells;
    const truth = result.trueTimes as Float32Array;
    const given = Float32Array.from(levels, (level) => level + 1);
    const ofLabel = (values: Float32Array, level: number): Float32Array =>
      values.filter((_, cell) => levels[cell] === level);
    const [byLabel, byGenes, ...within] = await Promise.all([
      analysis.kendallTau(truth, given),
      analysis.kendallTau(truth, pseudotime),
      ...range(labels).map((level) => analysis.kendallTau(ofLabel(truth, level), ofLabel(pseudotime, level))),
    ]);
    const labelFigure: Figure = {
      id: "labels",
      title: "True time against label",
      howToRead: "Each dot is a cell. Those of one label are spread over true time, and overlap with the next label's.",
      table: () => ({ cell: ids, true_time: truth, label: given }),
      ...scatterOf(
        cellsByLevel(result),
        { label: "True time", values: truth },
        { label: "Time of collection", values: given },
      ),
    };
    return {
      findings: [
        {
          tone: "neutral",
          headline: `Labels alone: τ = ${twoPlaces(byLabel)}`,
          detail: "Kendall's τ with the true time is 1 for a perfect order and 0 for a random one.",
        },
        {
          tone: byGenes > byLabel ? "good" : "caution",
          headline: `Pseudotime: τ = ${twoPlaces(byGenes)}`,
          detail: `The genes order the cells ${byGenes > byLabel ? "better" : "no better"} than their labels do.`,
        },
        {
          tone: "neutral",
          headline: `Within a label: τ = ${twoPlaces(mean(within) ?? 0)}`,
          detail: "Among cells collected together, the label says nothing. This comes from the genes.",
        },
      ],
      figures: [labelFigure, ...figuresOf(result, "true-time")],
    };
  },
};
