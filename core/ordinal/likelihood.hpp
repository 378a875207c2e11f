#pragma once

#include <cstdint>
#include <vector>

#include "base/types.hpp"

namespace celldial::ordinal {

enum class Link : uint8_t { kProportionalOdds, kStacked, kForwardRatio, kBackwardRatio };

struct Slope {
  double loss = 0;        // infinite when the thresholds are out of order
  Eigen::VectorXf cells;  // ∂loss/∂η; 0 for unlabelled cells
  Eigen::VectorXd thresholds;
};

/// Second derivatives, estimated from a weighted sample of the cells.
struct Curvature {
  Indices cells;               // rising
  Eigen::VectorXf weights;     // ∂²/∂η² of each of `cells`
  DenseMatrix cross;           // ∂²/∂η∂θ, `cells` × thresholds
  Eigen::MatrixXd thresholds;  // ∂²/∂θ²
};

/// The mean negative log-likelihood of labels, given each cell's pseudotime η and the thresholds θ between labels.
///
/// All four links are sums of binary logistic losses in η − θ_j, and differ only in which labels meet threshold j.
/// Proportional odds also has a barrier on each gap, since σ(a) − σ(b) = σ(a) σ(−b) (1 − e^(b−a)).
class Likelihood {
 public:
  /// `labels` run from 0 with none absent; cells labelled `kNone` take no part.
  Likelihood(Link link, const Indices& labels);

  /// The best thresholds when η = 0.
  [[nodiscard]] Eigen::VectorXd nullThresholds() const;

  [[nodiscard]] Slope slope(const Eigen::VectorXf& eta, const Eigen::VectorXd& thresholds) const;

  /// Samples at most about `sampleSize` cells, in proportion to their curvature.
  [[nodiscard]] Curvature curvature(const Eigen::VectorXf& eta, const Eigen::VectorXd& thresholds,
                                    int sampleSize) const;

 private:
  /// Positions in `cells_` that meet one threshold: [begin, middle) lie below it and [middle, end) above.
  struct Cut {
    int begin;
    int middle;
    int end;
  };

  [[nodiscard]] Eigen::VectorXf sortedByLabel(const Eigen::VectorXf& eta) const;

  bool hasBarrier_;
  Indices cells_;  // the labelled ones, by label
  std::vector<Cut> cuts_;
  double termShare_ = 0;
};

/// One cell's probability of each label.
void labelProbabilities(Link link, const Eigen::VectorXd& thresholds, double eta, Eigen::VectorXd& probabilities);

}  // namespace celldial::ordinal
