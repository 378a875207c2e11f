#pragma once

#include "base/rounded_gram.hpp"
#include "ordinal/likelihood.hpp"

namespace celldial::ordinal {

/// From this many cells on, passes over the features are most of the cost, and folds have much the same Hessian.
constexpr int kManyCells = 5000;

/// lasso × ‖β‖₁ + ridge × ‖β‖² / 2
struct Penalty {
  double lasso;
  double ridge;

  [[nodiscard]] double of(const Eigen::VectorXf& coefficients) const;

  /// How far one coefficient is from its optimality condition, given the loss's gradient in it.
  [[nodiscard]] double violation(double coefficient, double gradient) const;
};

struct NewtonStep {
  Eigen::VectorXf coefficients;  // where they land, so that zeros are exact
  Eigen::VectorXd thresholdChange;
  double curvature = 0;  // the model's, along the whole step
};

/// The loss's Hessian over a working set of genes, with the thresholds profiled out because they are strongly coupled
/// to the coefficients. It only steers: gradients are exact, so a stale or sampled Hessian costs steps, not accuracy.
class QuadraticModel {
 public:
  QuadraticModel() = default;
  explicit QuadraticModel(const Curvature& curvature);

  [[nodiscard]] int geneCount() const { return static_cast<int>(hessian_.cols()); }
  [[nodiscard]] int sampleSize() const { return sizeOf(cells_); }

  /// Grows to cover `genes`, which start with those that it has.
  void extend(const DenseMatrix& features, const Indices& genes, Job& job);

  /// Minimises the penalised model, its Hessian times `scale`, by coordinate descent to within `tolerance`.
  [[nodiscard]] NewtonStep minimise(const Eigen::VectorXf& coefficients, const Eigen::VectorXf& gradient,
                                    const Eigen::VectorXd& thresholdGradient, const Penalty& penalty, double scale,
                                    double tolerance, Job& job) const;

 private:
  bool stepsAreDear_ = false;
  Indices cells_;
  Eigen::VectorXf rootWeights_;
  RoundedGram gram_;          // of the whitened thresholds, then the genes, over the sampled cells
  Eigen::MatrixXd whitener_;  // W with WᵀW the inverse of the thresholds' Hessian
  DenseMatrix geneCoupling_;  // genes × whitened thresholds
  DenseMatrix hessian_;       // genes × genes
};

}  // namespace celldial::ordinal
