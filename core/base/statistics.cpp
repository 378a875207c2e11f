#include "base/statistics.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include "base/label_concordance.hpp"
#include "base/simd.hpp"

namespace celldial {
namespace {

/// Σ f(value), in float lanes over short runs and in double across them.
template <typename Function>
double sumOf(const float* values, int count, Function function) {
  constexpr int kRun = 64;
  double total = 0;
  int index = 0;
  for (; index + kRun <= count; index += kRun) {
    simd::Floats run{};
    for (int offset = 0; offset < kRun; offset += simd::kLanes) run += function(simd::load(values + index + offset));
    total += simd::sum(run);
  }
  for (; index < count; ++index) total += function(values[index]);
  return total;
}

template <typename Item, typename Equal>
int64_t tiedPairs(const std::vector<Item>& sorted, Equal equal) {
  int64_t pairs = 0;
  int64_t run = 0;
  for (size_t index = 1; index < sorted.size(); ++index) {
    run = equal(sorted[index - 1], sorted[index]) ? run + 1 : 0;
    pairs += run;
  }
  return pairs;
}

/// Merge-sorts `values` and returns how many pairs were out of order.
int64_t sortCountingInversions(std::vector<float>& values) {
  const size_t count = values.size();
  std::vector<float> merged(count);
  int64_t inversions = 0;
  for (size_t width = 1; width < count; width *= 2) {
    for (size_t start = 0; start < count; start += 2 * width) {
      const size_t middle = std::min(start + width, count);
      const size_t end = std::min(middle + width, count);
      size_t left = start;
      size_t right = middle;
      for (size_t target = start; target < end; ++target) {
        const bool takeRight = left == middle || (right < end && values[right] < values[left]);
        if (takeRight) inversions += static_cast<int64_t>(middle - left);
        merged[target] = values[takeRight ? right++ : left++];
      }
    }
    values.swap(merged);
  }
  return inversions;
}

}  // namespace

Moments momentsOf(const float* values, int count, int zeros) {
  const int total = count + zeros;
  if (count == 0) return {};
  // Summing offsets from one of the values keeps a constant gene exactly constant.
  const float origin = zeros > 0 ? 0 : values[0];
  const double mean = origin + sumOf(values, count, [&](auto value) { return value - origin; }) / total;
  const auto centre = static_cast<float>(mean);
  const double squares = sumOf(values, count, [&](auto value) { return (value - centre) * (value - centre); });
  return {.mean = mean, .variance = total > 1 ? (squares + zeros * mean * mean) / (total - 1) : 0};
}

double kendallTau(const std::vector<float>& x, const std::vector<float>& y) {
  std::vector<std::pair<float, float>> points(x.size());
  for (size_t index = 0; index < x.size(); ++index) points[index] = {x[index], y[index]};
  std::ranges::sort(points);
  const int64_t tiedInX = tiedPairs(points, [](auto a, auto b) { return a.first == b.first; });
  const int64_t tiedInBoth = tiedPairs(points, std::equal_to());
  std::vector<float> sortedY(points.size());
  std::ranges::transform(points, sortedY.begin(), [](auto point) { return point.second; });
  const int64_t discordant = sortCountingInversions(sortedY);
  const int64_t tiedInY = tiedPairs(sortedY, std::equal_to());

  const int64_t pairs = int64_t{sizeOf(x)} * (sizeOf(x) - 1) / 2;
  if (pairs == tiedInX || pairs == tiedInY) return 0;
  return static_cast<double>(pairs - tiedInX - tiedInY + tiedInBoth - 2 * discordant) /
         std::sqrt(static_cast<double>(pairs - tiedInX) * static_cast<double>(pairs - tiedInY));
}

double kendallTauWithLabels(const std::vector<float>& values, const Indices& labels) {
  return LabelConcordance(labels).kendallTau(sequence(sizeOf(values)), values);
}

double quantile(std::vector<double> values, double probability) {
  const double position = probability * (sizeOf(values) - 1);
  const auto below = values.begin() + static_cast<int>(position);
  std::ranges::nth_element(values, below);
  const double fraction = position - std::floor(position);
  return fraction == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), fraction);
}

double weightedMedian(const Eigen::ArrayXd& values, const Eigen::ArrayXd& weights) {
  const Indices order = sortOrder(values);
  double remaining = weights.sum() / 2;
  for (const int index : order) {
    remaining -= weights[index];
    if (remaining < 0) return values[index];
  }
  return values[order.back()];
}

std::vector<double> adjustForMultipleTests(const std::vector<double>& pValues) {
  const Indices order = sortOrder(pValues);
  std::vector<double> rates(pValues.size());
  double lowest = 1;
  for (int rank = sizeOf(order); rank > 0; --rank) {
    lowest = std::min(lowest, pValues[order[rank - 1]] * sizeOf(order) / rank);
    rates[order[rank - 1]] = lowest;
  }
  return rates;
}

double interpolate(const Eigen::ArrayXd& x, const Eigen::ArrayXd& y, double at) {
  const auto above = std::ranges::upper_bound(x.data(), x.data() + x.size(), at) - x.data();
  if (above == 0) return y[0];
  if (above == x.size()) return y[above - 1];
  return std::lerp(y[above - 1], y[above], (at - x[above - 1]) / (x[above] - x[above - 1]));
}

}  // namespace celldial
