#include "validate/delay.hpp"

#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <map>

#include "base/error.hpp"
#include "validate/clock.hpp"

namespace celldial::validate {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

/// The rows of the control and the condition at each label that has both.
std::vector<Indices> comparableRows(const SampleTimes& rows, int condition) {
  std::vector<Indices> atLabels = membersOf(rows.labels);
  for (Indices& own : atLabels)
    std::erase_if(own, [&](int row) { return rows.conditions[row] != 0 && rows.conditions[row] != condition; });
  std::erase_if(atLabels, [&](const Indices& own) {
    const auto controls = std::ranges::count(pick(rows.conditions, own), 0);
    return controls == 0 || controls == sizeOf(own);
  });
  return atLabels;
}

/// The clock is cramped at its ends, where a delay reads about half its size.
std::vector<Indices> awayFromEnds(const SampleTimes& rows, std::vector<Indices> atLabels) {
  const Indices controls = indicesWhere(sizeOf(rows.labels), [&](int row) { return rows.conditions[row] == 0; });
  const auto ends = std::ranges::minmax(pick(rows.labels, controls));
  std::erase_if(atLabels,
                [&](const Indices& own) { return rows.labels[own[0]] == ends.min || rows.labels[own[0]] == ends.max; });
  return atLabels;
}

/// How many means the labels cost: labels that share a sample count as one.
int separateLabels(const SampleTimes& rows, const std::vector<Indices>& atLabels) {
  Indices families = sequence(sizeOf(atLabels));
  std::map<std::pair<int, int>, int> firstLabels;
  for (int label = 0; label < sizeOf(atLabels); ++label) {
    for (const int row : atLabels[label]) {
      const int first = firstLabels.try_emplace({rows.samples[row], rows.conditions[row]}, label).first->second;
      std::ranges::replace(families, int{families[label]}, int{families[first]});
    }
  }
  return sizeOf(indicesWhere(sizeOf(families), [&](int label) { return families[label] == label; }));
}

}  // namespace

SampleTimes timesOfSamples(const std::vector<float>& pseudotime, const DelayDesign& design,
                           const std::vector<double>& labelTimes) {
  Indices controlLabels = design.labels;
  std::map<std::array<int, 3>, std::pair<double, int>> sums;
  for (size_t cell = 0; cell < pseudotime.size(); ++cell) {
    const int condition = design.conditions[cell];
    if (condition != 0) controlLabels[cell] = kNone;
    if (design.labels[cell] == kNone || condition == kNone || std::isnan(pseudotime[cell])) continue;
    auto& [sum, count] = sums[{condition, design.labels[cell], design.samples.empty() ? 0 : design.samples[cell]}];
    sum += pseudotime[cell];
    ++count;
  }
  const Clock clock(pseudotime, controlLabels, labelTimes);
  if (!clock.runs()) {
    throw Error("no-genes",
                "Held-out control cells are not ordered by their labels, so there is no clock to measure a delay on.");
  }
  SampleTimes rows;
  for (const auto& [key, total] : sums) {
    rows.conditions.push_back(key[0]);
    rows.labels.push_back(key[1]);
    rows.samples.push_back(key[2]);
    rows.cells.push_back(total.second);
    rows.pseudotimes.push_back(total.first / total.second);
    rows.times.push_back(clock.read(rows.pseudotimes.back()));
  }
  return rows;
}

Delay estimateDelay(const SampleTimes& rows, int condition) {
  const std::vector<Indices> shared = comparableRows(rows, condition);
  const std::vector<Indices> inner = awayFromEnds(rows, shared);
  const std::vector<Indices>& atLabels = inner.size() >= 2 ? inner : shared;
  // For each sample: how far its condition and its time are from their means at its labels, and a count.
  std::map<std::pair<int, int>, Eigen::Array3d> sums;
  bool replicated = false;
  for (const Indices& own : atLabels) {
    const Eigen::ArrayXd treated = (asArray(rows.conditions)(own) != 0).cast<double>();
    const Eigen::ArrayXd times = asArray(rows.times)(own);
    replicated = replicated || own.size() > 2;
    for (int index = 0; index < sizeOf(own); ++index) {
      sums.try_emplace({rows.samples[own[index]], rows.conditions[own[index]]}, Eigen::Array3d::Zero()).first->second +=
          Eigen::Array3d(treated[index] - treated.mean(), times[index] - times.mean(), 1);
    }
  }
  Eigen::VectorXd x(sizeOf(sums));
  Eigen::VectorXd y(sizeOf(sums));
  for (int sample = 0; const auto& [key, sum] : sums) {
    x[sample] = sum[0] / sum[2];
    y[sample++] = sum[1] / sum[2];
  }
  const double shift = sums.empty() ? kUnknown : x.dot(y) / x.squaredNorm();
  Delay found{.delay = -shift,
              .lower = kUnknown,
              .upper = kUnknown,
              .p = kUnknown,
              .samples = sizeOf(sums),
              .usesEnds = atLabels.size() > inner.size()};
  const int freedom = found.samples - 1 - separateLabels(rows, atLabels);
  if (!replicated || freedom < 1) return found;

  const double error = std::max(std::sqrt((y - shift * x).squaredNorm() / freedom / x.squaredNorm()), 1e-12);
  const boost::math::students_t_distribution<
      double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>
      spread(freedom);
  const double reach = quantile(spread, 0.975) * error;
  found.lower = found.delay - reach;
  found.upper = found.delay + reach;
  found.p = 2 * cdf(spread, -std::abs(shift) / error);
  found.degreesOfFreedom = freedom;
  return found;
}

}  // namespace celldial::validate
