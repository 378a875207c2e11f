#include "inference/diagnostics.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"

namespace celldial::inference {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;

struct Variances {
  double within;
  double pooled;
};

Variances variancesOf(const ArrayXXd& chains) {
  const auto length = static_cast<double>(chains.rows());
  const ArrayXd means = chains.colwise().mean();
  const double within = (chains.rowwise() - means.transpose()).square().mean() * length / (length - 1);
  return {.within = within,
          .pooled = within * (length - 1) / length + (means - means.mean()).square().sum() / (sizeOf(means) - 1)};
}

double rHatOf(const ArrayXXd& chains) {
  const auto [within, pooled] = variancesOf(chains);
  return std::sqrt(pooled / std::max(within, 1e-12));
}

/// Geyer's initial monotone sequence.
double effectiveSizeOf(const ArrayXXd& chains) {
  const Eigen::Index length = chains.rows();
  const auto total = static_cast<double>(chains.size());
  const Variances variances = variancesOf(chains);
  const ArrayXXd centred = chains.rowwise() - chains.colwise().mean();
  const auto correlation = [&](Eigen::Index lag) {
    const double covariance = (centred.topRows(length - lag) * centred.bottomRows(length - lag)).sum() / total;
    return lag == 0 ? 1 : 1 - (variances.within - covariance) / variances.pooled;
  };
  double time = -1;
  double leastPair = 2;
  for (Eigen::Index lag = 0;; lag += 2) {
    const double even = correlation(lag);
    const double pair = even + correlation(lag + 1);
    if (!(pair > 0) || lag >= length - 5) return total / std::max(time + std::max(even, 0.0), 1 / std::log10(total));
    leastPair = std::min(leastPair, pair);
    time += 2 * leastPair;
  }
}

}  // namespace

Diagnostics::Diagnostics(int draws, int chains) {
  const int total = draws / 2 * 2 * chains;
  for (int twiceRank = 2; twiceRank <= 2 * total; ++twiceRank) {
    scores_.push_back(std::numbers::sqrt2 * boost::math::erf_inv(2 * (twiceRank / 2.0 - 0.375) / (total + 0.25) - 1));
  }
}

ArrayXXd Diagnostics::splitNormalScores(const ArrayXXd& draws) const {
  const Eigen::Index half = draws.rows() / 2;
  ArrayXXd split(half, 2 * draws.cols());
  split << draws.topRows(half), draws.bottomRows(half);
  const std::vector<double> values = toVector(split);
  const Indices order = sortOrder(values);
  for (int begin = 0, end = 0; begin < sizeOf(order); begin = end) {
    while (end < sizeOf(order) && values[order[end]] == values[order[begin]]) ++end;
    for (int index = begin; index < end; ++index) split(order[index]) = scores_[begin + end - 1];
  }
  return split;
}

Convergence Diagnostics::of(const ArrayXXd& draws) const {
  const ArrayXXd bulk = splitNormalScores(draws);
  const ArrayXXd tails = splitNormalScores((draws - quantile(toVector(draws), 0.5)).abs());
  return {.rHat = std::max(rHatOf(bulk), rHatOf(tails)), .effectiveSize = effectiveSizeOf(bulk)};
}

}  // namespace celldial::inference
