#pragma once

#include "preprocess/expression.hpp"

namespace celldial::genes {

/// One entry for each gene, from its unsmoothed values.
struct GeneSummaries {
  std::vector<float> kendallTau;  // with the labels
  std::vector<float> amplitude;   // from the lowest point of its curve to the highest
  std::vector<float> peakTime;    // NaN for a flat curve
  std::vector<float> detected;    // the share of cells
};

GeneSummaries summariseGenes(const preprocess::Expression& expression, const Indices& genes,
                             const std::vector<float>& pseudotime, const Indices& labels, Job& job);

/// `count` entries for each leading gene, strongest first; `kNone` where there are too few other genes.
struct Companions {
  Indices genes;
  std::vector<float> correlations;
};

/// The genes of `others` whose Pearson correlation with each of `leaders` is largest in magnitude.
Companions findCompanions(const preprocess::Expression& expression, const Indices& leaders, const Indices& others,
                          int count, Job& job);

}  // namespace celldial::genes
