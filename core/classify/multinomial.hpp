#pragma once

#include "classify/preconditioner.hpp"

namespace celldial::classify {

/// Features × labels, with the intercepts in one more row.
using Weights = DenseMatrix;

DenseMatrix logitsOf(const DenseMatrix& features, const Weights& weights, Job& job);

/// Turns each row of logits into probabilities.
void softmax(DenseMatrix& logits);

/// Minimises mean cross-entropy + ridge ‖W‖² / 2 by L-BFGS from `weights`, until the gradient's norm is under
/// `tolerance`. Cells labelled `kNone` take no part. The `spectrum` of centred features makes it take fewer steps.
void fitMultinomial(const DenseMatrix& features, const Indices& labels, double ridge, double tolerance,
                    Weights& weights, Job& job, const Spectrum* spectrum = nullptr);

/// Each gene's sum of squared weights over the labels.
std::vector<double> multinomialImportance(const DenseMatrix& features, const Indices& labels, Job& job);

}  // namespace celldial::classify
