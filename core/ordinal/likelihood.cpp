#include "ordinal/likelihood.hpp"

#include <cmath>
#include <limits>

#include "base/simd.hpp"

namespace celldial::ordinal {
namespace {

using simd::Floats;
using simd::kLanes;

struct TermSums {
  double loss = 0;
  double slope = 0;
};

/// Sums softplus(side × (η − θ)) over cells, and adds each cell's derivative to `slopes`.
/// Both arrays are padded, so the last lanes may reach past `count`.
TermSums addLogisticTerms(const float* eta, float threshold, float side, int count, float* slopes) {
  constexpr int kRun = 16 * kLanes;
  TermSums sums;
  for (int start = 0; start < count; start += kRun) {
    Floats hinges{};
    Floats slopeSum{};
    Floats factors = simd::splat(1);  // each is at most 2, so one logarithm serves a whole run
    for (int index = start; index < std::min(start + kRun, count); index += kLanes) {
      const simd::Integers inside = simd::Integers{0, 1, 2, 3} < count - index;
      const Floats z = inside ? side * (simd::load(eta + index) - threshold) : simd::splat(-40);
      const Floats small = simd::exp(simd::max(simd::min(z, -z), simd::splat(-40)));
      const Floats derivative = side * (z < 0 ? small : simd::splat(1)) / (1.0F + small);
      hinges += simd::max(z, Floats{});
      factors *= 1.0F + small;
      slopeSum += derivative;
      simd::store(slopes + index, simd::load(slopes + index) + derivative);
    }
    sums.loss += simd::sum(hinges + simd::log(factors));
    sums.slope += simd::sum(slopeSum);
  }
  return sums;
}

/// σ(z) σ(−z) at z = η − θ.
Eigen::VectorXf logisticCurvature(Eigen::VectorXf eta, double threshold) {
  simd::transform(eta.data(), sizeOf(eta), [shift = static_cast<float>(threshold)](Floats value) {
    const Floats small = simd::exp(simd::max(simd::min(value - shift, shift - value), simd::splat(-20)));
    return small / ((1.0F + small) * (1.0F + small));
  });
  return eta;
}

/// Systematic sampling in proportion to `weights`: for each item 0, or one over its chance of being drawn.
Eigen::VectorXf sampleMultipliers(const Eigen::VectorXf& weights, int sampleSize) {
  const float certain = weights.sum() / static_cast<float>(sampleSize);
  Eigen::VectorXf multipliers = Eigen::VectorXf::Zero(weights.size());
  float owed = 0.5;
  for (Eigen::Index item = 0; item < weights.size(); ++item) {
    const float chance = std::min(weights[item] / certain, 1.0F);
    owed += chance;
    if (owed < 1) continue;
    owed -= 1;
    multipliers[item] = 1 / chance;
  }
  return multipliers;
}

double logistic(double z) { return 1 / (1 + std::exp(-z)); }

}  // namespace

Likelihood::Likelihood(Link link, const Indices& labels) : hasBarrier_(link == Link::kProportionalOdds) {
  Indices starts{0};
  for (const Indices& members : membersOf(labels)) {
    cells_.insert(cells_.end(), members.begin(), members.end());
    starts.push_back(sizeOf(cells_));
  }
  const bool allBelow = link == Link::kStacked || link == Link::kBackwardRatio;
  const bool allAbove = link == Link::kStacked || link == Link::kForwardRatio;
  double terms = 0;
  for (int cut = 0; cut + 2 < sizeOf(starts); ++cut) {
    cuts_.push_back({.begin = allBelow ? 0 : starts[cut],
                     .middle = starts[cut + 1],
                     .end = allAbove ? starts.back() : starts[cut + 2]});
    terms += cuts_.back().end - cuts_.back().begin;
  }
  termShare_ = 1 / (hasBarrier_ ? sizeOf(cells_) : terms);
}

Eigen::VectorXd Likelihood::nullThresholds() const {
  Eigen::VectorXd thresholds(cuts_.size());
  for (int index = 0; index < sizeOf(cuts_); ++index) {
    const Cut& cut = cuts_[index];
    const double below = cut.middle - (hasBarrier_ ? 0 : cut.begin);
    const double above = (hasBarrier_ ? sizeOf(cells_) : cut.end) - cut.middle;
    thresholds[index] = std::log(below / above);
  }
  return thresholds;
}

Eigen::VectorXf Likelihood::sortedByLabel(const Eigen::VectorXf& eta) const {
  Eigen::VectorXf sorted = Eigen::VectorXf::Zero(sizeOf(cells_) + kLanes);
  for (int position = 0; position < sizeOf(cells_); ++position) sorted[position] = eta[cells_[position]];
  return sorted;
}

Slope Likelihood::slope(const Eigen::VectorXf& eta, const Eigen::VectorXd& thresholds) const {
  const Eigen::VectorXf sorted = sortedByLabel(eta);
  Eigen::VectorXf slopes = Eigen::VectorXf::Zero(sorted.size());
  Slope result{
      .loss = 0, .cells = Eigen::VectorXf::Zero(eta.size()), .thresholds = Eigen::VectorXd::Zero(thresholds.size())};
  for (int index = 0; index < sizeOf(cuts_); ++index) {
    const Cut& cut = cuts_[index];
    const auto threshold = static_cast<float>(thresholds[index]);
    const TermSums below =
        addLogisticTerms(&sorted[cut.begin], threshold, 1, cut.middle - cut.begin, &slopes[cut.begin]);
    const TermSums above =
        addLogisticTerms(&sorted[cut.middle], threshold, -1, cut.end - cut.middle, &slopes[cut.middle]);
    result.loss += below.loss + above.loss;
    result.thresholds[index] -= below.slope + above.slope;
    if (!hasBarrier_ || index == 0) continue;
    const double gap = thresholds[index] - thresholds[index - 1];
    const int between = cut.middle - cut.begin;
    result.loss += gap > 0 ? -between * std::log(-std::expm1(-gap)) : std::numeric_limits<double>::infinity();
    result.thresholds[index] -= between / std::expm1(gap);
    result.thresholds[index - 1] += between / std::expm1(gap);
  }
  result.loss *= termShare_;
  result.thresholds *= termShare_;
  const auto share = static_cast<float>(termShare_);
  for (int position = 0; position < sizeOf(cells_); ++position)
    result.cells[cells_[position]] = slopes[position] * share;
  return result;
}

Curvature Likelihood::curvature(const Eigen::VectorXf& eta, const Eigen::VectorXd& thresholds, int sampleSize) const {
  const int cutCount = sizeOf(cuts_);
  const Eigen::VectorXf sorted = sortedByLabel(eta);
  std::vector<Eigen::VectorXf> terms(cutCount);
  Eigen::VectorXf weights = Eigen::VectorXf::Zero(sizeOf(cells_));
  for (int index = 0; index < cutCount; ++index) {
    const Cut& cut = cuts_[index];
    terms[index] = logisticCurvature(sorted.segment(cut.begin, cut.end - cut.begin), thresholds[index]);
    weights.segment(cut.begin, cut.end - cut.begin) += terms[index];
  }
  const Eigen::VectorXf multipliers = sampleMultipliers(weights, sampleSize) * static_cast<float>(termShare_);
  Indices positions = indicesWhere(sizeOf(cells_), [&](int position) { return multipliers[position] > 0; });
  std::ranges::sort(positions, {}, [&](int position) { return cells_[position]; });

  Curvature result{.cells = pick(cells_, positions),
                   .weights = weights(positions).cwiseProduct(multipliers(positions)),
                   .cross = DenseMatrix::Zero(sizeOf(positions), cutCount),
                   .thresholds = Eigen::MatrixXd::Zero(cutCount, cutCount)};
  for (int index = 0; index < cutCount; ++index) {
    const Cut& cut = cuts_[index];
    for (int row = 0; row < sizeOf(positions); ++row) {
      const int position = positions[row];
      if (position < cut.begin || position >= cut.end) continue;
      result.cross(row, index) = -terms[index][position - cut.begin] * multipliers[position];
    }
    // The sample can miss the few cells at a threshold; more curvature than theirs is safe, and less is not.
    result.thresholds(index, index) +=
        std::max(-result.cross.col(index).cast<double>().sum(), termShare_ * terms[index].sum() / 2);
    if (!hasBarrier_ || index == 0) continue;
    const double halfGap = (thresholds[index] - thresholds[index - 1]) / 2;
    const double stiffness = termShare_ * (cut.middle - cut.begin) / std::pow(2 * std::sinh(halfGap), 2);
    result.thresholds.block<2, 2>(index - 1, index - 1) += stiffness * Eigen::Matrix2d{{1, -1}, {-1, 1}};
  }
  return result;
}

void labelProbabilities(Link link, const Eigen::VectorXd& thresholds, double eta, Eigen::VectorXd& probabilities) {
  const int cuts = sizeOf(thresholds);
  probabilities.resize(cuts + 1);
  double remaining = 1;
  if (link == Link::kBackwardRatio) {
    for (int label = cuts; label > 0; --label) {
      probabilities[label] = remaining * logistic(eta - thresholds[label - 1]);
      remaining -= probabilities[label];
    }
    probabilities[0] = remaining;
    return;
  }
  for (int label = 0; label < cuts; ++label) {
    const double above = logistic(eta - thresholds[label]) * (link == Link::kForwardRatio ? remaining : 1);
    probabilities[label] = std::max(remaining - above, 0.0);
    remaining = above;
  }
  probabilities[cuts] = remaining;
}

}  // namespace celldial::ordinal
