#include "preprocess/lowess.hpp"

#include <cmath>
#include <vector>

#include "base/statistics.hpp"

namespace celldial::preprocess {
namespace {

using Eigen::ArrayXd;

struct Window {
  int anchor;
  int first;
  int last;
};

/// The curve is fitted at about 200 points and interpolated between them.
Indices anchorsOf(const ArrayXd& x) {
  const int count = sizeOf(x);
  const double spacing = count > 200 ? (x[count - 1] - x[0]) / 200 : 0;
  Indices anchors{0};
  for (int point = 1; point < count; ++point) {
    if (x[point] - x[anchors.back()] > (point == count - 1 ? 0 : spacing)) anchors.push_back(point);
  }
  return anchors;
}

Window windowAround(int anchor, const ArrayXd& x, const ArrayXd& weights, double wantedWeight) {
  Window window{.anchor = anchor, .first = anchor, .last = anchor};
  const int end = sizeOf(x) - 1;
  for (double held = weights[anchor]; held < wantedWeight && (window.first > 0 || window.last < end);) {
    const bool leftIsNearer =
        window.last == end || (window.first > 0 && x[anchor] - x[window.first - 1] < x[window.last + 1] - x[anchor]);
    held += weights[leftIsNearer ? --window.first : ++window.last];
  }
  return window;
}

double fitLine(const Window& window, const ArrayXd& x, const ArrayXd& y, const ArrayXd& weights) {
  const double centre = x[window.anchor];
  const double perRadius = 1 / std::max({centre - x[window.first], x[window.last] - centre, 1e-12});
  double total = 0;
  double sumX = 0;
  double sumY = 0;
  double sumXX = 0;
  double sumXY = 0;
  for (int point = window.first; point <= window.last; ++point) {
    const double offset = (x[point] - centre) * perRadius;
    const double closeness = 1 - std::abs(offset * offset * offset);
    const double weight = weights[point] * closeness * closeness * closeness;
    total += weight;
    sumX += weight * offset;
    sumY += weight * y[point];
    sumXX += weight * offset * offset;
    sumXY += weight * offset * y[point];
  }
  if (total <= 1e-12) return y[window.anchor];
  const double spread = sumXX - sumX * sumX / total;
  const double slope = spread > 1e-9 * total ? (sumXY - sumX * sumY / total) / spread : 0;
  return (sumY - slope * sumX) / total;
}

}  // namespace

ArrayXd weightedLowess(const ArrayXd& x, const ArrayXd& y, const ArrayXd& weights, double span) {
  constexpr int kRobustRounds = 4;
  const Indices anchors = anchorsOf(x);
  const double wantedWeight = span * weights.sum();
  std::vector<Window> windows;
  windows.reserve(anchors.size());
  for (const int anchor : anchors) windows.push_back(windowAround(anchor, x, weights, wantedWeight));

  const ArrayXd anchorX = x(anchors);
  ArrayXd anchorY(anchorX.size());
  ArrayXd robustWeights = weights;
  for (int round = 1;; ++round) {
    for (int index = 0; index < sizeOf(windows); ++index) anchorY[index] = fitLine(windows[index], x, y, robustWeights);
    ArrayXd fitted = x.unaryExpr([&](double at) { return interpolate(anchorX, anchorY, at); });
    if (round == kRobustRounds) return fitted;
    const ArrayXd residuals = (y - fitted).abs();
    const double cutoff = 6 * weightedMedian(residuals, weights);
    if (cutoff < 1e-9) return fitted;
    robustWeights = weights * (1 - (residuals / cutoff).square()).max(0).square();
  }
}

}  // namespace celldial::preprocess
