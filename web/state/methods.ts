import type { MethodName } from "../../lib/steps/recipe.ts";

export const METHODS: Record<MethodName, { name: string; about: string }> = {
  ordinal: { name: "Ordinal", about: "A short list of genes that puts the labels in order." },
  gp: { name: "Gaussian process", about: "A time and an interval for each cell, within its label too." },
  classify: { name: "Classifier", about: "The best guess of each cell's label." },
  compare: { name: "Compare methods", about: "Which way of ordering suits these data." },
  embed: { name: "Cluster the cells", about: "For data with no time labels: order the clusters yourself." },
  project: { name: "Saved model", about: "Place these cells with the model that you opened." },
  "compare-genes": { name: "Gene finding", about: "Ways of finding genes, scored on simulations." },
};

export const needsLabels = (method: MethodName): boolean => method !== "embed" && method !== "project";
