#include "genes/summaries.hpp"

#include <cmath>
#include <limits>

#include "base/label_concordance.hpp"
#include "base/products.hpp"
#include "genes/trend.hpp"
#include "preprocess/features.hpp"

namespace celldial::genes {
namespace {

// This many cells give a correlation to about ± 0.01.
constexpr int kMostCellsToCorrelate = 8000;
constexpr int kBlockGenes = 512;

DenseMatrix scaledValues(const preprocess::Expression& expression, const Indices& genes, Job& job) {
  DenseMatrix values = expression.dense(genes, job);
  preprocess::standardise(values, job);
  return values;
}

/// `others` × `leaders`
DenseMatrix correlationsOf(const preprocess::Expression& all, const Indices& leaders, const Indices& others, Job& job) {
  Indices cells(std::min(all.cellCount(), kMostCellsToCorrelate));
  for (int index = 0; index < sizeOf(cells); ++index)
    cells[index] = static_cast<int>(int64_t{index} * all.cellCount() / sizeOf(cells));
  const preprocess::Expression expression = all.subset(cells);
  const DenseMatrix leading = scaledValues(expression, leaders, job);
  DenseMatrix correlations(sizeOf(others), sizeOf(leaders));
  for (int first = 0; first < sizeOf(others); first += kBlockGenes) {
    const Indices block(others.begin() + first, others.begin() + std::min(first + kBlockGenes, sizeOf(others)));
    correlations.middleRows(first, sizeOf(block)) = crossProduct(scaledValues(expression, block, job), leading, job);
  }
  return correlations / static_cast<float>(sizeOf(cells) - 1);
}

}  // namespace

GeneSummaries summariseGenes(const preprocess::Expression& expression, const Indices& genes,
                             const std::vector<float>& pseudotime, const Indices& labels, Job& job) {
  const TrendSmoother smoother(pseudotime);
  const std::vector<float> grid = smoother.grid();
  const LabelConcordance concordance(labels);
  const std::vector<float> unknown(genes.size(), std::numeric_limits<float>::quiet_NaN());
  GeneSummaries summaries{.kendallTau = unknown, .amplitude = unknown, .peakTime = unknown, .detected = unknown};
  job.forRanges(sizeOf(genes), 8, [&](int begin, int end) {
    job.report(static_cast<double>(begin) / sizeOf(genes));
    matrix::SparseGene gene;
    for (int index = begin; index < end; ++index) {
      expression.gather(genes[index], gene);
      const Eigen::VectorXf curve = smoother.curve(gene);
      int peak = 0;
      summaries.amplitude[index] = curve.maxCoeff(&peak) - curve.minCoeff();
      if (summaries.amplitude[index] > 0) summaries.peakTime[index] = grid[peak];
      summaries.kendallTau[index] = static_cast<float>(concordance.kendallTau(gene.cells, gene.values));
      summaries.detected[index] = static_cast<float>(sizeOf(gene.cells)) / static_cast<float>(expression.cellCount());
    }
  });
  return summaries;
}

Companions findCompanions(const preprocess::Expression& expression, const Indices& leaders, const Indices& others,
                          int count, Job& job) {
  Companions companions;
  if (leaders.empty()) return companions;
  const DenseMatrix correlations = correlationsOf(expression, leaders, others, job);
  for (int leader = 0; leader < sizeOf(leaders); ++leader) {
    Indices ranked = indicesWhere(sizeOf(others), [&](int other) { return others[other] != leaders[leader]; });
    std::ranges::partial_sort(ranked, ranked.begin() + std::min(count, sizeOf(ranked)), {},
                              [&](int other) { return -std::abs(correlations(other, leader)); });
    for (int rank = 0; rank < count; ++rank) {
      companions.genes.push_back(rank < sizeOf(ranked) ? others[ranked[rank]] : kNone);
      companions.correlations.push_back(rank < sizeOf(ranked) ? correlations(ranked[rank], leader) : 0);
    }
  }
  return companions;
}

}  // namespace celldial::genes
