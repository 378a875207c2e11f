#pragma once

#include <span>

#include "ordinal/quadratic_model.hpp"

namespace celldial::ordinal {

/// A fitted model: pseudotime is the sum of `coefficients` times the feature columns `genes`.
struct Solution {
  Indices genes;
  std::vector<float> coefficients;
  std::vector<double> thresholds;
};

/// What one fit may learn from.
struct TrainingSet {
  Indices labels;  // `kNone` for the cells that it must not see
  Indices genes;   // the feature columns that it may use
};

/// Proximal Newton on a working set of genes, warm-started from one penalty to the next.
class Solver {
 public:
  /// Starts from `start`, or from the null model. `features` must outlive the solver.
  Solver(const DenseMatrix& features, Link link, const TrainingSet& training, const Solution& start = {});

  [[nodiscard]] Solution solution() const;

  /// The pseudotime of every cell, seen or not.
  [[nodiscard]] const Eigen::VectorXf& eta() const { return eta_; }
  [[nodiscard]] const Eigen::VectorXd& thresholds() const { return thresholds_; }

  /// The lasso weight above which no gene would enter. Known once `solveTogether` has run.
  [[nodiscard]] double steepestGradient() const;

  /// Solves all `solvers`, which share their features, until no gene or threshold is further from optimality than
  /// `tolerance`. They move in step so that one pass over the features checks all genes for all of them.
  friend void solveTogether(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job);

 private:
  void anticipate(const Penalty& penalty);
  bool admit(const Eigen::VectorXf& gradient, double threshold);
  void rebuildModel(const Penalty& penalty);
  void solveWorkingSet(const Penalty& penalty, double tolerance, Job& job);
  [[nodiscard]] double worstViolation(const Penalty& penalty) const;
  bool takeStep(const NewtonStep& step, const Penalty& penalty);

  const DenseMatrix* features_;
  Likelihood likelihood_;
  Indices allowed_;

  Indices working_;
  Eigen::VectorXf coefficients_;  // of `working_`, as is the next
  Eigen::VectorXf workingGradient_;
  Eigen::VectorXd thresholds_;
  Eigen::VectorXf eta_;
  Slope slope_;

  Eigen::VectorXf gradient_;  // of all genes, at the last solution and the one before
  Eigen::VectorXf earlierGradient_;

  QuadraticModel model_;
  double modelScale_ = 1;
  int stepsOnModel_ = 0;
  bool modelUsable_ = false;
};

void solveTogether(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job);

}  // namespace celldial::ordinal
