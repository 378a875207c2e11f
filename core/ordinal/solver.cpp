#include "ordinal/solver.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/products.hpp"

namespace celldial::ordinal {
namespace {

/// Genes join the working set when their gradient is this close to the lasso weight.
constexpr double kNearlyActive = 0.95;

}  // namespace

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

/// Admits the genes that are about to enter, going by how their gradients moved over the last step of the path.
void Solver::anticipate(const Penalty& penalty) {
  if (gradient_.size() == 0) return;
  if (earlierGradient_.size() == 0) earlierGradient_ = gradient_;
  admit(gradient_ + 0.8F * (gradient_ - earlierGradient_), kNearlyActive * penalty.lasso);
  earlierGradient_ = gradient_;
}

bool Solver::admit(const Eigen::VectorXf& gradient, double threshold) {
  std::vector<bool> working(features_->cols());
  for (const int gene : working_) working[gene] = true;
  Indices entering;
  std::ranges::copy_if(allowed_, std::back_inserter(entering),
                       [&](int gene) { return !working[gene] && std::abs(gradient[gene]) > threshold; });
  // Correlated genes cross the threshold in crowds, of which few stay once the first have entered.
  const size_t most = 32 + working_.size() / 2;
  if (entering.size() > most) {
    std::ranges::stable_sort(entering, [&](int a, int b) { return std::abs(gradient[a]) > std::abs(gradient[b]); });
    entering.resize(most);
  }
  working_.insert(working_.end(), entering.begin(), entering.end());
  coefficients_.conservativeResizeLike(Eigen::VectorXf::Zero(sizeOf(working_)));
  workingGradient_.conservativeResize(sizeOf(working_));
  workingGradient_.tail(sizeOf(entering)) = gradient_(entering);
  return !entering.empty();
}

void Solver::rebuildModel(const Penalty& penalty) {
  const Indices kept = indicesWhere(sizeOf(working_), [&](int index) {
    const bool justAdmitted = index >= model_.geneCount();
    return justAdmitted || coefficients_[index] != 0 ||
           std::abs(workingGradient_[index]) > kNearlyActive * penalty.lasso;
  });
  working_ = pick(working_, kept);
  coefficients_ = coefficients_(kept).eval();
  workingGradient_ = workingGradient_(kept).eval();
  model_ = QuadraticModel(likelihood_.curvature(eta_, thresholds_, 500 + 8 * sizeOf(working_)));
  modelScale_ = 1;
  stepsOnModel_ = 0;
  modelUsable_ = true;
}

double Solver::worstViolation(const Penalty& penalty) const {
  double worst = slope_.thresholds.cwiseAbs().maxCoeff();
  for (int index = 0; index < sizeOf(working_); ++index) {
    worst = std::max(worst, penalty.violation(coefficients_[index], workingGradient_[index]));
  }
  return worst;
}

/// Backtracks until the objective falls, and learns from the step how much the model misjudges the curvature.
bool Solver::takeStep(const NewtonStep& step, const Penalty& penalty) {
  constexpr double kRounding = 2e-7;  // of a loss summed from floats
  const Eigen::VectorXf change = step.coefficients - coefficients_;
  const Eigen::VectorXf etaChange = combineColumns(*features_, working_, change.data());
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
    dotColumns(*features_, working_, slope_.cells.data(), workingGradient_.data());
    return true;
  }
  return false;
}

void Solver::solveWorkingSet(const Penalty& penalty, double tolerance, Job& job) {
  constexpr int kMostSteps = 1000;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    job.checkpoint();
    const double violation = worstViolation(penalty);
    if (violation <= tolerance) return;
    // A new Hessian is bought once the steps on the old one have cost as much as it does.
    const double price = 3 + sizeOf(working_) / 32.0 * model_.sampleSize() / static_cast<double>(eta_.size());
    if (!modelUsable_ || stepsOnModel_ > price) rebuildModel(penalty);
    model_.extend(*features_, working_, job);
    const double innerTolerance = std::max(0.05 * violation, 0.3 * tolerance);
    const NewtonStep step =
        model_.minimise(coefficients_, workingGradient_, slope_.thresholds, penalty, modelScale_, innerTolerance, job);
    ++stepsOnModel_;
    modelUsable_ = takeStep(step, penalty);
  }
  throw Error("not-converged",
              "The ordinal fit did not converge. Try fewer genes, or merge labels that have few cells.");
}

void solveTogether(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job) {
  const DenseMatrix& features = *solvers.front().features_;
  for (Solver& solver : solvers) solver.anticipate(penalty);
  for (Indices pending = sequence(sizeOf(solvers)); !pending.empty();) {
    DenseMatrix slopes(features.rows(), sizeOf(pending));
    job.forEach(sizeOf(pending), [&](int index) {
      Solver& solver = solvers[pending[index]];
      solver.solveWorkingSet(penalty, tolerance, job);
      slopes.col(index) = solver.slope_.cells;
    });
    const DenseMatrix gradients = crossProduct(features, slopes, job);
    Indices unfinished;
    for (int index = 0; index < sizeOf(pending); ++index) {
      Solver& solver = solvers[pending[index]];
      solver.gradient_ = gradients.col(index);
      if (!solver.admit(solver.gradient_, penalty.lasso + tolerance)) continue;
      solver.admit(solver.gradient_, kNearlyActive * penalty.lasso);
      unfinished.push_back(pending[index]);
    }
    pending = unfinished;
  }
}

}  // namespace celldial::ordinal
