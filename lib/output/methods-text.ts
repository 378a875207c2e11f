import type { ClassifyResult } from "../classify/fit.ts";
import type { CellEmbedding } from "../embedding/embed.ts";
import { GO_SOURCE } from "../gene-sets/human.ts";
import type { GpResult } from "../gp/fit.ts";
import type { PreprocessSettings, StepSettings } from "../options/schemas.ts";
import type { OrdinalResult } from "../ordinal/fit.ts";
import type { CourseResult } from "../pipeline/results.ts";
import { isFit } from "../steps/fit.ts";
import type { Steps } from "../steps/follow-up.ts";
import { counted, grouped, percent, significant } from "../text.ts";
import { VERSION } from "../version.ts";
import type { Result } from "./result.ts";

/** By the short form in which the text cites them. */
const CITATIONS = {
  "Alexa et al. 2006":
    "Alexa A, Rahnenführer J, Lengauer T (2006). Improved scoring of functional groups from gene expression data by decorrelating GO graph structure. Bioinformatics 22, 1600–1607.",
  "Ashburner et al. 2000":
    "Ashburner M et al. (2000). Gene Ontology: tool for the unification of biology. Nature Genetics 25, 25–29.",
  "Lun et al. 2016":
    "Lun ATL, McCarthy DJ, Marioni JC (2016). A step-by-step workflow for low-level analysis of single-cell RNA-seq data with Bioconductor. F1000Research 5, 2122.",
  "Macnair et al. 2022":
    "Macnair W, Gupta R, Claassen M (2022). psupertime: supervised pseudotime analysis for time-series single-cell RNA-seq data. Bioinformatics 38, i290–i298.",
  "McInnes et al. 2018":
    "McInnes L, Healy J, Melville J (2018). UMAP: Uniform Manifold Approximation and Projection for dimension reduction. arXiv:1802.03426.",
  "Reid and Wernisch 2016":
    "Reid JE, Wernisch L (2016). Pseudotime estimation: deconfounding single cell time series. Bioinformatics 32, 2973–2980.",
};

const cite = (source: keyof typeof CITATIONS): string => `(${source})`;

type Sentence = string | false | undefined;
type Preprocessed = Pick<CourseResult, "values" | "sizeFactors" | "funnel"> & { options: PreprocessSettings };

function normalisation({ values, sizeFactors, options: { transform, cofactor } }: Preprocessed): string {
  if (transform === "pearson") return "Counts were turned into Pearson residuals (θ = 100).";
  if (transform === "arcsinh") return `Values were transformed as arcsinh(x / ${cofactor}).`;
  if (values === "log") return "Values were already on a log scale, and were used as given.";
  if (values === "ct") return "Ct values were subtracted from their ceiling.";
  return `${values === "counts" ? "Counts" : "Values"} were ${sizeFactors ? "scaled to the mean cell total and " : ""}transformed as log2(1 + x).`;
}

function geneChoice({ options: { genes, geneList, minDetected, maxGenes }, funnel }: Preprocessed): string {
  const trend = `the mean–variance trend ${cite("Lun et al. 2016")}`;
  const capped = funnel.loaded - funnel.unlisted - funnel.rare - funnel.constant > maxGenes;
  const mostVariable = capped && `the ${grouped(maxGenes)} with most variance above ${trend} were kept`;
  const rule = {
    auto: mostVariable,
    "transcription-factors": mostVariable,
    all: false,
    variable: `those significantly above ${trend} were kept`,
    correlated: "those with |Spearman ρ| > 0.2 with the labels were kept, chosen within each training fold",
  }[genes];
  const among = [
    geneList && "a given list",
    genes === "transcription-factors" && `human transcription factors ${cite("Ashburner et al. 2000")}`,
  ].filter(Boolean);
  return `${among.length > 0 ? `Genes were restricted to ${among.join(" and to ")}. ` : ""}Of ${counted(funnel.loaded - funnel.unlisted, "gene")}, those that were constant or detected in at most ${significant(100 * minDetected)}% of cells were dropped${rule ? `, and ${rule}` : ""}.`;
}

