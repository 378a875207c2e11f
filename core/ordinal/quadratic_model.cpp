#include "ordinal/quadratic_model.hpp"

#include <cmath>

#include "base/products.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"

namespace celldial::ordinal {

double Penalty::of(const Eigen::VectorXf& coefficients) const {
  return lasso * coefficients.cast<double>().lpNorm<1>() + ridge * coefficients.cast<double>().squaredNorm() / 2;
}

double Penalty::violation(double coefficient, double gradient) const {
  if (coefficient == 0) return std::max(std::abs(gradient) - lasso, 0.0);
  return std::abs(gradient + ridge * coefficient + std::copysign(lasso, coefficient));
}

QuadraticModel::QuadraticModel(const Curvature& curvature)
    : cells_(curvature.cells), rootWeights_(curvature.weights.cwiseSqrt()), gram_(sizeOf(cells_)) {
  const SymmetricEigen eigen = symmetricEigen(curvature.thresholds);
  whitener_ = (eigen.values.array() + 1e-10).rsqrt().matrix().asDiagonal() * eigen.vectors.transpose();
  DenseMatrix cellCoupling = DenseMatrix::Zero(sampleSize(), whitener_.rows());
  addProduct(curvature.cross, whitener_.transpose().cast<float>(), cellCoupling);
  for (const auto column : cellCoupling.colwise()) gram_.append(column.cwiseQuotient(rootWeights_));
  geneCoupling_.resize(0, whitener_.rows());
}

void QuadraticModel::extend(const DenseMatrix& features, const Indices& genes, Job& job) {
  const int known = geneCount();
  const int total = sizeOf(genes);
  const int added = total - known;
  if (added == 0) return;
  stepsAreDear_ = features.rows() >= kManyCells;
  const int firstNew = gram_.size();
  Eigen::VectorXf column(sampleSize());
  for (int index = known; index < total; ++index) {
    if (index % 32 == 31) job.checkpoint();
    const float* values = &features(0, genes[index]);
    for (int row = 0; row < sampleSize(); ++row) column[row] = values[cells_[row]] * rootWeights_[row];
    gram_.append(column);
  }
  const DenseMatrix dots = gram_.dotsFrom(firstNew, job);
  geneCoupling_.conservativeResize(total, Eigen::NoChange);
  geneCoupling_.bottomRows(added) = dots.topRows(geneCoupling_.cols()).transpose();
  hessian_.conservativeResize(total, total);
  hessian_.rightCols(added) = dots.bottomRows(total);
  // Duplicated genes and rounding would otherwise leave directions with no curvature, or less.
  hessian_.diagonal().tail(added).array() = hessian_.diagonal().tail(added).array() * 1.0002F + 1e-9F;
  addProduct(geneCoupling_, -geneCoupling_.bottomRows(added).transpose(), hessian_.rightCols(added));
  hessian_.bottomLeftCorner(added, known) = hessian_.topRightCorner(known, added).transpose();
}

NewtonStep QuadraticModel::minimise(const Eigen::VectorXf& coefficients, const Eigen::VectorXf& gradient,
                                    const Eigen::VectorXd& thresholdGradient, const Penalty& penalty, double scale,
                                    double tolerance, Job& job) const {
  constexpr int kMostSweeps = 300;
  const int count = geneCount();
  const Eigen::VectorXd whitened = whitener_ * thresholdGradient;
  const Eigen::VectorXf profiled = gradient - geneCoupling_ * whitened.cast<float>();
  Eigen::VectorXf residual = profiled;
  Eigen::VectorXf landed = coefficients;
  const auto factor = static_cast<float>(scale);
  const auto lasso = static_cast<float>(penalty.lasso);
  const auto ridge = static_cast<float>(penalty.ridge);
  const auto negligible = static_cast<float>(tolerance / 2);
  const Eigen::ArrayXf diagonal = hessian_.diagonal() * factor;
  const Eigen::ArrayXf inverse = (diagonal + ridge).inverse();
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    if (sweep % 16 == 15) job.checkpoint();
    float worst = 0;
    for (int index = 0; index < count; ++index) {
      const float pull = diagonal[index] * landed[index] - residual[index];
      const float updated = std::copysign(std::max(std::abs(pull) - lasso, 0.0F), pull) * inverse[index];
      const float change = updated - landed[index];
      const float violation = std::abs(change) * (diagonal[index] + ridge);
      if (change == 0 || (violation < negligible && updated != 0)) continue;
      worst = std::max(worst, violation);
      landed[index] = updated;
      simd::addScaled(residual.data(), &hessian_(0, index), change * factor, count);
    }
    // Many small moves of correlated genes can add up to undo those made earlier in the sweep.
    for (int index = 0; stepsAreDear_ && worst <= tolerance && index < count; ++index)
      worst = std::max(worst, static_cast<float>(penalty.violation(landed[index], residual[index])));
    if (worst <= tolerance) break;
  }
  const Eigen::VectorXf change = landed - coefficients;
  const Eigen::VectorXd coupled = (geneCoupling_.transpose() * change).cast<double>();
  return {.coefficients = landed,
          .thresholdChange = -whitener_.transpose() * (whitened / scale + coupled),
          .curvature = change.dot(residual - profiled) + whitened.squaredNorm() / scale};
}

}  // namespace celldial::ordinal
