#pragma once

#include <cstdint>
#include <vector>

#include "matrix/sparse_matrix.hpp"

namespace celldial::preprocess {

enum class Transform : uint8_t {
  kNone,
  kLog,
  kCt,       // where 0 stands for no reaction
  kDeltaCt,  // against reference genes, where 0 is a value like any other
  kPearson,
  kArcsinh
};

/// Everything that turns stored values into analysed ones. A saved model keeps it, to treat new cells alike.
struct Normalisation {
  Transform transform;
  double referenceTotal;  // cells are scaled to this total; 0 leaves them as they are
  double ctCeiling;
  double cofactor;      // of arcsinh
  double residualClip;  // Pearson residuals are held within ± this
};

/// A normalised view of some cells of a matrix, computed gene by gene on demand. The matrix must outlive it.
class Expression {
 public:
  /// `cells` are rising matrix cells. `totals` are the sums of all the matrix's cells. `geneShares`, each gene's part
  /// of all counts, are needed for Pearson residuals only.
  Expression(const matrix::SparseMatrix& matrix, Indices cells, std::vector<double> totals,
             std::vector<double> geneShares, const Normalisation& normalisation);

  [[nodiscard]] int cellCount() const { return sizeOf(cells_); }

  /// The view of some of this view's cells, given rising.
  [[nodiscard]] Expression subset(const Indices& cells) const;

  /// The gene's detected values on a log scale. Pearson residuals are not sparse, so here log counts stand in.
  void gather(int gene, matrix::SparseGene& into) const;

  /// Writes the gene's normalised value in every cell.
  void fill(int gene, float* column, matrix::SparseGene& scratch) const;

  /// cells × `genes`
  [[nodiscard]] DenseMatrix dense(const Indices& genes, Job& job) const;

 private:
  void gatherStored(int gene, matrix::SparseGene& into) const;

  const matrix::SparseMatrix* matrix_;
  Indices cells_;
  Indices positions_;  // of each matrix cell in this view
  std::vector<double> totals_;
  std::vector<double> geneShares_;
  std::vector<float> cellFactors_;
  Normalisation normalisation_;
};

/// Each gene's share of all the counts in `cells`.
std::vector<double> geneShares(const matrix::SparseMatrix& matrix, const Indices& cells, Job& job);

}  // namespace celldial::preprocess
