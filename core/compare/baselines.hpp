#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

/// Simple orderings to measure the models against. `features` is cells × genes, scaled.
namespace celldial::compare {

/// Every cell's value under a lasso of label rank on the genes. A fifth of the labelled cells choose the penalty.
std::vector<float> lassoOrder(const DenseMatrix& features, const Indices& labels, Job& job);

struct UnsupervisedOrders {
  std::vector<float> firstComponent;
  std::vector<float> secondComponent;
  std::vector<float> principalCurve;  // length along it (Hastie and Stuetzle 1989)
};

UnsupervisedOrders unsupervisedOrders(const DenseMatrix& features, uint32_t seed, Job& job);

struct Interval {
  double value;
  double lower;
  double upper;
};

/// Kendall's τ-b with the labels, and its 95% interval over resampled cells.
Interval bootstrapKendallTau(const std::vector<float>& values, const Indices& labels, uint32_t seed, Job& job);

}  // namespace celldial::compare
