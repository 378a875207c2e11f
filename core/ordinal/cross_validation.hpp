#pragma once

#include <cstdint>

#include "ordinal/prediction.hpp"
#include "validate/split.hpp"

namespace celldial::ordinal {

enum class Score : uint8_t { kCrossEntropy, kClassError };
enum class PenaltyRule : uint8_t { kOneStandardError, kBest };

struct PathOptions {
  Link likelihood;
  double alpha;  // the lasso's share of the penalty
  Score score;
  bool trainOnTest;  // whether the final model also learns from the test cells
};

/// A score at each λ, over the folds.
struct ScoreCurve {
  std::vector<double> mean;
  std::vector<double> standardError;
};

struct PathSummary {
  std::vector<double> lambdas;  // falling
  ScoreCurve crossEntropy;
  ScoreCurve classError;
  Indices genesSelected;  // by the final model
};

struct Fit {
  Solution model;
  Prediction cells;
  Prediction heldOut;  // by the fit that did not see the cell; NaN and `kNone` where there is none
};

/// The labels that each fit sees: one for each fold, then the training cells', then the final model's.
std::vector<Indices> fitLabellings(const Indices& labels, const validate::Split& split, bool trainOnTest);

/// Follows every fold, and the final model, down the λ path until the held-out score stops improving.
class CrossValidation {
 public:
  /// `genesOfFits` holds the feature columns open to each of `fitLabellings`, or is empty to open all.
  /// An unlabelled cell that is given a fold is scored by that fold's fit. `features` must outlive this object.
  CrossValidation(const DenseMatrix& features, const Indices& labels, validate::Split split,
                  const std::vector<Indices>& genesOfFits, const PathOptions& options, Job& job);

  [[nodiscard]] const PathSummary& path() const { return path_; }

  [[nodiscard]] int chooseStep(PenaltyRule rule) const;

  /// The final model at one step of the path, converged tightly, with every held-out prediction.
  [[nodiscard]] Fit fitAt(int step, Job& job) const;

 private:
  [[nodiscard]] const ScoreCurve& curve() const;
  [[nodiscard]] Penalty penaltyAt(double lambda) const;
  [[nodiscard]] bool hasTurned() const;
  void record(std::span<const Solver> solvers, const Indices& labels, double lambda, Job& job);

  const DenseMatrix* features_;
  validate::Split split_;
  PathOptions options_;
  bool alike_;  // whether one Hessian serves all the fits
  std::vector<TrainingSet> sets_;
  PathSummary path_;
  std::vector<std::vector<Solution>> solutions_;  // for each step: the folds', then the final model's
};

}  // namespace celldial::ordinal
