#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::classify {

/// The covariance of centred features: its leading axes, and one variance for all other directions.
struct Spectrum {
  DenseMatrix axes;          // features × axes
  Eigen::ArrayXf variances;  // along each axis
  float rest = 0;
};

Spectrum spectrumOf(const DenseMatrix& features, uint32_t seed, Job& job);

/// A multinomial loss's Hessian, taken as the features' covariance ⊗ the labels' mean covariance, plus the ridge.
/// A few trends hold most of the variance, and few labels compete for any one cell, so plain descent crawls.
class Preconditioner {
 public:
  /// `probabilities` are cells × labels. `spectrum` must outlive this object.
  Preconditioner(const Spectrum& spectrum, const DenseMatrix& probabilities, double ridge, Job& job);

  /// The inverse times `gradient`, which is features × labels with the intercepts in one more row.
  [[nodiscard]] DenseMatrix solve(const DenseMatrix& gradient, Job& job) const;

 private:
  const Spectrum* spectrum_;
  DenseMatrix labelAxes_;
  Eigen::ArrayXf labelVariances_;
  float ridge_;
};

}  // namespace celldial::classify
