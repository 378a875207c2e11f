#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "gp/curves.hpp"

namespace celldial::gp {

/// Where cells stand in time.
struct Posterior {
  std::vector<double> times;     // the grid
  std::vector<uint8_t> weights;  // cell by cell over the grid, with each cell's peak at 255
  std::vector<float> means;      // held within the interval, which a small far mode could pull them out of
  std::vector<float> lower;      // the central 90% interval
  std::vector<float> upper;

  Posterior() = default;
  Posterior(const Eigen::ArrayXd& grid, int cells);

  /// Fills in `cells` from their `probabilities` (cells × times).
  void set(const Indices& cells, const DenseMatrix& probabilities);

  void setFromDraws(int cell, const std::vector<double>& draws);
};

/// The curves of any genes, given as cells × genes with their means taken off, along a posterior's `weights`.
/// Cells labelled `kNone` take no part. ψ and ω get only a vague prior.
Curves curvesAlong(const Grid& grid, const std::vector<uint8_t>& weights, const Indices& labels,
                   const DenseMatrix& centred, Job& job);

}  // namespace celldial::gp
