#include "preprocess/gene_choice.hpp"

#include <cmath>

#include "base/statistics.hpp"
#include "preprocess/variance_trend.hpp"

namespace celldial::preprocess {
namespace {

constexpr int kGeneGrain = 64;

/// Label ranks, centred over the labelled cells.
struct CentredRanks {
  std::vector<double> ofCell;
  int count = 0;
  double squares = 0;
};

CentredRanks centredRanks(const Indices& labels) {
  CentredRanks ranks{.ofCell = std::vector<double>(labels.size())};
  const std::vector<Indices> members = membersOf(labels);
  for (const Indices& cells : members) ranks.count += sizeOf(cells);
  int below = 0;
  for (const Indices& cells : members) {
    const double rank = below + (sizeOf(cells) - ranks.count) / 2.0;
    for (const int cell : cells) ranks.ofCell[cell] = rank;
    ranks.squares += sizeOf(cells) * rank * rank;
    below += sizeOf(cells);
  }
  return ranks;
}

/// `order` lists the gene's entries by rising value. Its zeros are one large tie that is never walked.
double spearman(const matrix::SparseGene& gene, Indices order, const Indices& labels, const CentredRanks& ranks) {
  std::erase_if(order, [&](int entry) { return labels[gene.cells[entry]] == kNone; });
  const int zeros = ranks.count - sizeOf(order);
  const auto negatives = std::ranges::count_if(order, [&](int entry) { return gene.values[entry] < 0; });
  const double zeroRank = static_cast<double>(negatives) + (zeros - ranks.count) / 2.0;
  double products = 0;
  double squares = zeros * zeroRank * zeroRank;
  for (int begin = 0, end = 0; begin < sizeOf(order); begin = end) {
    const float value = gene.values[order[begin]];
    double labelSum = 0;
    for (; end < sizeOf(order) && gene.values[order[end]] == value; ++end)
      labelSum += ranks.ofCell[gene.cells[order[end]]];
    const double rank = (value < 0 ? 0 : zeros) + (begin + end - ranks.count) / 2.0;
    products += (rank - zeroRank) * labelSum;
    squares += (end - begin) * rank * rank;
  }
  return squares > 0 ? products / std::sqrt(squares * ranks.squares) : 0;
}

}  // namespace

GeneChoice chooseGenes(const Expression& expression, const Indices& candidates, const GeneChoiceOptions& options,
                       Job& job) {
  const int count = sizeOf(candidates);
  const int cells = expression.cellCount();
  std::vector<double> means(count);
  std::vector<double> variances(count);
  Indices detected(count);
  job.forRanges(count, kGeneGrain, [&](int begin, int end) {
    job.report(static_cast<double>(begin) / count);
    matrix::SparseGene gene;
    for (int index = begin; index < end; ++index) {
      expression.gather(candidates[index], gene);
      detected[index] = sizeOf(gene.values);
      const Moments moments = momentsOf(gene.values.data(), detected[index], cells - detected[index]);
      means[index] = moments.mean;
      variances[index] = moments.variance;
    }
  });

  GeneChoice choice;
  Indices kept = sequence(count);
  choice.rare =
      static_cast<int>(std::erase_if(kept, [&](int at) { return detected[at] <= options.minDetected * cells; }));
  choice.constant = static_cast<int>(std::erase_if(kept, [&](int at) { return variances[at] <= 0; }));
  const int filtered = sizeOf(kept);
  if (options.rule == GeneRule::kSignificant) {
    const VarianceModel model = modelVariance(means, variances);
    std::erase_if(kept, [&](int at) { return model.falseDiscoveryRate[at] > 0.1 || model.biological[at] < 0.5; });
  } else if (options.rule == GeneRule::kMostVariable && filtered > options.maxGenes) {
    const VarianceModel model = modelVariance(means, variances);
    std::ranges::stable_sort(kept, [&](int a, int b) { return model.biological[a] > model.biological[b]; });
    kept.resize(options.maxGenes);
    std::ranges::sort(kept);
  }
  choice.unvarying = filtered - sizeOf(kept);
  choice.genes = pick(candidates, kept);
  return choice;
}

std::vector<Indices> correlatedGenes(const Expression& expression, const Indices& candidates,
                                     const std::vector<Indices>& labellings, double threshold, Job& job) {
  std::vector<CentredRanks> ranks(labellings.size());
  std::ranges::transform(labellings, ranks.begin(), centredRanks);
  Eigen::ArrayXXd correlations(sizeOf(labellings), sizeOf(candidates));
  job.forRanges(sizeOf(candidates), kGeneGrain, [&](int begin, int end) {
    matrix::SparseGene gene;
    for (int index = begin; index < end; ++index) {
      expression.gather(candidates[index], gene);
      const Indices order = sortOrder(gene.values);
      for (int set = 0; set < sizeOf(labellings); ++set) {
        correlations(set, index) = spearman(gene, order, labellings[set], ranks[set]);
      }
    }
  });
  std::vector<Indices> chosen(labellings.size());
  for (int set = 0; set < sizeOf(labellings); ++set) {
    const auto correlated = [&](int index) { return std::abs(correlations(set, index)) > threshold; };
    chosen[set] = pick(candidates, indicesWhere(sizeOf(candidates), correlated));
  }
  return chosen;
}

}  // namespace celldial::preprocess
