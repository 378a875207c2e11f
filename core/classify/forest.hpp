#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::classify {

struct ForestReport {
  std::vector<double> importance;  // the accuracy that out-of-bag cells lose when a gene is permuted
  double accuracy = 0;             // out of bag
};

/// Breiman's random forest on the labelled cells: bootstrap samples, √genes tried at each split, Gini impurity.
ForestReport growForest(const DenseMatrix& features, const Indices& labels, int trees, uint32_t seed, Job& job);

}  // namespace celldial::classify
