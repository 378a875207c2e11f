/** What the core's own functions need of a loaded analysis: all its cells, normalised, and its default genes. */
export function coreInputs(analysis) {
  const { engine, dataset } = analysis.workspace();
  const { core, job } = engine;
  const sequence = (length) => Int32Array.from({ length }, (_, index) => index);
  const totals = dataset.quality.counts;
  const counts = dataset.scale.value === "counts";
  const sized = counts && dataset.genes.ids.length >= 500;
  const expression = new core.Expression(dataset.matrix, sequence(totals.length), totals, new Float64Array(), {
    transform: counts ? "log" : "none",
    referenceTotal: sized ? totals.reduce((sum, total) => sum + total) / totals.length : 0,
    ctCeiling: 0,
    cofactor: 1,
    residualClip: 0,
  });
  const rule = { rule: "most-variable", minDetected: 0.01, maxGenes: 2000 };
  const { genes } = core.chooseGenes(expression, sequence(dataset.genes.ids.length), rule, job);
  return { core, job, expression, genes, cells: totals.length };
}
