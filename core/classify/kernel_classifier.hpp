#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "validate/split.hpp"

namespace celldial::classify {

/// A multinomial model on three kinds of feature: its inputs, straight pieces of each input, and Gaussian kernels
/// around the centres of clusters. Tables are flat, column by column. No part of it is a single cell.
struct Classifier {
  int labels = 0;
  int inputs = 0;
  std::vector<float> loadings;  // genes × inputs; empty when the inputs are the genes themselves
  std::vector<float> knots;     // where the pieces meet; empty for none
  std::vector<float> centres;   // inputs × centres
  double kernelRate = 0;        // a kernel is exp(−rate × squared distance)
  std::vector<float> weights;   // (inputs, pieces, kernels, intercept) × labels
};

/// Each cell's probability of each label, label by label. `features` is cells × genes, scaled.
std::vector<float> classifyCells(const DenseMatrix& features, const Classifier& classifier, Job& job);

struct ClassifierFit {
  Classifier classifier;
  std::vector<float> probabilities;  // as `classifyCells` gives them
  std::vector<float> heldOut;        // from the fit that did not see the cell; NaN where there is none
  double ridge = 0;
  double temperature = 1;
};

/// Chooses the ridge, and a temperature that calibrates the probabilities, by cross-validation.
ClassifierFit fitClassifier(const DenseMatrix& features, const Indices& labels, const validate::Split& split,
                            uint32_t seed, Job& job);

}  // namespace celldial::classify
