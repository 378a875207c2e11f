#include "gp/placement.hpp"

#include "base/simd.hpp"

namespace celldial::gp {

Placer Placer::forFitted(const Curves& curves, const Eigen::ArrayXd& powers) {
  const Eigen::VectorXf precisions = (powers / curves.noises).cast<float>();
  Placer placer;
  placer.linear_ = precisions.asDiagonal() * curves.means.transpose();
  placer.constant_ = -0.5F * (curves.means.cwiseAbs2() + curves.variances) * precisions;
  return placer;
}

Placer Placer::forNew(const Curves& curves) {
  Eigen::ArrayXXf variances = curves.variances.transpose().array().colwise() + curves.noises.cast<float>();
  const Eigen::ArrayXXf precisions = variances.inverse();
  simd::transform(variances.data(), sizeOf(variances), simd::log);
  Placer placer;
  placer.linear_ = precisions * curves.means.transpose().array();
  placer.quadratic_ = -0.5F * precisions;
  placer.constant_ = -0.5F * (placer.linear_.array() * curves.means.transpose().array() + variances).colwise().sum();
  return placer;
}

DenseMatrix Placer::place(MatrixView centred, const TimePrior& prior, double& divergence) const {
  const auto& [first, logPrior] = prior;
  const int times = sizeOf(logPrior);
  DenseMatrix logits(centred.rows(), times);
  for (int time = 0; time < times; ++time) logits.col(time).setConstant(constant_[first + time] + logPrior[time]);
  addProduct(centred, linear_.middleCols(first, times), logits);
  if (quadratic_.size() > 0) addProduct(centred.cwiseAbs2(), quadratic_.middleCols(first, times), logits);

  Eigen::VectorXf peaks = logits.col(0);
  for (const auto column : logits.colwise()) peaks = peaks.cwiseMax(column);
  logits.colwise() -= peaks;
  DenseMatrix probabilities = logits;
  // The floor keeps later products clear of subnormal numbers, which are very slow.
  simd::transform(probabilities.data(), sizeOf(probabilities),
                  [](simd::Floats logit) { return simd::exp(simd::max(logit, simd::splat(-30))); });
  Eigen::ArrayXf totals = Eigen::ArrayXf::Zero(centred.rows());
  Eigen::ArrayXf gains = totals;
  for (int time = 0; time < times; ++time) {
    totals += probabilities.col(time).array();
    gains += probabilities.col(time).array() * (logits.col(time).array() - logPrior[time]);
  }
  divergence += (gains / totals - totals.log()).cast<double>().sum();
  probabilities.array().colwise() *= totals.inverse().eval();
  return probabilities;
}

Eigen::VectorXf cellSizes(MatrixView centred, const DenseMatrix& probabilities, int first, const Curves& curves,
                          const Normal& prior) {
  const Eigen::VectorXf precisions = curves.noises.inverse().cast<float>();
  const auto priorPrecision = static_cast<float>(std::pow(prior.deviation, -2));
  const Eigen::VectorXf expected = curves.means.middleRows(first, probabilities.cols()) * precisions;
  const Eigen::ArrayXf excess = centred * precisions - probabilities * expected;
  return (excess + priorPrecision * static_cast<float>(prior.mean)) / (precisions.sum() + priorPrecision);
}

DenseMatrix placeNewCells(MatrixView centred, const Placer& placer, const Curves& curves, const TimePrior& prior,
                          const Normal* sizePrior) {
  double divergence = 0;
  DenseMatrix probabilities = placer.place(centred, prior, divergence);
  for (int round = 0; sizePrior != nullptr && round < 4; ++round) {
    probabilities = placer.place(centred.colwise() - cellSizes(centred, probabilities, prior.first, curves, *sizePrior),
                                 prior, divergence);
  }
  return probabilities;
}

}  // namespace celldial::gp
