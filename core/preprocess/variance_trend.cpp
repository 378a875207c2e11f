#include "preprocess/variance_trend.hpp"

#include <Eigen/LU>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"
#include "preprocess/lowess.hpp"

namespace celldial::preprocess {
namespace {

using Eigen::ArrayXd;

/// Weights that give each stretch of the rising `x` an equal say, however many genes crowd into it.
ArrayXd inverseDensity(const ArrayXd& x) {
  constexpr int kGrid = 512;
  const int count = sizeOf(x);
  const double range = x[count - 1] - x[0];
  if (range <= 0) return ArrayXd::Ones(count);
  const double deviation = std::sqrt((x - x.mean()).square().sum() / (count - 1));
  const double quartileSpread = (quantile(toVector(x), 0.75) - quantile(toVector(x), 0.25)) / 1.34;
  const double silverman = 0.9 * (quartileSpread > 0 ? std::min(deviation, quartileSpread) : deviation);
  const double bandwidth = silverman * std::pow(count, -0.2);

  const ArrayXd grid = ArrayXd::LinSpaced(kGrid, x[0], x[count - 1]);
  ArrayXd binned = ArrayXd::Zero(kGrid);
  for (const double value : x) {
    const double position = (value - x[0]) / range * (kGrid - 1);
    const int below = std::min(static_cast<int>(position), kGrid - 2);
    binned[below] += below + 1 - position;
    binned[below + 1] += position - below;
  }
  const ArrayXd kernel = (-0.5 * ((grid - x[0]) / bandwidth).square()).exp();
  ArrayXd density = ArrayXd::Zero(kGrid);
  for (int at = 0; at < kGrid; ++at) {
    for (int from = 0; from < kGrid; ++from) density[at] += binned[from] * kernel[std::abs(at - from)];
  }
  const ArrayXd weights = x.unaryExpr([&](double at) { return 1 / interpolate(grid, density, at); });
  return weights / weights.mean();
}

/// a·m / (mⁿ + b), the rise and fall of the variance of log counts, with parameters ln a, ln b and ln(n − 1).
ArrayXd hump(const Eigen::Vector3d& parameters, const ArrayXd& means) {
  const Eigen::Array3d p = parameters.array().exp();
  return p[0] * means / (((1 + p[2]) * means.max(1e-300).log()).exp() + p[1]);
}

/// Weighted least squares by Levenberg–Marquardt.
Eigen::Vector3d fitHump(const ArrayXd& means, const ArrayXd& variances, const ArrayXd& weights) {
  const auto misfit = [&](const ArrayXd& fitted) { return (weights * (variances - fitted).square()).sum(); };
  const ArrayXd logMeans = means.log();
  Eigen::Vector3d parameters(0, std::log(4.0), 0);
  const ArrayXd shape = hump(parameters, means);
  parameters[0] = std::log((weights * shape * variances).sum() / (weights * shape.square()).sum());
  ArrayXd fitted = hump(parameters, means);
  double damping = 1e-3;
  for (int iteration = 0; iteration < 60 && damping < 1e8; ++iteration) {
    const Eigen::Array3d p = parameters.array().exp();
    const ArrayXd offsetShare = p[1] * fitted / (p[0] * means);
    Eigen::MatrixX3d jacobian(means.size(), 3);
    jacobian << fitted, -fitted * offsetShare, -fitted * (1 - offsetShare) * logMeans * p[2];
    const Eigen::MatrixX3d weighted = jacobian.array().colwise() * weights;
    Eigen::Matrix3d normal = weighted.transpose().lazyProduct(jacobian);
    normal.diagonal().array() += damping * normal.trace();
    const Eigen::Vector3d trial =
        parameters + normal.inverse() * weighted.transpose().lazyProduct((variances - fitted).matrix());
    const ArrayXd trialFitted = hump(trial, means);
    const double gain = 1 - misfit(trialFitted) / misfit(fitted);
    if (!(gain > 0) || !(trialFitted.minCoeff() > 0)) {
      damping *= 10;
      continue;
    }
    parameters = trial;
    fitted = trialFitted;
    damping /= 10;
    if (gain < 1e-7) break;
  }
  return parameters;
}

}  // namespace

VarianceModel modelVariance(const std::vector<double>& means, const std::vector<double>& variances) {
  constexpr int kFewestForTrend = 10;
  Indices expressed = sortOrder(means);
  std::erase_if(expressed, [&](int gene) { return means[gene] < 0.1 || variances[gene] <= 1e-8; });
  if (sizeOf(expressed) < kFewestForTrend) {
    return {.biological = variances, .falseDiscoveryRate = std::vector<double>(variances.size(), 1)};
  }
  const ArrayXd x = asArray(means)(expressed);
  const ArrayXd y = asArray(variances)(expressed);
  const ArrayXd weights = inverseDensity(x);
  const Eigen::Vector3d parameters = fitHump(x, y, weights);
  const ArrayXd correction = weightedLowess(x, (y / hump(parameters, x)).log(), weights, 0.3);
  ArrayXd trend = hump(parameters, asArray(means).max(0)) *
                  asArray(means).unaryExpr([&](double mean) { return std::exp(interpolate(x, correction, mean)); });

  // A fit to logs sits below the variances themselves, so the trend is moved to their median.
  trend *= weightedMedian(y / trend(expressed), weights);
  const double scatter = 1.4826 * weightedMedian((y / trend(expressed) - 1).abs(), weights);

  const ArrayXd biological = asArray(variances) - trend;
  const Indices testable = indicesWhere(sizeOf(means), [&](int gene) { return trend[gene] > 0 && scatter > 0; });
  std::vector<double> pValues;
  pValues.reserve(testable.size());
  for (const int gene : testable) {
    pValues.push_back(std::erfc(biological[gene] / trend[gene] / scatter / std::numbers::sqrt2) / 2);
  }
  const std::vector<double> adjusted = adjustForMultipleTests(pValues);
  std::vector<double> rates(means.size(), 1);
  for (size_t index = 0; index < testable.size(); ++index) rates[testable[index]] = adjusted[index];
  return {.biological = toVector(biological), .falseDiscoveryRate = rates};
}

}  // namespace celldial::preprocess
