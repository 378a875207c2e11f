#include "ordinal/solver.hpp"

#include <cmath>

#include "base/products.hpp"

namespace celldial::ordinal {

Solver::Solver(const DenseMatrix& features, Link link, const TrainingSet& training, const Solution& start)
    : features_(&features), likelihood_(link, training.labels), allowed_(training.genes) {
  const Indices usable = indicesWhere(
      sizeOf(start.genes), [&](int index) { return std::ranges::binary_search(allowed_, start.genes[index]); });
  working_ = pick(start.genes, usable);
  coefficients_ = asArray(start.coefficients)(usable);
  workingGradient_ = Eigen::VectorXf::Zero(coefficients_.size());
  thresholds_ = start.thresholds.empty() ? likelihood_.nullThresholds() : asArray(start.thresholds).matrix();
  eta_ = combineColumns(features, working_, coefficients_.data());
  slope_ = likelihood_.slope(eta_, thresholds_);
  dotColumns(features, working_, slope_.cells.data(), workingGradient_.data());
}

Solution Solver::solution() const {
  const Indices active = indicesWhere(sizeOf(working_), [&](int index) { return coefficients_[index] != 0; });
  return {.genes = pick(working_, active),
          .coefficients = pick(coefficients_, active),
          .thresholds = toVector(thresholds_)};
}

double Solver::steepestGradient() const { return allowed_.empty() ? 0 : gradient_(allowed_).cwiseAbs().maxCoeff(); }

void Solver::addToWorkingSet(const Indices& genes) {
  working_.insert(working_.end(), genes.begin(), genes.end());
  coefficients_.conservativeResizeLike(Eigen::VectorXf::Zero(sizeOf(working_)));
  workingGradient_.conservativeResize(sizeOf(working_));
  workingGradient_.tail(sizeOf(genes)) = gradient_(genes);
}

void Solver::narrowWorkingSet(const Indices& positions) {
  working_ = pick(working_, positions);
  coefficients_ = coefficients_(positions).eval();
  workingGradient_ = workingGradient_(positions).eval();
}

double Solver::worstViolation(const Penalty& penalty) const {
  double worst = slope_.thresholds.cwiseAbs().maxCoeff();
  for (int index = 0; index < sizeOf(working_); ++index) {
    worst = std::max(worst, penalty.violation(coefficients_[index], workingGradient_[index]));
  }
  return worst;
}

/// Backtracks until the objective falls, and learns from the step how much the model misjudges the curvature.
bool Solver::takeStep(const NewtonStep& step, const Eigen::VectorXf& etaChange, const Penalty& penalty) {
  constexpr double kRounding = 2e-7;  // of a loss summed from floats
  const Eigen::VectorXf change = step.coefficients - coefficients_;
  const double objective = slope_.loss + penalty.of(coefficients_);
  for (int halvings = 0; halvings < 20; ++halvings) {
    const float length = std::ldexp(1.0F, -halvings);
    const Eigen::VectorXf coefficients = halvings == 0 ? step.coefficients : coefficients_ + length * change;
    const Eigen::VectorXf eta = eta_ + length * etaChange;
    const Eigen::VectorXd thresholds = thresholds_ + length * step.thresholdChange;
    Slope slope = likelihood_.slope(eta, thresholds);
    if (!(slope.loss + penalty.of(coefficients) <= objective + kRounding * (objective + 0.1))) continue;

    const double measured =
        etaChange.dot(slope.cells - slope_.cells) + step.thresholdChange.dot(slope.thresholds - slope_.thresholds);
    const double misjudged = measured / (length * step.curvature);
    if (misjudged > 0) modelScale_ *= std::clamp(misjudged, 0.5, 4.0);
    coefficients_ = coefficients;
    eta_ = eta;
    thresholds_ = thresholds;
    slope_ = std::move(slope);
    return true;
  }
  return false;
}

}  // namespace celldial::ordinal
