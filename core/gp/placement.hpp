#pragma once

#include "base/products.hpp"
#include "gp/curves.hpp"

namespace celldial::gp {

/// Weighs the times of the grid for cells, given the curves.
class Placer {
 public:
  /// The variational update, for cells that helped to make the curves. `powers` temper each gene's likelihood.
  static Placer forFitted(const Curves& curves, const Eigen::ArrayXd& powers);

  /// The predictive density, for cells that did not.
  static Placer forNew(const Curves& curves);

  /// Each cell's probability of the times that `prior` covers: cells × times.
  /// Adds the cells' divergence from that prior to `divergence`.
  [[nodiscard]] DenseMatrix place(MatrixView centred, const TimePrior& prior, double& divergence) const;

 private:
  DenseMatrix linear_;     // genes × times
  DenseMatrix quadratic_;  // empty when it is the same at all times
  Eigen::ArrayXf constant_;
};

/// The most probable size S of each cell, given its `probabilities` of the times from `first` on.
Eigen::VectorXf cellSizes(MatrixView centred, const DenseMatrix& probabilities, int first, const Curves& curves,
                          const Normal& prior);

/// Places cells that the curves have not seen, estimating their sizes on the way if there is a `sizePrior`.
DenseMatrix placeNewCells(MatrixView centred, const Placer& placer, const Curves& curves, const TimePrior& prior,
                          const Normal* sizePrior);

}  // namespace celldial::gp
