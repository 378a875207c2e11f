#pragma once

#include <cstdint>

#include "preprocess/expression.hpp"

namespace celldial::preprocess {

enum class GeneRule : uint8_t {
  kAll,
  kMostVariable,  // the `maxGenes` with most variance above the trend
  kSignificant,   // scran's rule, as in the psupertime paper
};

struct GeneChoiceOptions {
  GeneRule rule;
  double minDetected;  // a gene must be detected in more than this share of the cells
  int maxGenes;
};

struct GeneChoice {
  Indices genes;  // rising
  int rare = 0;   // how many each filter removed
  int constant = 0;
  int unvarying = 0;
};

/// Filters `candidates` and chooses among the rest, without reading any label.
GeneChoice chooseGenes(const Expression& expression, const Indices& candidates, const GeneChoiceOptions& options,
                       Job& job);

/// For each labelling of the cells, the `candidates` whose |Spearman correlation| with it is over `threshold`.
/// Cells labelled `kNone` take no part, which is how held-out cells stay out of the choice.
std::vector<Indices> correlatedGenes(const Expression& expression, const Indices& candidates,
                                     const std::vector<Indices>& labellings, double threshold, Job& job);

}  // namespace celldial::preprocess
