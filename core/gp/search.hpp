#pragma once

#include "gp/placement.hpp"
#include "gp/warp.hpp"

namespace celldial::gp {

/// Labelled cells that share a label and a fold, gathered so that they can be placed in one product.
struct CellBlock {
  Indices cells;
  int fold;
  DenseMatrix centred;
  TimePrior prior;
};

/// Blocks of the labelled `cells`, which are dealt into `folds`.
std::vector<CellBlock> blocksOf(const Model& model, const Grid& grid, const Indices& cells, int folds);

/// One climb of the variational bound: cells and curves are updated in turn.
class Search {
 public:
  /// Starts with each cell spread over its prior. The search's length scale is the model's times `stretch`.
  Search(const Model& model, const std::vector<CellBlock>& blocks, double stretch);

  /// The correction to where the cells are now.
  [[nodiscard]] Warp warp() const;

  /// One round, with each gene's likelihood raised to its power. Returns how far the cells' mean times moved, as a root
  /// mean square.
  double improve(const Eigen::ArrayXd& powers, Job& job);

  [[nodiscard]] const Curves& curves() const { return curves_; }
  [[nodiscard]] const Eigen::VectorXf& meanTimes() const { return meanTimes_; }

  /// For each fold, the curves that the other folds' cells give.
  [[nodiscard]] std::vector<Curves> crossFitted(int folds) const;

 private:
  [[nodiscard]] double bound() const { return curves_.evidence - divergence_; }
  void record(int block, const DenseMatrix& probabilities);
  void refit(int rounds);

  const Model* model_;
  Grid grid_;
  Hyperparameters priors_;
  const std::vector<CellBlock>* blocks_;
  std::vector<GridSums> blockSums_;
  std::vector<DenseMatrix> sized_;  // each block's values less the cells' sizes, if the model has sizes
  Eigen::VectorXf meanTimes_;       // of all the model's cells; NaN for those in no block
  GridSums sums_;
  Curves curves_;
  double divergence_ = 0;
  DenseMatrix earlierMeans_;
  int roundsUphill_ = 0;
};

}  // namespace celldial::gp
