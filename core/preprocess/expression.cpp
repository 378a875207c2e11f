#include "preprocess/expression.hpp"

#include <cmath>

#include "base/simd.hpp"

namespace celldial::preprocess {
namespace {

constexpr int kGeneGrain = 32;

/// Keeps the entries for which `place(cell, value)` is true; it may change both.
template <typename Place>
void filterEntries(matrix::SparseGene& gene, Place place) {
  size_t kept = 0;
  for (size_t entry = 0; entry < gene.cells.size(); ++entry) {
    gene.cells[kept] = gene.cells[entry];
    gene.values[kept] = gene.values[entry];
    kept += static_cast<size_t>(place(gene.cells[kept], gene.values[kept]));
  }
  gene.cells.resize(kept);
  gene.values.resize(kept);
}

}  // namespace

Expression::Expression(const matrix::SparseMatrix& matrix, Indices cells, std::vector<double> totals,
                       std::vector<double> geneShares, const Normalisation& normalisation)
    : matrix_(&matrix),
      cells_(std::move(cells)),
      positions_(matrix.cellCount(), kNone),
      totals_(std::move(totals)),
      geneShares_(std::move(geneShares)),
      normalisation_(normalisation) {
  for (int position = 0; position < cellCount(); ++position) {
    positions_[cells_[position]] = position;
    const double total = totals_[cells_[position]];
    const bool scaled = normalisation.referenceTotal > 0 && total > 0;
    cellFactors_.push_back(scaled ? static_cast<float>(normalisation.referenceTotal / total) : 1);
  }
}

Expression Expression::subset(const Indices& cells) const {
  return {*matrix_, pick(cells_, cells), totals_, geneShares_, normalisation_};
}

void Expression::gatherStored(int gene, matrix::SparseGene& into) const {
  matrix_->gather(gene, into);
  if (cellCount() == matrix_->cellCount()) return;
  filterEntries(into, [&](int& cell, float) {
    cell = positions_[cell];
    return cell != kNone;
  });
}

void Expression::gather(int gene, matrix::SparseGene& into) const {
  gatherStored(gene, into);
  std::vector<float>& values = into.values;
  switch (normalisation_.transform) {
    case Transform::kNone:
      break;
    case Transform::kDeltaCt: {
      std::vector<float> all(cellCount());
      for (size_t entry = 0; entry < values.size(); ++entry) all[into.cells[entry]] = values[entry];
      into = {.cells = sequence(cellCount()), .values = std::move(all)};
      [[fallthrough]];
    }
    case Transform::kCt:
      filterEntries(into, [ceiling = static_cast<float>(normalisation_.ctCeiling)](int, float& value) {
        value = ceiling - value;
        return value > 0;
      });
      break;
    case Transform::kArcsinh:
      for (float& value : values) value = std::asinh(value / static_cast<float>(normalisation_.cofactor));
      break;
    case Transform::kLog:
    case Transform::kPearson:
      for (size_t entry = 0; entry < values.size(); ++entry) values[entry] *= cellFactors_[into.cells[entry]];
      simd::transform(values.data(), sizeOf(values), [](simd::Floats x) { return simd::log(1.0F + x) * simd::kLog2E; });
      break;
  }
}

void Expression::fill(int gene, float* column, matrix::SparseGene& scratch) const {
  const bool residuals = normalisation_.transform == Transform::kPearson;
  if (residuals) {
    gatherStored(gene, scratch);
  } else {
    gather(gene, scratch);
  }
  std::fill_n(column, cellCount(), 0.0F);
  for (size_t entry = 0; entry < scratch.cells.size(); ++entry) column[scratch.cells[entry]] = scratch.values[entry];
  if (!residuals) return;

  constexpr double kOverdispersion = 0.01;  // θ = 100 suits UMI counts across protocols (Lause, Berens and Kobak 2021)
  const double clip = normalisation_.residualClip;
  for (int cell = 0; cell < cellCount(); ++cell) {
    const double expected = totals_[cells_[cell]] * geneShares_[gene];
    const double deviation = std::sqrt(expected * (1 + kOverdispersion * expected));
    column[cell] =
        expected > 0 ? static_cast<float>(std::clamp((column[cell] - expected) / deviation, -clip, clip)) : 0;
  }
}

DenseMatrix Expression::dense(const Indices& genes, Job& job) const {
  DenseMatrix values(cellCount(), sizeOf(genes));
  job.forRanges(sizeOf(genes), kGeneGrain, [&](int begin, int end) {
    matrix::SparseGene scratch;
    for (int index = begin; index < end; ++index) fill(genes[index], values.col(index).data(), scratch);
  });
  return values;
}

std::vector<double> geneShares(const matrix::SparseMatrix& matrix, const Indices& cells, Job& job) {
  const Expression counts(matrix, cells, std::vector<double>(matrix.cellCount()), {}, Normalisation{});
  Eigen::ArrayXd sums(matrix.geneCount());
  job.forRanges(matrix.geneCount(), kGeneGrain, [&](int begin, int end) {
    matrix::SparseGene stored;
    for (int gene = begin; gene < end; ++gene) {
      counts.gather(gene, stored);
      sums[gene] = std::accumulate(stored.values.begin(), stored.values.end(), 0.0);
    }
  });
  return toVector((sums / sums.sum()).eval());
}

}  // namespace celldial::preprocess
