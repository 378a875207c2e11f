#pragma once

#include <vector>

#include "matrix/sparse_matrix.hpp"

namespace celldial::genes {

/// Smooths genes along one pseudotime by local linear regression, in time linear in cells.
class TrendSmoother {
 public:
  /// For genes: smoother the fewer the cells, and stopping short of the outermost.
  explicit TrendSmoother(const std::vector<float>& pseudotime);

  /// `bandwidth` is the kernel's SD, as a share of the range. Curves leave out the share `tail` of cells at each end.
  TrendSmoother(const std::vector<float>& pseudotime, double bandwidth, double tail = 0);

  /// The evenly spaced pseudotimes at which curves are given.
  [[nodiscard]] std::vector<float> grid() const { return toVector(grid_); }

  /// `values` has one value for each cell.
  [[nodiscard]] Eigen::VectorXf curve(const float* values) const;

  /// The curve of a gene that is zero in all but its listed cells.
  [[nodiscard]] Eigen::VectorXf curve(const matrix::SparseGene& gene) const;

 private:
  Eigen::VectorXf grid_;
  Indices binOfCell_;
  DenseMatrix smoother_;  // from sums in bins to the curve
};

}  // namespace celldial::genes
