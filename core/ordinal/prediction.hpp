#pragma once

#include "ordinal/solver.hpp"

namespace celldial::ordinal {

struct Prediction {
  std::vector<float> pseudotime;
  Indices labels;                  // the most probable
  std::vector<float> probability;  // of that label
};

Prediction predict(const DenseMatrix& features, Link link, const Solution& solution);

struct HeldOutLoss {
  double crossEntropy = 0;
  double classError = 0;
};

/// Mean losses over `cells`.
HeldOutLoss heldOutLoss(Link link, const Eigen::VectorXd& thresholds, const Eigen::VectorXf& eta, const Indices& labels,
                        const Indices& cells);

}  // namespace celldial::ordinal
