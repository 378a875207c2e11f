#include "gp/warp.hpp"

#include "base/error.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"

namespace celldial::gp {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// What each effective parameter of the curves knows about a local stretch of time. For resolved frequencies of a
/// Matérn-3/2 spectrum it would be 3²/2; less is assumed, because the bound's own optimum is biased.
constexpr double kStretchInformation = 3;

/// A warp is a shift, a stretch and sine waves, down to about a wave for each label.
struct WarpBasis {
  MatrixXd values;  // times × functions
  MatrixXd slopes;
};

WarpBasis basisOver(const ArrayXd& times, int waves) {
  const double range = times[times.size() - 1] - times[0];
  WarpBasis basis{.values = MatrixXd::Ones(times.size(), 2 + waves), .slopes = MatrixXd::Zero(times.size(), 2 + waves)};
  basis.values.col(1) = (times - times.mean()) / range;
  basis.slopes.col(1).setConstant(1 / range);
  for (int wave = 1; wave <= waves; ++wave) {
    const double frequency = std::numbers::pi * wave / range;
    basis.values.col(1 + wave) = (frequency * (times - times[0])).sin();
    basis.slopes.col(1 + wave) = frequency * (frequency * (times - times[0])).cos();
  }
  return basis;
}

MatrixXd weightedGram(const MatrixXd& columns, const ArrayXd& weights) {
  const MatrixXd weighted = weights.matrix().asDiagonal() * columns;
  return columns.transpose() * weighted;
}

}  // namespace

Warp::Warp(const ArrayXd& times, const ModelOptions& options, const Eigen::ArrayXXd& cells, double freedom) {
  const int count = sizeOf(times);
  const double precision = std::pow(options.timeDeviation, -2);
  const WarpBasis basis = basisOver(times, std::min(2 * sizeOf(options.captureTimes) + 4, 40));
  const ArrayXd totals = cells.rowwise().sum();
  const ArrayXd captureSums = cells.matrix() * asArray(options.captureTimes).matrix();
  // ψ absorbs an even stretch, unless the period forbids one.
  MatrixXd stiffness =
      weightedGram(basis.slopes, ArrayXd::Constant(count, (kStretchInformation * freedom + 1) / count));
  stiffness(1, 1) *= options.kernel.period > 0 ? 1e6 : 0;

  VectorXd weights = VectorXd::Zero(basis.values.cols());
  MatrixXd root;  // of the covariance
  for (int iteration = 0; iteration < 4; ++iteration) {
    const ArrayXd warped = times + (basis.values * weights).array();
    const ArrayXd stretch = (1 + (basis.slopes * weights).array()).max(0.2);
    const VectorXd gradient = basis.values.transpose() * (precision * (captureSums - totals * warped)).matrix() +
                              basis.slopes.transpose() * (totals / stretch).matrix() - stiffness * weights;
    const SymmetricEigen eigen = symmetricEigen(weightedGram(basis.values, precision * totals) +
                                                weightedGram(basis.slopes, totals / stretch.square()) + stiffness);
    root = eigen.vectors * eigen.values.cwiseMax(1e-9).cwiseSqrt().cwiseInverse().asDiagonal();
    weights += root * (root.transpose() * gradient);
  }

  if (!weights.allFinite())
    throw Error("not-converged", "The variational fit broke down. Try more genes, or the default priors.");
  const ArrayXd targets = (times + (basis.values * weights).array()).max(times[0]).min(times[count - 1]);
  const ArrayXd variances =
      (basis.values * root).rowwise().squaredNorm().array().max(std::pow((times[1] - times[0]) / 2, 2));
  for (int from = 0; from < count; ++from) {
    const ArrayXd exponents = (times - targets[from]).square() / variances[from] / 2;
    const Indices near = indicesWhere(count, [&](int to) { return exponents[to] < 6; });
    const ArrayXd shares = (-exponents(near)).exp();
    spreads_.push_back({.first = near.at(0), .shares = (shares / shares.sum()).cast<float>()});
  }
}

void Warp::addMoved(const DenseMatrix& probabilities, int first, DenseMatrix& total) const {
  for (int time = 0; time < probabilities.cols(); ++time) {
    const Spread& spread = spreads_[first + time];
    for (int offset = 0; offset < spread.shares.size(); ++offset) {
      simd::addScaled(&total(0, spread.first + offset), &probabilities(0, time), spread.shares[offset],
                      static_cast<int>(total.rows()));
    }
  }
}

}  // namespace celldial::gp
