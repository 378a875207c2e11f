#pragma once

#include "ordinal/solver.hpp"

namespace celldial::ordinal {

/// Fits each of `labellings` at one penalty, from the coefficients of `start`. A labelling may lack some labels: its
/// thresholds then lie between those that it has.
std::vector<Solution> refitEach(const DenseMatrix& features, Link link, const std::vector<Indices>& labellings,
                                const Solution& start, const Penalty& penalty, Job& job);

/// The share of refits on random halves of the cells, or of the `samples` if there are any, that select each column.
std::vector<float> selectionFrequencies(const DenseMatrix& features, Link link, const Indices& labels,
                                        const Indices& samples, const Solution& start, const Penalty& penalty,
                                        int resamples, uint32_t seed, Job& job);

}  // namespace celldial::ordinal