function labelling({ levels, options }: OrdinalResult | GpResult | ClassifyResult): Sentence[] {
  const { time, where, trainWhere, minCounts, minGenes, maxMito } = options;
  const having = (filters: typeof where): string[] =>
    filters.map(({ column, values }) => `${column} ${values.join(" or ")}`);
  const limits = [
    ...having(where),
    minCounts && `at least ${minCounts} counts`,
    minGenes && `at least ${minGenes} genes`,
    maxMito !== undefined && `at most ${percent(maxMito)} mitochondrial counts`,
  ].filter(Boolean);
  return [
    limits.length > 0 && `Only cells with ${limits.join(", ")} were kept.`,
    `The labels of ${time} were ordered as ${levels.map(({ name }) => name).join(", ")}.`,
    trainWhere.length > 0 && `Only cells with ${having(trainWhere).join(", ")} were trained on.`,
    "fitCells" in options &&
      !!options.fitCells &&
      `At most ${counted(options.fitCells, "cell")}, drawn evenly from the labels, were fitted, and the model scored the rest.`,
  ];
}

const holdOut = ({ options, bySample, heldOut }: OrdinalResult | ClassifyResult): string =>
  `${options.folds}-fold cross-validation over ${bySample ? `whole samples (${options.sample})` : "cells"}${heldOut.testCells > 0 ? `, after ${counted(heldOut.testCells, "cell")} were set aside for testing` : ""}`;

const LIKELIHOODS = {
  "proportional-odds": "proportional-odds",
  stacked: "stacked logistic",
  forward: "forward continuation-ratio",
  backward: "backward continuation-ratio",
};

function ordinal(result: OrdinalResult): Sentence[] {
  const { options, path, genesSelected, funnel, model } = result;
  const { smoothing, components, likelihood, alpha, lambda, rule, score, trainOnTest } = options;
  const neighbours = model.smoothing?.neighbours ?? 1;
  const distance =
    smoothing === "correlation" ? "Pearson correlation" : `cosine distance in ${components} principal components`;
  const choice = lambda
    ? "was set by hand, and checked"
    : `was chosen as the ${rule === "1se" ? "strongest within one standard error of the best" : "best"} ${score.replace("class-", "class ")}`;
  return [
    neighbours > 1 && `Each cell was replaced by the mean of its ${neighbours} nearest, by ${distance}.`,
    `Genes were scaled to unit variance, and pseudotime was the linear predictor of a ${LIKELIHOODS[likelihood]} model with ${alpha === 1 ? "a lasso penalty" : `an elastic-net penalty (α = ${alpha})`} ${cite("Macnair et al. 2022")}.`,
    `The penalty, λ = ${significant(path.lambdas[path.chosen])}, ${choice} in ${holdOut(result)}.`,
    `The final model was fitted ${trainOnTest ? "on all labelled" : "without the test"} cells, and selected ${grouped(genesSelected)} of ${counted(funnel.analysed, "gene")}.`,
  ];
}

function gp({ options, genes, posterior, sampling }: GpResult): Sentence[] {
  const { kernel, timeDeviation, cellSizes } = posterior.modelOptions;
  return [
    `The ${counted(genes.length, "gene")} with the largest ANOVA F across labels${options.heldOutGenes > 0 ? `, apart from ${options.heldOutGenes} held out,` : ""} were modelled as Gaussian processes of pseudotime ${cite("Reid and Wernisch 2016")}, with a Matérn-3/2 kernel of length scale ${significant(kernel.lengthScale)}${kernel.period ? ` and period ${kernel.period}` : ""}${cellSizes ? ", and an offset for each cell" : ""}.`,
    `Each cell's time had a normal prior of SD ${significant(timeDeviation)} around its ${options.timeScale === "real" || (!options.timeScale && options.period) ? "capture time" : "label's rank"}.`,
    !!options.cellsPerLabel &&
      `At most ${options.cellsPerLabel} cells of each label were fitted, and the rest were placed on their curves.`,
    sampling
      ? `The posterior was sampled by tempered Hamiltonian Monte Carlo, with ${grouped(sampling.draws)} draws in each of ${options.chains} chains, which ${sampling.converged ? "converged" : "did not converge"}.`
      : `The posterior was approximated variationally, pooling ${counted(options.starts, "start")}${options.lengthScale ? "" : " over that length scale and its doublings"}.`,
  ];
}

function orderCheck({ orderCheck: { verdict, p }, bySample }: CourseResult): string {
  if (verdict === "not-applicable") return "The labels were made from the expression, so their order was not tested.";
  if (verdict === "too-few-labels") return "There were too few labels to test their order.";
  return `The order was tested by permuting ${bySample ? "labels among samples" : "the labels"} and comparing the smoothness of the path through their centroids (p = ${significant(p, 2)}).`;
}

