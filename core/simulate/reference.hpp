#pragma once

#include <cstdint>

#include "matrix/sparse_matrix.hpp"

namespace celldial::simulate {

/// The statistics that simulated counts take after. Genes and cells draw from them in turn.
struct Reference {
  std::vector<double> means;  // in a cell of mean library size
  std::vector<double> dispersions;
  std::vector<double> libraries;  // relative to their mean
};

/// Like the variable genes of a droplet experiment: log-normal means with median 0.5, dispersions near
/// 0.3 + 0.3 / mean, and libraries that vary by a third.
Reference typicalReference(int cells, int genes, uint32_t seed);

/// Negative-binomial fits to up to 1,000 cells of real counts, by Cox–Reid adjusted likelihood as in edgeR.
/// At most `genes` genes are fitted, spread evenly over those detected in over 1% of the cells.
Reference estimateReference(const matrix::SparseMatrix& counts, const std::vector<double>& totals, int genes, Job& job);

}  // namespace celldial::simulate
