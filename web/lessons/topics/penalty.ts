import { countWhere } from "../../../lib/arrays.ts";
import { counted, significant } from "../../../lib/text.ts";
import type { Lesson } from "../lesson.ts";
import { COURSE, figuresOf, SEED_SLIDER, twoPlaces } from "../simulated.ts";

export const penalty: Lesson<"lambda" | "cells" | "seed"> = {
  id: "penalty",
  name: "Penalty",
  title: "What the L1 penalty does",
  introduction:
    "Ordinal pseudotime is a weighted sum of genes. With more genes than cells, some sum will always fit the labels, if only by chance. The L1 penalty charges λ for each unit of weight, so a gene that does not earn its charge gets a weight of exactly zero. Of these 400 simulated genes, about 40 follow time and the rest are noise.",
  sliders: {
    lambda: {
      label: "Penalty λ (strong to weak)",
      stops: [0.5, 0.4, 0.32, 0.25, 0.2, 0.16, 0.13, 0.1, 0.08, 0.063, 0.05, 0.04, 0.032],
      start: 0.13,
    },
    cells: { label: "Cells", stops: [100, 150, 200, 300], start: 200 },
    seed: SEED_SLIDER,
  },
  trials: [
    {
      action: "Make the penalty strong",
      settings: { lambda: 0.32 },
      effect: "A handful of genes remain. They all follow time, but so do many that get no weight.",
    },
    {
      action: "Make it weak",
      settings: { lambda: 0.032 },
      effect: "Noise genes pour in. The fit to the training cells improves, and that to held-out cells hardly moves.",
    },
    {
      action: "Repeat the experiment",
      settings: { seed: 2 },
      effect:
        "New data give other genes but a similar curve. Left to itself, celldial picks a λ near its lowest point.",
    },
  ],

  async run(analysis, { lambda, cells, seed }) {
    await analysis.simulate({ ...COURSE, cells, genes: 400, timeSeriesShare: 0.1, seed });
    // Smoothing would lend each noise gene some of its neighbours' signal.
    const result = await analysis.ordinal({ time: "time", smoothing: "none", lambda });
    const { genes, genesSelected, profiles, path, kendallTau, heldOut } = result;
    const following = (some: { id: string }[]): number =>
      countWhere(some, ({ id }) => profiles?.get(id) === "time-series");
    const real = following(genes.slice(0, genesSelected));
    const noise = genesSelected - real;
    const atEnd = path.chosen === path.lambdas.length - 1;
    return {
      findings: [
        {
          tone: "neutral",
          headline: `${counted(genesSelected, "gene")} with weight`,
          detail: `At λ = ${significant(path.lambdas[path.chosen], 2)}, ${atEnd ? "where the fit stops because weaker penalties no longer help" : "the nearest penalty on the fitted path"}.`,
        },
        {
          tone: noise > real ? "caution" : "neutral",
          headline: `${noise} of them ${noise === 1 ? "is" : "are"} noise`,
          detail: `The fit uses ${real} of the ${following(genes)} genes that really follow time.`,
        },
        {
          tone: "neutral",
          headline: `τ = ${twoPlaces(kendallTau)}; held out, ${twoPlaces(heldOut.kendallTau)}`,
          detail: "Agreement with the labels, for cells that the fit saw and cells that it did not.",
        },
      ],
      figures: figuresOf(result, "cross-validation", "coefficients"),
    };
  },
};