function embedding(
  { name, genes, explained }: CellEmbedding,
  { umapNeighbours, minDistance }: Omit<StepSettings["embedding"], "embedOn">,
): string {
  if (genes === 0) return `Cells were drawn on the stored embedding ${name}.`;
  const umap = `UMAP ${cite("McInnes et al. 2018")} with ${umapNeighbours} neighbours and minimum distance ${minDistance}, on the leading principal components`;
  return `Cells were embedded by ${explained ? "principal components" : umap} of ${counted(genes, "scaled gene")}.`;
}

function followUps({
  genes,
  programmes,
  enrichment,
  embedding: embedded,
  delay,
  robustness,
  groups,
}: Steps): Sentence[] {
  return [
    (genes || programmes) && "Gene curves were fitted to unsmoothed values by local linear regression on pseudotime.",
    genes?.frequencies &&
      `Selection frequencies came from ${counted(genes.options.resamples, "refit")} on random halves at the same penalty.`,
    programmes &&
      `The scaled curves of ${counted(programmes.ids.length, "gene")} were cut into ${programmes.options.programmes} clusters by complete linkage on Euclidean distance.`,
    enrichment &&
      `Each cluster was tested against all those genes for ${counted(enrichment.setsTested, "set")} of ${enrichment.source}${enrichment.source === GO_SOURCE ? ` ${cite("Ashburner et al. 2000")}` : ""} by Fisher's one-sided test, at a Benjamini–Hochberg false discovery rate of ${enrichment.options.fdr}; the genes of an enriched set were removed from the sets that contain it ${cite("Alexa et al. 2006")}.`,
    embedded && embedding(embedded, embedded.options),
    delay &&
      `To compare the values of ${delay.options.condition}, the model was refitted on ${delay.conditions[0]} alone, and held-out mean pseudotimes were read as times on its course${delay.delays.some(({ p }) => p >= 0) ? "; delays were estimated by least squares with each sample as one observation" : "; there were no replicates to give an interval"}.`,
    robustness &&
      `The model was refitted ${robustness.labels.length > 0 ? "without each label, " : ""}${robustness.samples.length > 0 ? "without each sample, " : ""}with ${counted(robustness.shuffled.length, "shuffled order")}, and ${counted(robustness.perturbed.length, "time")} with ${percent(robustness.options.perturbShare)} of labels swapped.`,
    groups && `The whole analysis was repeated for each value of ${groups.options.by}.`,
  ];
}

function sentencesOf(result: Result): Sentence[] {
  switch (result.method) {
    case "ordinal":
      return ordinal(result);
    case "gp":
      return gp(result);
    case "classify":
      return [
        `Labels were predicted by a ridge multinomial model on the scaled genes and nonlinear features of them, tuned and calibrated by ${holdOut(result)}. Pseudotime was the expected time.`,
      ];
    case "compare":
      return [
        `Cells were ordered by ${result.orderings.map(({ name }) => name).join(", ")}, and the supervised methods ${cite("Macnair et al. 2022")} ${cite("Reid and Wernisch 2016")} were scored on held-out cells.`,
      ];
    case "compare-genes":
      return [
        `Time courses of ${counted(result.options.cells, "cell")} and ${counted(result.options.genes, "gene")} were simulated ${cite("Macnair et al. 2022")}, ${counted(result.options.seeds, "time")} for each mix of genes, and rankings of genes were scored against the truth.`,
      ];
    case "embed":
      return [
        embedding(result.embedding, result.options),
        `They were put into ${new Set(result.cells.clusters).size} clusters by k-means on principal components.`,
      ];
    case "project":
      return [
        `Cells were placed by a saved ${result.modelMethod} model, with genes scaled ${result.options.rescale ? "on the new cells" : "as in its training cells"}; ${counted(result.missing.length, "missing gene")} counted as average.`,
      ];
  }
}

/** A methods paragraph from the options that were really used, and the works that it cites. */
export function methodsOf(result: Result, steps?: Steps): { text: string; citations: string[] } {
  const seed = "seed" in result.options ? ` and seed ${result.options.seed}` : "";
  const text = [
    `${"cells" in result ? counted(result.cells.ids.length, "cell") : "Simulations"} were analysed with celldial ${VERSION}${seed}.`,
    ...(isFit(result) ? labelling(result) : []),
    ...("funnel" in result ? [normalisation(result), geneChoice(result)] : []),
    ...sentencesOf(result),
    "orderCheck" in result && orderCheck(result),
    ...(steps ? followUps(steps) : []),
  ]
    .filter(Boolean)
    .join(" ");
  return {
    text,
    citations: Object.entries(CITATIONS).flatMap(([short, full]) => (text.includes(short) ? [full] : [])),
  };
}
