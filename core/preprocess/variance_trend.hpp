#pragma once

#include <vector>

namespace celldial::preprocess {

struct VarianceModel {
  std::vector<double> biological;  // variance above the trend
  std::vector<double> falseDiscoveryRate;
};

/// Splits each gene's variance of log expression into a trend in the mean and the rest, as scran's `modelGeneVar`
/// does (Lun, McCarthy and Marioni 2016). With too few expressed genes for a trend, all variance counts as biological.
VarianceModel modelVariance(const std::vector<double>& means, const std::vector<double>& variances);

}  // namespace celldial::preprocess
