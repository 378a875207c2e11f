#include "ordinal/prediction.hpp"

#include <cmath>

#include "base/products.hpp"

namespace celldial::ordinal {

Prediction predict(const DenseMatrix& features, Link link, const Solution& solution) {
  Prediction prediction;
  prediction.pseudotime = toVector(combineColumns(features, solution.genes, solution.coefficients.data()));
  const Eigen::VectorXd thresholds = asArray(solution.thresholds);
  Eigen::VectorXd probabilities;
  for (const float eta : prediction.pseudotime) {
    labelProbabilities(link, thresholds, eta, probabilities);
    prediction.probability.push_back(static_cast<float>(probabilities.maxCoeff(&prediction.labels.emplace_back())));
  }
  return prediction;
}

HeldOutLoss heldOutLoss(Link link, const Eigen::VectorXd& thresholds, const Eigen::VectorXf& eta, const Indices& labels,
                        const Indices& cells) {
  constexpr double kLeastProbability = 1e-12;
  HeldOutLoss loss;
  Eigen::VectorXd probabilities;
  for (const int cell : cells) {
    labelProbabilities(link, thresholds, eta[cell], probabilities);
    int predicted = 0;
    probabilities.maxCoeff(&predicted);
    loss.crossEntropy -= std::log(std::max(probabilities[labels[cell]], kLeastProbability)) / sizeOf(cells);
    loss.classError += static_cast<double>(predicted != labels[cell]) / sizeOf(cells);
  }
  return loss;
}

}  // namespace celldial::ordinal
