#pragma once

#include "gp/model.hpp"

namespace celldial::gp {

/// Evenly spaced times that cover every capture time's prior, and the kernel over them.
struct Grid {
  Eigen::ArrayXd times;
  DenseMatrix factor;  // times × rank, with K ≈ factor factorᵀ

  explicit Grid(const ModelOptions& options);

  [[nodiscard]] int size() const { return sizeOf(times); }
  [[nodiscard]] double step() const { return times[1] - times[0]; }
};

/// Pivoted Cholesky of K over even `times`, stopped once the variance left out is a sliver of that between labels.
DenseMatrix kernelFactor(const Eigen::ArrayXd& times, const ModelOptions& options);

/// A cell's prior, over the stretch of the grid that it reaches.
struct TimePrior {
  int first;
  Eigen::ArrayXf logs;  // of probabilities that sum to 1
};

/// N(capture time, σ_τ²) at `times`. For `kNone`, all labels' priors mixed.
TimePrior timePriorOf(const Eigen::ArrayXd& times, const ModelOptions& options, int label);

/// Cuts cells into runs short enough for their probabilities to stay in cache.
std::vector<Indices> inBlocks(const Indices& cells);

/// All that curves need to know of cells that are spread over the grid, or over a stretch of it.
struct GridSums {
  int first;               // the stretch's place on the grid
  Eigen::ArrayXd cells;    // at each time
  DenseMatrix values;      // times × genes
  Eigen::ArrayXd squares;  // of each gene

  GridSums(int times, Eigen::Index genes, int firstTime = 0)
      : first(firstTime),
        cells(Eigen::ArrayXd::Zero(times)),
        values(DenseMatrix::Zero(times, genes)),
        squares(Eigen::ArrayXd::Zero(genes)) {}

  /// `other` must lie within this stretch.
  void add(const GridSums& other, float weight = 1);
};

/// Each gene's Gaussian curve on the grid.
struct Curves {
  DenseMatrix means;  // times × genes, as are the variances
  DenseMatrix variances;
  Eigen::ArrayXd signals;  // ψ
  Eigen::ArrayXd noises;   // ω
  double freedom = 0;      // effective parameters, over all genes
  double evidence = 0;     // the curves' part of the variational bound
};

/// Regresses every gene on time, after `rounds` of improving ψ and ω from those of `start`.
Curves fitCurves(const Grid& grid, const GridSums& sums, const Curves& start, const Hyperparameters& priors,
                 int rounds);

}  // namespace celldial::gp
