#pragma once

#include <string>

#include "matrix/sparse_matrix.hpp"

namespace celldial::matrix {

/// The Matrix Market entry lines of genes `begin` to `end`.
std::string matrixMarketLines(const SparseMatrix& matrix, int begin, int end, Job& job);

}  // namespace celldial::matrix
