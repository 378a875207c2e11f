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

 private:
  friend class Team;  // chooses the working set and the steps

  void addToWorkingSet(const Indices& genes);
  void narrowWorkingSet(const Indices& positions);
  [[nodiscard]] double worstViolation(const Penalty& penalty) const;
  bool takeStep(const NewtonStep& step, const Eigen::VectorXf& etaChange, const Penalty& penalty);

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

/// Solves all `solvers`, which share their features, until no gene or threshold is further from optimality than
/// `tolerance`. They move in step so that one pass over the features checks all genes for all of them.
void solveTogether(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job);

/// The same for fits to large parts of one data set, with the same genes and start. The last one's Hessian steers them
/// all, and they share every pass over the features. Returns false if they differ too much for that to converge soon;
/// `solveTogether` then takes over from where they stand, for good.
[[nodiscard]] bool solveAlike(std::span<Solver> solvers, const Penalty& penalty, double tolerance, Job& job);

}  // namespace celldial::ordinal
