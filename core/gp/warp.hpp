#pragma once

#include "gp/model.hpp"

namespace celldial::gp {

/// Corrects a variational fit for what it cannot see: cells and curves can slide along time together.
///
/// The genes fix the order of cells and the relative gaps between them, but only the capture times fix the origin and
/// the scale. The mean-field bound is biased along that warp and takes no account of its uncertainty. This finds the
/// smooth warp that best suits the priors, and its Laplace variance.
class Warp {
 public:
  Warp() = default;

  /// `cells` (times × labels) is where the fit has each label's cells, and `freedom` is the number of effective
  /// parameters in all its curves.
  Warp(const Eigen::ArrayXd& times, const ModelOptions& options, const Eigen::ArrayXXd& cells, double freedom);

  /// Moves and blurs `probabilities` of the times from `first` on, and adds them to `total` (cells × all times).
  void addMoved(const DenseMatrix& probabilities, int first, DenseMatrix& total) const;

 private:
  /// Where one time's probability goes.
  struct Spread {
    int first;
    Eigen::ArrayXf shares;
  };

  std::vector<Spread> spreads_;
};

}  // namespace celldial::gp
