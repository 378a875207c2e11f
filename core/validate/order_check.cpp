#include "validate/order_check.hpp"

#include <cmath>
#include <map>

#include "base/products.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"

namespace celldial::validate {
namespace {

constexpr double kLevel = 0.05;
constexpr int kMostOrdersToList = 40320;

/// The cells of one label in one sample.
struct Group {
  int label;
  int sample;
  Indices cells;
};

std::vector<Group> groupsOf(const Indices& labels, const Indices& samples) {
  std::map<std::pair<int, int>, Indices> cells;
  for (int cell = 0; cell < sizeOf(labels); ++cell) {
    if (labels[cell] != kNone) cells[{labels[cell], samples.empty() ? labels[cell] : samples[cell]}].push_back(cell);
  }
  std::vector<Group> groups;
  groups.reserve(cells.size());
  for (auto& [key, members] : cells)
    groups.push_back({.label = key.first, .sample = key.second, .cells = std::move(members)});
  return groups;
}

/// Each group's label, renumbered from 0 without gaps.
Indices labelsOf(const std::vector<Group>& groups) {
  Indices labels(groups.size());
  for (size_t index = 1; index < groups.size(); ++index) {
    labels[index] = labels[index - 1] + static_cast<int>(groups[index].label != groups[index - 1].label);
  }
  return labels;
}

/// Every group gives as many cells as the smallest, so one tiny group would blunt the whole check.
std::vector<Group> withoutTinyGroups(const std::vector<Group>& groups, int labelsNeeded) {
  std::vector<double> sizes(groups.size());
  std::ranges::transform(groups, sizes.begin(), [](const Group& group) { return sizeOf(group.cells); });
  const double tiny = std::min(quantile(sizes, 0.5) / 3, 10.0);
  std::vector<Group> kept = groups;
  std::erase_if(kept, [&](const Group& group) { return sizeOf(group.cells) < tiny; });
  return labelsOf(kept).back() + 1 >= labelsNeeded ? kept : groups;
}

/// Dot products between the groups' centroids. Genes are chosen and scaled on the drawn cells alone: on all cells, the
/// large labels would set the scale, and labels would no longer be exchangeable.
Eigen::MatrixXd centroidProducts(const preprocess::Expression& expression, const Indices& candidateGenes,
                                 const Indices& groupOfCell, const preprocess::GeneChoiceOptions& geneOptions,
                                 Job& job) {
  const Indices drawn = labelledCells(groupOfCell);
  const Indices groups = pick(groupOfCell, drawn);
  const preprocess::Expression balanced = expression.subset(drawn);
  const Indices genes = sizeOf(candidateGenes) <= geneOptions.maxGenes
                            ? candidateGenes
                            : preprocess::chooseGenes(balanced, candidateGenes, geneOptions, job).genes;
  const int groupCount = std::ranges::max(groups) + 1;
  const double groupSize = static_cast<double>(sizeOf(drawn)) / groupCount;
  DenseMatrix centroids = DenseMatrix::Zero(sizeOf(genes), groupCount);
  job.forRanges(sizeOf(genes), 64, [&](int begin, int end) {
    matrix::SparseGene gene;
    Eigen::ArrayXd sums(groupCount);
    for (int index = begin; index < end; ++index) {
      balanced.gather(genes[index], gene);
      const Moments moments = momentsOf(gene.values.data(), sizeOf(gene.values), sizeOf(drawn) - sizeOf(gene.values));
      if (moments.variance <= 0 || sizeOf(gene.values) <= geneOptions.minDetected * sizeOf(drawn)) continue;
      sums.setZero();
      for (size_t entry = 0; entry < gene.cells.size(); ++entry) sums[groups[gene.cells[entry]]] += gene.values[entry];
      centroids.row(index) = ((sums / groupSize - moments.mean) / std::sqrt(moments.variance)).cast<float>();
    }
  });
  return crossProduct(centroids, centroids, job).cast<double>();
}

double squaredStep(const Eigen::MatrixXd& products, int from, int to) {
  return std::max(0.0, products(from, from) + products(to, to) - 2 * products(from, to));
}

/// The length of the path that visits one centroid for each label in the order `order`.
double pathLength(const Eigen::MatrixXd& products, const Indices& order) {
  double length = 0;
  for (size_t step = 1; step < order.size(); ++step)
    length += std::sqrt(squaredStep(products, order[step - 1], order[step]));
  return length;
}

/// Σ‖c_{k+1} − c_k‖² / Σ‖c_k − c̄‖² over label centroids. Permuting replicates pulls centroids together, so plain path
/// length would have no power.
double relativeRoughness(const Eigen::MatrixXd& products, const Indices& labels) {
  const int labelCount = std::ranges::max(labels) + 1;
  Eigen::VectorXd shares = Eigen::VectorXd::Zero(labelCount);
  Eigen::MatrixXd byLabel = Eigen::MatrixXd::Zero(products.rows(), labelCount);
  for (int group = 0; group < sizeOf(labels); ++group) {
    shares[labels[group]] += 1;
    byLabel.col(labels[group]) += products.col(group);
  }
  Eigen::MatrixXd centroids = Eigen::MatrixXd::Zero(labelCount, labelCount);
  for (int group = 0; group < sizeOf(labels); ++group) centroids.col(labels[group]) += byLabel.row(group).transpose();
  shares = shares.cwiseInverse();
  centroids = shares.asDiagonal() * centroids * shares.asDiagonal();
  double steps = 0;
  for (int label = 1; label < labelCount; ++label) steps += squaredStep(centroids, label - 1, label);
  return steps / std::max(centroids.trace() - centroids.sum() / labelCount, 1e-300);
}

/// The sets of groups among which labels may be exchanged.
std::vector<Indices> exchangeableBlocks(const std::vector<Group>& groups) {
  std::map<int, Indices> bySample;
  for (int index = 0; index < sizeOf(groups); ++index) bySample[groups[index].sample].push_back(index);
  std::vector<Indices> blocks(1);
  for (const auto& [sample, members] : bySample) {
    if (members.size() == 1) {
      blocks[0].push_back(members[0]);
    } else {
      blocks.push_back(members);
    }
  }
  std::ranges::sort(blocks[0]);
  return blocks;
}

/// Steps through every arrangement of labels within blocks, like an odometer; false once it is back at the start.
bool nextArrangement(std::vector<Indices>& blockLabels) {
  return std::ranges::any_of(blockLabels, [](Indices& labels) { return std::ranges::next_permutation(labels).found; });
}

template <typename Statistic>
void rankAmongOrders(const Indices& given, const std::vector<Indices>& blocks, Statistic statistic, Random& random,
                     OrderCheck& check, Job& job) {
  std::vector<Indices> blockLabels;
  blockLabels.reserve(blocks.size());
  for (const Indices& block : blocks) blockLabels.push_back(pick(given, block));
  int listable = 1;
  for (auto trial = blockLabels; listable <= kMostOrdersToList && nextArrangement(trial);) ++listable;
  const bool exhaustive = listable <= kMostOrdersToList;
  check.orders = exhaustive ? listable : std::clamp(20'000'000 / sizeOf(given) / sizeOf(given), 1000, 10000);

  const double observed = statistic(given) * (1 + 1e-9);  // an order and its reverse must tie despite rounding
  Indices labels = given;
  for (int order = 1; order < check.orders; ++order) {
    if (order % 64 == 0) job.checkpoint();
    if (exhaustive) nextArrangement(blockLabels);
    for (size_t block = 0; block < blocks.size(); ++block) {
      if (!exhaustive) random.shuffle(blockLabels[block]);
      for (size_t place = 0; place < blocks[block].size(); ++place)
        labels[blocks[block][place]] = blockLabels[block][place];
    }
    check.rank += static_cast<int>(statistic(labels) <= observed);
  }
}

}  // namespace

OrderCheck checkOrder(const preprocess::Expression& expression, const Indices& candidateGenes, const Indices& labels,
                      const Indices& samples, const preprocess::GeneChoiceOptions& geneOptions, uint32_t seed,
                      Job& job) {
  const std::vector<Group> allGroups = groupsOf(labels, samples);
  std::vector<Group> groups = withoutTinyGroups(allGroups, samples.empty() ? 5 : 3);
  OrderCheck check{.cellsPerGroup = sizeOf(labels), .groupsLeftOut = sizeOf(allGroups) - sizeOf(groups)};
  for (const Group& group : groups) check.cellsPerGroup = std::min(check.cellsPerGroup, sizeOf(group.cells));

  Random random(seed, Stream::kOrderCheck);
  Indices groupOfCell(labels.size(), kNone);
  for (int index = 0; index < sizeOf(groups); ++index) {
    random.shuffle(groups[index].cells);
    for (int drawn = 0; drawn < check.cellsPerGroup; ++drawn) groupOfCell[groups[index].cells[drawn]] = index;
  }
  const Eigen::MatrixXd products = centroidProducts(expression, candidateGenes, groupOfCell, geneOptions, job);

  const Indices given = labelsOf(groups);
  const int labelCount = given.back() + 1;
  if (labelCount == sizeOf(groups)) {
    const auto length = [&](const Indices& order) { return pathLength(products, order); };
    rankAmongOrders(given, {sequence(labelCount)}, length, random, check, job);
  } else {
    const auto roughness = [&](const Indices& order) { return relativeRoughness(products, order); };
    rankAmongOrders(given, exchangeableBlocks(groups), roughness, random, check, job);
  }
  check.p = static_cast<double>(check.rank) / check.orders;
  const bool canReachLevel = labelCount > 2 && 2.0 / check.orders <= kLevel;
  if (canReachLevel) check.verdict = check.p <= kLevel ? Verdict::kSupported : Verdict::kUnsupported;
  return check;
}

}  // namespace celldial::validate
