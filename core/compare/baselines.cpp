#include "compare/baselines.hpp"

#include <cmath>
#include <limits>

#include "base/products.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "embed/principal_components.hpp"
#include "genes/trend.hpp"

namespace celldial::compare {
namespace {

/// Coordinate descent on the cells that a mask lets through.
class Lasso {
 public:
  Lasso(const DenseMatrix& features, const Indices& labels)
      : features_(&features),
        ranks_(asArray(labels).cast<float>()),
        coefficients_(Eigen::VectorXf::Zero(features.cols())),
        fitted_(Eigen::VectorXf::Zero(features.rows())) {}

  [[nodiscard]] const Eigen::VectorXf& fitted() const { return fitted_; }

  [[nodiscard]] double meanSquare(const Eigen::VectorXf& mask) const {
    return (ranks_ - fitted_).cwiseAbs2().dot(mask) / mask.sum();
  }

  void solve(const Eigen::VectorXf& mask, float penalty, Job& job) {
    const Eigen::VectorXf shares = mask / mask.sum();
    for (int round = 0; round < 3; ++round) {
      const DenseMatrix pulls = crossProduct(*features_, centredResiduals(shares), job);
      const Indices active = indicesWhere(
          sizeOf(pulls), [&](int gene) { return coefficients_[gene] != 0 || std::abs(pulls(gene)) > penalty; });
      for (int sweep = 0; sweep < 10; ++sweep) descend(active, shares, penalty);
    }
  }

 private:
  Eigen::VectorXf centredResiduals(const Eigen::VectorXf& shares) {
    fitted_.array() += (ranks_ - fitted_).dot(shares);
    return (ranks_ - fitted_).cwiseProduct(shares);
  }

  void descend(const Indices& genes, const Eigen::VectorXf& shares, float penalty) {
    Eigen::VectorXf residuals = centredResiduals(shares);
    for (const int gene : genes) {
      const auto column = features_->col(gene);
      float pull = 0;
      dotColumns(*features_, {&gene, 1}, residuals.data(), &pull);
      if (coefficients_[gene] == 0 && std::abs(pull) <= penalty) continue;
      const float curvature = column.cwiseAbs2().dot(shares) + 1e-9F;
      pull += curvature * coefficients_[gene];
      const float change =
          std::copysign(std::max(std::abs(pull) - penalty, 0.0F), pull) / curvature - coefficients_[gene];
      coefficients_[gene] += change;
      fitted_ += change * column;
      residuals -= change * column.cwiseProduct(shares);
    }
  }

  const DenseMatrix* features_;
  Eigen::VectorXf ranks_;
  Eigen::VectorXf coefficients_;
  Eigen::VectorXf fitted_;
};

/// Each point's length along the polyline `nodes` (dimensions × nodes) at its nearest place. The ends run on a little.
std::vector<float> lengthsAlong(const DenseMatrix& nodes, const DenseMatrix& points, Job& job) {
  const Eigen::Index last = nodes.cols() - 2;
  const DenseMatrix segments = nodes.rightCols(last + 1) - nodes.leftCols(last + 1);
  const Eigen::ArrayXf sizes = segments.colwise().norm().array() + 1e-9F;
  std::vector<float> lengths(points.cols());
  job.forRanges(sizeOf(lengths), 256, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      float nearest = std::numeric_limits<float>::max();
      float before = 0;
      for (Eigen::Index at = 0; at <= last; before += sizes[at++]) {
        const auto offset = points.col(cell) - nodes.col(at);
        const float along = std::clamp(offset.dot(segments.col(at)) / sizes[at], at == 0 ? -2 * sizes[at] : 0,
                                       (at == last ? 3 : 1) * sizes[at]);
        const float distance = (offset - along / sizes[at] * segments.col(at)).squaredNorm();
        if (distance >= nearest) continue;
        nearest = distance;
        lengths[cell] = before + along;
      }
    }
  });
  return lengths;
}

}  // namespace

std::vector<float> lassoOrder(const DenseMatrix& features, const Indices& labels, Job& job) {
  Eigen::VectorXf training = Eigen::VectorXf::Zero(sizeOf(labels));
  Eigen::VectorXf choosing = training;
  int dealt = 0;
  for (const int cell : labelledCells(labels)) (dealt++ % 5 == 2 ? choosing : training)[cell] = 1;
  Lasso lasso(features, labels);
  auto penalty = static_cast<float>(std::ranges::max(labels)) / 2;
  float bestPenalty = penalty;
  double least = std::numeric_limits<double>::infinity();
  for (int step = 0; step < 20 && (step < 8 || penalty > bestPenalty / 3); ++step) {
    penalty *= 0.7F;
    lasso.solve(training, penalty, job);
    if (!(lasso.meanSquare(choosing) < least)) continue;
    least = lasso.meanSquare(choosing);
    bestPenalty = penalty;
  }
  lasso.solve(training + choosing, bestPenalty, job);
  return toVector(lasso.fitted());
}

UnsupervisedOrders unsupervisedOrders(const DenseMatrix& features, uint32_t seed, Job& job) {
  constexpr int kDimensions = 5;
  constexpr double kBandwidth = 0.17;  // about five degrees of freedom; a suppler curve winds through the noise
  const DenseMatrix scores = embed::principalComponents(features, kDimensions, seed, job).scores;
  const DenseMatrix points = scores.transpose();
  UnsupervisedOrders orders{.firstComponent = toVector(scores.col(0)),
                            .secondComponent = toVector(scores.col(std::min<Eigen::Index>(1, scores.cols() - 1))),
                            .principalCurve = toVector(scores.col(0))};
  for (int round = 0; round < 10; ++round) {
    const genes::TrendSmoother smoother(orders.principalCurve, kBandwidth);
    DenseMatrix nodes(scores.cols(), smoother.grid().size());
    for (int dimension = 0; dimension < scores.cols(); ++dimension)
      nodes.row(dimension) = smoother.curve(&scores(0, dimension));
    orders.principalCurve = lengthsAlong(nodes, points, job);
  }
  return orders;
}

Interval bootstrapKendallTau(const std::vector<float>& values, const Indices& labels, uint32_t seed, Job& job) {
  const Indices cells = labelledCells(labels);
  std::vector<double> taus(std::clamp(2'000'000 / sizeOf(cells), 40, 400));
  job.forEach(sizeOf(taus), [&](int resample) {
    Random random(seed, Stream::kBootstrap, resample);
    Indices drawn(cells.size());
    for (int& cell : drawn) cell = cells[random.below(sizeOf(cells))];
    taus[resample] = kendallTauWithLabels(pick(values, drawn), pick(labels, drawn));
  });
  return {
      .value = kendallTauWithLabels(values, labels), .lower = quantile(taus, 0.025), .upper = quantile(taus, 0.975)};
}

}  // namespace celldial::compare
