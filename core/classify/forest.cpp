#include "classify/forest.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "base/random.hpp"

namespace celldial::classify {
namespace {

/// Values are ranked into bins once, so that a split needs a histogram and no sort.
constexpr int kBins = 32;
using Binned = Eigen::MatrixX<uint8_t>;

struct Data {
  Binned bins;  // cells × genes
  Indices labels;
  int labelCount;
};

struct Node {
  int gene = kNone;  // `kNone` in a leaf
  int bin = 0;       // cells up to this bin go left; in a leaf, the label
  int right = 0;     // the left child is the next node
};

Binned binsOf(const DenseMatrix& features, const Indices& cells, Job& job) {
  Binned bins(cells.size(), features.cols());
  job.forEach(static_cast<int>(features.cols()), [&](int gene) {
    const Eigen::VectorXf values = features(cells, gene);
    const Indices order = sortOrder(values);
    for (int rank = 0; rank < sizeOf(order); ++rank) {
      const bool tied = rank > 0 && values[order[rank]] == values[order[rank - 1]];
      bins(order[rank], gene) = tied ? bins(order[rank - 1], gene) : rank * kBins / sizeOf(order);
    }
  });
  return bins;
}

/// The split that most raises Σ count² / size over the two sides, which is to lower the Gini impurity.
Node bestSplit(const Data& data, std::span<const int> cells, const Eigen::ArrayXf& totals, Random& random) {
  const int genes = static_cast<int>(data.bins.cols());
  const auto size = static_cast<float>(cells.size());
  Node best;
  float bestPurity = totals.square().sum() / size + 1e-4F;
  Eigen::ArrayXXf counts(data.labelCount, kBins);
  Eigen::ArrayXf left(data.labelCount);
  for (int tried = 0; tried < static_cast<int>(std::sqrt(genes)); ++tried) {
    const int gene = random.below(genes);
    uint32_t filled = 0;
    counts.setZero();
    for (const int cell : cells) {
      ++counts(data.labels[cell], data.bins(cell, gene));
      filled |= 1U << data.bins(cell, gene);
    }
    left.setZero();
    for (; (filled & (filled - 1)) != 0; filled &= filled - 1) {
      const int bin = std::countr_zero(filled);
      left += counts.col(bin);
      const float leftSize = left.sum();
      const float purity = left.square().sum() / leftSize + (totals - left).square().sum() / (size - leftSize);
      if (purity <= bestPurity) continue;
      bestPurity = purity;
      best = {.gene = gene, .bin = (bin + std::countr_zero(filled & (filled - 1))) / 2};
    }
  }
  return best;
}

void grow(const Data& data, std::span<int> cells, Random& random, std::vector<Node>& tree) {
  Eigen::ArrayXf totals = Eigen::ArrayXf::Zero(data.labelCount);
  for (const int cell : cells) ++totals[data.labels[cell]];
  int commonest = 0;
  const Node split = totals.maxCoeff(&commonest) < sizeOf(cells) ? bestSplit(data, cells, totals, random) : Node{};
  const int own = sizeOf(tree);
  tree.push_back(split.gene == kNone ? Node{.bin = commonest} : split);
  if (split.gene == kNone) return;
  const auto right = std::ranges::partition(
      cells, [&](int cell) { return std::cmp_less_equal(data.bins(cell, split.gene), split.bin); });
  grow(data, cells.first(cells.size() - right.size()), random, tree);
  tree[own].right = sizeOf(tree);
  grow(data, right, random, tree);
}

/// The tree's label for `cell`, with `gene` taken from `donor`.
int vote(const Data& data, const std::vector<Node>& tree, int cell, int gene, int donor) {
  int at = 0;
  while (tree[at].gene != kNone)
    at = std::cmp_less_equal(data.bins(tree[at].gene == gene ? donor : cell, tree[at].gene), tree[at].bin)
             ? at + 1
             : tree[at].right;
  return tree[at].bin;
}

struct TreeReport {
  Indices cells;  // out of bag
  Indices votes;
  std::map<int, double> losses;
};

TreeReport growTree(const Data& data, Random random) {
  const int cells = sizeOf(data.labels);
  Indices bag(cells);
  std::vector<bool> inBag(cells);
  for (int& cell : bag) inBag[cell = random.below(cells)] = true;
  std::vector<Node> tree;
  grow(data, bag, random, tree);

  TreeReport report{.cells = indicesWhere(cells, [&](int cell) { return !inBag[cell]; }), .votes = {}, .losses = {}};
  for (const int cell : report.cells) report.votes.push_back(vote(data, tree, cell, kNone, cell));
  Indices donors = report.cells;
  for (const Node& node : tree) {
    if (node.gene == kNone || report.losses.contains(node.gene)) continue;
    random.shuffle(donors);
    double& loss = report.losses[node.gene];
    for (int index = 0; index < sizeOf(donors); ++index) {
      const int cell = report.cells[index];
      const bool rightAfter = vote(data, tree, cell, node.gene, donors[index]) == data.labels[cell];
      loss += (static_cast<double>(report.votes[index] == data.labels[cell]) - static_cast<double>(rightAfter)) /
              sizeOf(donors);
    }
  }
  return report;
}

}  // namespace

ForestReport growForest(const DenseMatrix& features, const Indices& labels, int trees, uint32_t seed, Job& job) {
  const Indices cells = labelledCells(labels);
  const Data data{
      .bins = binsOf(features, cells, job), .labels = pick(labels, cells), .labelCount = std::ranges::max(labels) + 1};
  std::vector<TreeReport> reports(trees);
  job.forEach(trees, [&](int tree) { reports[tree] = growTree(data, Random(seed, Stream::kTree, tree)); });

  ForestReport forest{.importance = std::vector<double>(features.cols())};
  Eigen::ArrayXXi votes = Eigen::ArrayXXi::Zero(data.labelCount, sizeOf(cells));
  for (const TreeReport& report : reports) {
    for (const auto& [gene, loss] : report.losses) forest.importance[gene] += loss / trees;
    for (size_t index = 0; index < report.cells.size(); ++index) ++votes(report.votes[index], report.cells[index]);
  }
  for (int cell = 0; cell < sizeOf(cells); ++cell) {
    int winner = 0;
    votes.col(cell).maxCoeff(&winner);
    forest.accuracy += static_cast<double>(winner == data.labels[cell]) / sizeOf(cells);
  }
  return forest;
}

}  // namespace celldial::classify
