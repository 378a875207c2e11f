#include "classify/preconditioner.hpp"

#include "base/products.hpp"
#include "base/symmetric_eigen.hpp"
#include "embed/principal_components.hpp"

namespace celldial::classify {

Spectrum spectrumOf(const DenseMatrix& features, uint32_t seed, Job& job) {
  constexpr int kAxes = 30;
  constexpr float kRestOfLast = 0.3F;  // the other variances trail off; of 0.1, 0.3 and 1, this takes the fewest steps
  const auto [scores, loadings] = embed::componentsOfDrawnCells(features, kAxes, seed, job);
  const Eigen::ArrayXf variances = scores.colwise().squaredNorm() / static_cast<float>(scores.rows());
  return {.axes = loadings, .variances = variances, .rest = variances.minCoeff() * kRestOfLast};
}

Preconditioner::Preconditioner(const Spectrum& spectrum, const DenseMatrix& probabilities, double ridge, Job& job)
    : spectrum_(&spectrum), ridge_(static_cast<float>(ridge)) {
  // Each row of the covariance sums to zero, which gives its diagonal without cancellation.
  Eigen::MatrixXd covariance = -crossProduct(probabilities, probabilities, job).cast<double>() / probabilities.rows();
  covariance.diagonal().setZero();
  covariance.diagonal() = -covariance.rowwise().sum().eval();
  const SymmetricEigen eigen = symmetricEigen(covariance);
  labelAxes_ = eigen.vectors.cast<float>();
  labelVariances_ = eigen.values.cwiseMax(0).cast<float>();
}

DenseMatrix Preconditioner::solve(const DenseMatrix& gradient, Job& job) const {
  const auto& [axes, variances, rest] = *spectrum_;
  DenseMatrix turned = product(gradient, labelAxes_, job);
  auto weights = turned.topRows(axes.rows());
  DenseMatrix along = crossProduct(axes, weights, job);
  for (int label = 0; label < turned.cols(); ++label) {
    const float variance = labelVariances_[label];
    const float elsewhere = 1 / (rest * variance + ridge_);
    along.col(label).array() *= (variances * variance + ridge_).inverse() - elsewhere;
    weights.col(label) *= elsewhere;
    turned(axes.rows(), label) /= variance + ridge_;
  }
  addProduct(axes, along, weights);
  return product(turned, labelAxes_.transpose(), job);
}

}  // namespace celldial::classify
