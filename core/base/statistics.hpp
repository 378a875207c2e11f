#pragma once

#include <vector>

#include "base/types.hpp"

namespace celldial {

struct Moments {
  double mean = 0;
  double variance = 0;  // with n − 1
};

/// The moments of `count` values together with `zeros` further zeros.
Moments momentsOf(const float* values, int count, int zeros = 0);

/// Kendall's τ-b in n log n time; 0 when either side is constant.
double kendallTau(const std::vector<float>& x, const std::vector<float>& y);

/// Kendall's τ-b between values and labels, over the cells that have a label.
double kendallTauWithLabels(const std::vector<float>& values, const Indices& labels);

/// Interpolated between order statistics, as R's default.
double quantile(std::vector<double> values, double probability);

double weightedMedian(const Eigen::ArrayXd& values, const Eigen::ArrayXd& weights);

/// Benjamini–Hochberg false discovery rates.
std::vector<double> adjustForMultipleTests(const std::vector<double>& pValues);

/// Piecewise linear through points with rising `x`, and level beyond the ends.
double interpolate(const Eigen::ArrayXd& x, const Eigen::ArrayXd& y, double at);

}  // namespace celldial
