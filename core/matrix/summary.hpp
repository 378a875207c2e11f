#pragma once

#include <vector>

#include "matrix/sparse_matrix.hpp"

namespace celldial::matrix {

/// What the stored values look like: the evidence for their scale.
struct Summary {
  double nonzeros = 0;
  double sum = 0;
  double minimum = 0;  // of the non-zero values, as is the maximum
  double maximum = 0;
  double negatives = 0;
  double fractional = 0;  // how many are not whole numbers
};

struct CellTotals {
  std::vector<double> sums;
  Indices detected;
};

Summary summarise(const SparseMatrix& matrix, Job& job);

/// Each cell's sum and number of non-zero values over `genes`.
CellTotals cellTotals(const SparseMatrix& matrix, const Indices& genes, Job& job);

/// How many values repeat their cell's largest, as those of undetected genes do in Ct data.
double tiesAtCellMaxima(const SparseMatrix& matrix);

/// One gene's stored value in every cell.
std::vector<float> storedValues(const SparseMatrix& matrix, int gene);

}  // namespace celldial::matrix
