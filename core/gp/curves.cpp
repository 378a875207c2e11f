#include "gp/curves.hpp"

#include "base/products.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"

namespace celldial::gp {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;

constexpr double kMarginDeviations = 3.5;
constexpr int kMostTimes = 400;
constexpr int kMostRank = 120;
constexpr double kGramRounding = 3e-7;  // of a product in float, as a share of its largest eigenvalue

/// The most probable variance of `count` normal values whose squares sum to `squares`, under a log-normal prior.
double probableVariance(double squares, double count, const Normal& prior, double start) {
  const double precision = 1 / (prior.deviation * prior.deviation);
  double logVariance = std::log(start);
  for (int step = 0; step < 3; ++step) {
    const double pull = squares * std::exp(-logVariance) / 2;
    logVariance +=
        std::clamp((pull - count / 2 - precision * (logVariance - prior.mean)) / (pull + precision), -1.0, 1.0);
  }
  return std::exp(std::max(logVariance, prior.mean - 10));
}

double logDensityOfLogs(const ArrayXd& variances, const Normal& prior) {
  return -((variances.log() - prior.mean) / prior.deviation).square().sum() / 2;
}

}  // namespace

Grid::Grid(const ModelOptions& options) {
  const double first = options.captureTimes.front() - kMarginDeviations * options.timeDeviation;
  const double last = options.captureTimes.back() + kMarginDeviations * options.timeDeviation;
  const double wantedStep = std::min(options.timeDeviation / 12, options.kernel.lengthScale / 12);
  times =
      ArrayXd::LinSpaced(static_cast<int>(std::min<double>((last - first) / wantedStep + 1, kMostTimes)), first, last);
  factor = kernelFactor(times, options);
}

DenseMatrix kernelFactor(const ArrayXd& times, const ModelOptions& options) {
  const int count = sizeOf(times);
  const double negligible = 1e-3 * (1 - meanKernel(options));
  const ArrayXd byLag = (times - times[0]).unaryExpr(options.kernel);
  Eigen::MatrixXd columns(count, std::min(count, kMostRank));
  ArrayXd remaining = ArrayXd::Ones(count);
  int rank = 0;
  for (int pivot = 0; rank < columns.cols() && remaining.maxCoeff(&pivot) > negligible; ++rank) {
    for (int time = 0; time < count; ++time) columns(time, rank) = byLag[std::abs(time - pivot)];
    columns.col(rank) -= columns.leftCols(rank) * columns.row(pivot).head(rank).transpose();
    columns.col(rank) /= std::sqrt(remaining[pivot]);
    remaining -= columns.col(rank).array().square();
  }
  return (columns.leftCols(rank).array().abs() > 1e-9).select(columns.leftCols(rank), 0).cast<float>();
}

TimePrior timePriorOf(const ArrayXd& times, const ModelOptions& options, int label) {
  ArrayXd density = ArrayXd::Constant(times.size(), 1e-300);
  for (int own = 0; own < sizeOf(options.captureTimes); ++own) {
    if (label == own || label == kNone)
      density += (-((times - options.captureTimes[own]) / options.timeDeviation).square() / 2).exp();
  }
  // Out to about five standard deviations.
  const double least = 4e-6 * density.maxCoeff();
  const Indices reached = indicesWhere(sizeOf(times), [&](int time) { return density[time] >= least; });
  const ArrayXd kept = density(Eigen::seq(reached.front(), reached.back()));
  return {.first = reached.front(), .logs = (kept / kept.sum()).log().cast<float>()};
}

std::vector<Indices> inBlocks(const Indices& cells) {
  constexpr int kBlockCells = 256;
  std::vector<Indices> blocks;
  for (int first = 0; first < sizeOf(cells); first += kBlockCells) {
    blocks.emplace_back(cells.begin() + first, cells.begin() + std::min(first + kBlockCells, sizeOf(cells)));
  }
  return blocks;
}

void GridSums::add(const GridSums& other, float weight) {
  const int offset = other.first - first;
  cells.segment(offset, other.cells.size()) += weight * other.cells;
  for (int gene = 0; gene < values.cols(); ++gene)
    simd::addScaled(&values(offset, gene), &other.values(0, gene), weight, sizeOf(other.cells));
  squares += weight * other.squares;
}

Curves fitCurves(const Grid& grid, const GridSums& sums, const Curves& start, const Hyperparameters& priors,
                 int rounds) {
  // In this basis both the prior and the data's precision are diagonal, for every gene at once.
  Job alone;
  const DenseMatrix weighted = sums.cells.cast<float>().matrix().asDiagonal() * grid.factor;
  const SymmetricEigen eigen = symmetricEigen(crossProduct(grid.factor, weighted, alone).cast<double>());
  const DenseMatrix basis = product(grid.factor, eigen.vectors.cast<float>(), alone);
  // A strength that rounding has made too small would let a curve grow along it without bound.
  const ArrayXd strengths = eigen.values.array().max(0) + kGramRounding * eigen.values[0];
  const ArrayXXd projections = crossProduct(basis, sums.values, alone).cast<double>();
  const double cells = sums.cells.sum();

  Curves curves{.means = {}, .variances = {}, .signals = start.signals, .noises = start.noises};
  DenseMatrix weights(projections.rows(), projections.cols());
  DenseMatrix weightVariances(weights.rows(), weights.cols());
  ArrayXd shrinkage;
  ArrayXd mean;
  for (int gene = 0; gene < projections.cols(); ++gene) {
    double& signal = curves.signals[gene];
    double& noise = curves.noises[gene];
    double freedom = 0;
    for (int round = 0;; ++round) {
      shrinkage = (noise / signal + strengths).inverse();
      mean = shrinkage * projections.col(gene);
      freedom = (shrinkage * strengths).sum();
      if (round == rounds) break;
      const double residual = sums.squares[gene] - (mean * (2 * projections.col(gene) - strengths * mean)).sum();
      signal = probableVariance(mean.square().sum(), freedom, priors.logSignal, signal);
      noise = probableVariance(std::max(residual, 0.0), cells - freedom, priors.logNoise, noise);
    }
    weights.col(gene) = mean.cast<float>();
    weightVariances.col(gene) = (noise * shrinkage).cast<float>();
    curves.freedom += freedom;
    curves.evidence -= (cells * std::log(noise) - (shrinkage * noise / signal).log().sum() +
                        (sums.squares[gene] - (mean * projections.col(gene)).sum()) / noise) /
                       2;
  }
  curves.evidence +=
      logDensityOfLogs(curves.signals, priors.logSignal) + logDensityOfLogs(curves.noises, priors.logNoise);
  curves.means = product(basis, weights, alone);
  curves.variances = product(basis.cwiseAbs2(), weightVariances, alone);
  return curves;
}

}  // namespace celldial::gp
