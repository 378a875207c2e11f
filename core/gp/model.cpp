#include "gp/model.hpp"

#include <span>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"

namespace celldial::gp {
namespace {

using Eigen::ArrayXd;

double variance(const ArrayXd& values) {
  return (values - values.mean()).square().sum() / std::max(sizeOf(values) - 1, 1);
}

/// With one gene, or genes all alike, the spread says nothing, and a prior must not pin its parameter down.
Normal normalOf(const ArrayXd& values, double leastDeviation) {
  return {.mean = values.mean(), .deviation = std::max(std::sqrt(variance(values)), leastDeviation)};
}

/// Over genes positive in most cells, the median of a cell's excess over its label's mean. Unlabelled cells get 0.
ArrayXd estimateCellSizes(const DenseMatrix& expression, const std::vector<Indices>& groups, const Indices& labelled,
                          Job& job) {
  const Indices common = indicesWhere(static_cast<int>(expression.cols()), [&](int gene) {
    return 2 * (expression(labelled, gene).array() > 0).count() > sizeOf(labelled);
  });
  ArrayXd sizes = ArrayXd::Zero(expression.rows());
  if (common.empty()) return sizes;
  for (const Indices& cells : groups) {
    const ArrayXd means = expression(cells, common).cast<double>().colwise().mean().transpose();
    job.forRanges(sizeOf(cells), 512, [&](int begin, int end) {
      for (const int cell : std::span(cells).subspan(begin, end - begin)) {
        sizes[cell] =
            quantile(toVector(ArrayXd(expression(cell, common).cast<double>().transpose().array() - means)), 0.5);
      }
    });
  }
  return sizes;
}

}  // namespace

double meanKernel(const ModelOptions& options) {
  double sum = 0;
  for (const double a : options.captureTimes) {
    for (const double b : options.captureTimes) sum += options.kernel(a - b);
  }
  return sum / std::pow(sizeOf(options.captureTimes), 2);
}

Indices drawFromLabels(const Indices& labels, int most, uint32_t seed) {
  Random random(seed, Stream::kCellsOfLabels);
  Indices kept = labels;
  for (Indices& cells : membersOf(labels)) {
    random.shuffle(cells);
    for (int index = most; index < sizeOf(cells); ++index) kept[cells[index]] = kNone;
  }
  return kept;
}

Model makeModel(DenseMatrix expression, const Indices& labels, const Indices& fitted, const ModelOptions& options,
                Job& job) {
  const int genes = static_cast<int>(expression.cols());
  const Indices labelled = labelledCells(labels);
  std::vector<Indices> groups = membersOf(labels);
  const ArrayXd sizes = estimateCellSizes(expression, groups, labelled, job);
  std::erase_if(groups, [](const Indices& cells) { return cells.size() < 2; });
  if (groups.size() < 2) {
    throw Error("too-few-cells",
                "Noise cannot be told from trend unless two labels have several cells each. Merge or bin the labels.");
  }
  if (options.cellSizes && genes < 3)
    throw Error("bad-option", "Cell sizes cannot be told from noise with fewer than three genes.");
  const double sharedVariance = meanKernel(options);
  if (sharedVariance > 1 - 1e-6) {
    throw Error("bad-option",
                "The kernel cannot tell the capture times apart. Use a shorter length scale, or another period.");
  }

  Model model{.options = options,
              .priors = {},
              .geneMeans = {},
              .signals = ArrayXd(genes),
              .noises = ArrayXd::Zero(genes),
              .centred = std::move(expression),
              .labels = fitted};
  ArrayXd groupMeans(groups.size());
  for (int gene = 0; gene < genes; ++gene) {
    job.checkpoint();
    const ArrayXd adjusted =
        model.centred.col(gene).cast<double>().array() - sizes * static_cast<double>(options.cellSizes);
    for (int group = 0; group < sizeOf(groups); ++group) {
      const ArrayXd values = adjusted(groups[group]);
      groupMeans[group] = values.mean();
      model.noises[gene] += variance(values) / sizeOf(groups);
    }
    const double least = 1e-4 * std::max(variance(adjusted(labelled)), 1e-12);
    model.signals[gene] = std::max(variance(groupMeans) / (1 - sharedVariance), least);
    model.noises[gene] = std::max(model.noises[gene], least);
    model.geneMeans.push_back(adjusted(labelled).mean());
    model.centred.col(gene).array() -= static_cast<float>(model.geneMeans.back());
  }
  model.priors = {.cellSize = normalOf(sizes(labelled), 1e-3),
                  .logSignal = normalOf(model.signals.log(), 0.5),
                  .logNoise = normalOf(model.noises.log(), 0.5)};
  return model;
}

}  // namespace celldial::gp
