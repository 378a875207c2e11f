#pragma once

#include "classify/multinomial.hpp"
#include "validate/split.hpp"

namespace celldial::classify {

struct Tuning {
  double ridge = 0;
  double temperature = 1;     // divides the logits so that held-out probabilities are calibrated
  DenseMatrix heldOutLogits;  // NaN for cells that no fold holds out
  Weights meanWeights;        // over the folds
};

/// The gradient norm at which a fit with this ridge counts as converged.
double toleranceAt(double ridge);

/// Weakens the ridge until the calibrated held-out loss stops falling. Once a few folds hold out enough cells to judge
/// that, the others are fitted at the chosen ridge alone. `spectrum` may be null.
Tuning tuneRidge(const DenseMatrix& design, const Spectrum* spectrum, const Indices& labels,
                 const validate::Split& split, Job& job);

}  // namespace celldial::classify
