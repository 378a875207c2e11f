#pragma once

#include "preprocess/expression.hpp"

namespace celldial::genes {

/// The one-way ANOVA F of each of `genes` across labels; NaN for a gene that does not vary within any label.
std::vector<double> anovaF(const preprocess::Expression& expression, const Indices& genes, const Indices& labels,
                           Job& job);

}  // namespace celldial::genes
