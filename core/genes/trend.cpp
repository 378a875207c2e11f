#include "genes/trend.hpp"

#include <cmath>

#include "base/statistics.hpp"

namespace celldial::genes {
namespace {

constexpr int kGridPoints = 50;
constexpr int kBins = 200;
// At its very ends a curve follows a handful of cells, and that noise would decide peaks and clusters.
constexpr double kTail = 0.02;

/// The weight of each bin's sum in the curve at `at`. Positions run from 0 to 1.
Eigen::ArrayXd localLinearWeights(double at, const Eigen::ArrayXd& counts, double bandwidth) {
  const Eigen::ArrayXd offsets = Eigen::ArrayXd::LinSpaced(kBins, 0, 1) - at;
  // Where cells are scarce the window widens, so that a few outliers do not draw the curve.
  const double wantedCells = std::min(counts.sum() / 4, std::max(10.0, counts.sum() / 25));
  const auto kernel = [&]() -> Eigen::ArrayXd { return (-0.5 * (offsets / bandwidth).square()).exp(); };
  while ((kernel() * counts).sum() < wantedCells) bandwidth *= 1.1;
  const Eigen::ArrayXd shares = kernel() / (kernel() * counts).sum();
  const double centre = (shares * counts * offsets).sum();
  const double spread = (shares * counts * (offsets - centre).square()).sum() + 0.05 * bandwidth * bandwidth;
  return shares * (1 - centre * (offsets - centre) / spread);
}

}  // namespace

TrendSmoother::TrendSmoother(const std::vector<float>& pseudotime)
    : TrendSmoother(pseudotime, std::clamp(0.4 * std::pow(sizeOf(pseudotime), -0.2), 0.04, 0.15), kTail) {}

TrendSmoother::TrendSmoother(const std::vector<float>& pseudotime, double bandwidth, double tail)
    : smoother_(kGridPoints, kBins) {
  const auto [first, last] = std::ranges::minmax(pseudotime);
  const std::vector<double> times(pseudotime.begin(), pseudotime.end());
  grid_ = Eigen::VectorXd::LinSpaced(kGridPoints, quantile(times, tail), quantile(times, 1 - tail)).cast<float>();
  Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(kBins);
  for (const float time : pseudotime) {
    binOfCell_.push_back(last > first ? static_cast<int>(std::lround((time - first) / (last - first) * (kBins - 1)))
                                      : 0);
    ++counts[binOfCell_.back()];
  }
  for (int point = 0; point < kGridPoints; ++point) {
    smoother_.row(point) =
        localLinearWeights(last > first ? (grid_[point] - first) / (last - first) : 0, counts, bandwidth).cast<float>();
  }
}

Eigen::VectorXf TrendSmoother::curve(const float* values) const {
  Eigen::VectorXf sums = Eigen::VectorXf::Zero(kBins);
  for (size_t cell = 0; cell < binOfCell_.size(); ++cell) sums[binOfCell_[cell]] += values[cell];
  return smoother_ * sums;
}

Eigen::VectorXf TrendSmoother::curve(const matrix::SparseGene& gene) const {
  Eigen::VectorXf sums = Eigen::VectorXf::Zero(kBins);
  for (size_t entry = 0; entry < gene.cells.size(); ++entry) sums[binOfCell_[gene.cells[entry]]] += gene.values[entry];
  return smoother_ * sums;
}

}  // namespace celldial::genes
