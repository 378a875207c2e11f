#include "matrix/summary.hpp"

#include <cmath>
#include <limits>

namespace celldial::matrix {
namespace {

Summary summariseGene(const std::vector<float>& values) {
  if (values.empty()) return {};
  float minimum = values[0];
  float maximum = values[0];
  double sum = 0;
  int negatives = 0;
  int fractional = 0;
  for (const float value : values) {
    minimum = std::min(minimum, value);
    maximum = std::max(maximum, value);
    sum += value;
    negatives += static_cast<int>(value < 0);
    fractional += static_cast<int>(value != std::trunc(value));
  }
  return {.nonzeros = static_cast<double>(values.size()),
          .sum = sum,
          .minimum = minimum,
          .maximum = maximum,
          .negatives = static_cast<double>(negatives),
          .fractional = static_cast<double>(fractional)};
}

void merge(Summary& total, const Summary& part) {
  if (part.nonzeros == 0) return;
  if (total.nonzeros == 0) {
    total = part;
    return;
  }
  total.minimum = std::min(total.minimum, part.minimum);
  total.maximum = std::max(total.maximum, part.maximum);
  total.nonzeros += part.nonzeros;
  total.sum += part.sum;
  total.negatives += part.negatives;
  total.fractional += part.fractional;
}

}  // namespace

Summary summarise(const SparseMatrix& matrix, Job& job) {
  constexpr int kGrain = 64;
  std::vector<Summary> parts(matrix.geneCount() / kGrain + 1);
  job.forRanges(matrix.geneCount(), kGrain, [&](int begin, int end) {
    SparseGene stored;
    for (int gene = begin; gene < end; ++gene) {
      matrix.gather(gene, stored);
      merge(parts[begin / kGrain], summariseGene(stored.values));
    }
  });
  Summary total;
  for (const Summary& part : parts) merge(total, part);
  return total;
}

CellTotals cellTotals(const SparseMatrix& matrix, const Indices& genes, Job& job) {
  constexpr int kParts = 8;
  const int cells = matrix.cellCount();
  Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(cells, kParts);
  Eigen::ArrayXXi detected = Eigen::ArrayXXi::Zero(cells, kParts);
  const int grain = sizeOf(genes) / kParts + 1;
  job.forRanges(sizeOf(genes), grain, [&](int begin, int end) {
    double* partSums = sums.col(begin / grain).data();
    int* partDetected = detected.col(begin / grain).data();
    SparseGene stored;
    for (int index = begin; index < end; ++index) {
      if (index % 16 == 0) job.checkpoint();
      matrix.gather(genes[index], stored);
      for (size_t entry = 0; entry < stored.cells.size(); ++entry) {
        partSums[stored.cells[entry]] += stored.values[entry];
        ++partDetected[stored.cells[entry]];
      }
    }
  });
  return {.sums = toVector(sums.rowwise().sum().eval()), .detected = toVector(detected.rowwise().sum().eval())};
}

double tiesAtCellMaxima(const SparseMatrix& matrix) {
  std::vector<float> maxima(matrix.cellCount(), std::numeric_limits<float>::lowest());
  Eigen::ArrayXd ties = Eigen::ArrayXd::Zero(matrix.cellCount());
  SparseGene stored;
  for (int gene = 0; gene < matrix.geneCount(); ++gene) {
    matrix.gather(gene, stored);
    for (size_t entry = 0; entry < stored.cells.size(); ++entry) {
      const int cell = stored.cells[entry];
      if (stored.values[entry] < maxima[cell]) continue;
      ties[cell] = stored.values[entry] == maxima[cell] ? ties[cell] + 1 : 0;
      maxima[cell] = stored.values[entry];
    }
  }
  return ties.sum();
}

std::vector<float> storedValues(const SparseMatrix& matrix, int gene) {
  SparseGene stored;
  matrix.gather(gene, stored);
  std::vector<float> values(matrix.cellCount());
  for (size_t entry = 0; entry < stored.cells.size(); ++entry) values[stored.cells[entry]] = stored.values[entry];
  return values;
}

}  // namespace celldial::matrix
