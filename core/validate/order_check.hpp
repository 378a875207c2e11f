#pragma once

#include <cstdint>

#include "preprocess/gene_choice.hpp"

namespace celldial::validate {

enum class Verdict : uint8_t { kSupported, kUnsupported, kTooFewLabels };

struct OrderCheck {
  Verdict verdict = Verdict::kTooFewLabels;
  double p = 1;
  int rank = 1;  // of the given order among `orders`, counting ties against it
  int orders = 1;
  int cellsPerGroup = 0;
  int groupsLeftOut = 0;  // labels or samples with too few cells
};

/// Asks whether neighbouring labels are more alike than they would be in a random order. With `samples` (one for each
/// cell, or empty), labels are permuted among samples, or within a sample that spans several.
OrderCheck checkOrder(const preprocess::Expression& expression, const Indices& candidateGenes, const Indices& labels,
                      const Indices& samples, const preprocess::GeneChoiceOptions& geneOptions, uint32_t seed,
                      Job& job);

}  // namespace celldial::validate
