#include "base/symmetric_eigen.hpp"
#include "gp/likelihood.hpp"

namespace celldial::gp {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::MatrixXd;

/// The square roots of the kernel's cosine coefficients.
std::vector<double> harmonicsOf(const Kernel& kernel) {
  constexpr int kPoints = 512;
  const ArrayXd phases = ArrayXd::LinSpaced(kPoints, 0, kPoints - 1) / kPoints;
  const ArrayXd values = (phases * kernel.period).unaryExpr(kernel);
  std::vector<double> roots;
  for (double missing = 1; missing > 1e-4 && roots.size() < kPoints / 4;) {
    const double coefficient =
        (roots.empty() ? 1 : 2) * (values * (2 * std::numbers::pi * sizeOf(roots) * phases).cos()).mean();
    roots.push_back(std::sqrt(std::max(coefficient, 0.0)));
    missing -= coefficient;
  }
  return roots;
}

/// K = ΦΦᵀ, and one eigendecomposition of ΦᵀΦ serves all genes.
class Periodic final : public Likelihood {
 public:
  Periodic(const DenseMatrix& centred, const Kernel& kernel)
      : centred_(centred.cast<double>()),
        frequency_(2 * std::numbers::pi / kernel.period),
        harmonics_(harmonicsOf(kernel)) {}

  double evaluate(const Parameters& at, Parameters& gradient) override {
    const auto cells = static_cast<double>(centred_.rows());
    MatrixXd features(centred_.rows(), 2 * harmonics_.size());
    MatrixXd slopes(features.rows(), features.cols());
    for (Eigen::Index harmonic = 0; harmonic < sizeOf(harmonics_); ++harmonic) {
      const double speed = frequency_ * static_cast<double>(harmonic);
      features.col(2 * harmonic) = harmonics_[harmonic] * (speed * at.times).cos();
      features.col(2 * harmonic + 1) = harmonics_[harmonic] * (speed * at.times).sin();
      slopes.col(2 * harmonic) = -speed * features.col(2 * harmonic + 1);
      slopes.col(2 * harmonic + 1) = speed * features.col(2 * harmonic);
    }
    const SymmetricEigen eigen = symmetricEigen(features.transpose() * features);
    const MatrixXd basis = features * eigen.vectors;
    const ArrayXd signals = at.logSignals.exp();
    const ArrayXd noises = at.logNoises.exp();
    const ArrayXXd strengths = eigen.values.cwiseMax(0) * (signals / noises).matrix().transpose();  // features × genes
    const ArrayXXd shrinkage = (1 + strengths).inverse().rowwise() * (signals / noises).transpose();
    const MatrixXd values = centred_.colwise() - at.sizes.matrix();
    const MatrixXd weights = shrinkage * (basis.transpose() * values).array();
    const MatrixXd solved = (values - basis * weights).array().rowwise() / noises.transpose();  // C⁻¹x of each gene

    const MatrixXd byBasis = solved * weights.transpose() - basis * shrinkage.rowwise().sum().matrix().asDiagonal();
    const ArrayXd freedom = (strengths / (1 + strengths)).colwise().sum();
    gradient.times = (byBasis.array() * (slopes * eigen.vectors).array()).rowwise().sum();
    gradient.sizes = solved.rowwise().sum();
    gradient.logSignals = (weights.colwise().squaredNorm().transpose().array() / signals - freedom) / 2;
    gradient.logNoises = (solved.colwise().squaredNorm().transpose().array() * noises - cells + freedom) / 2;
    return -(cells * (at.logNoises + std::log(2 * std::numbers::pi)).sum() + strengths.log1p().sum() +
             values.cwiseProduct(solved).sum()) /
           2;
  }

 private:
  MatrixXd centred_;
  double frequency_;
  std::vector<double> harmonics_;
};

}  // namespace

std::unique_ptr<Likelihood> periodicLikelihood(const DenseMatrix& centred, const Kernel& kernel) {
  return std::make_unique<Periodic>(centred, kernel);
}

}  // namespace celldial::gp
