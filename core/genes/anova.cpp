#include "genes/anova.hpp"

#include <limits>

namespace celldial::genes {

std::vector<double> anovaF(const preprocess::Expression& expression, const Indices& genes, const Indices& labels,
                           Job& job) {
  const int groups = std::ranges::max(labels) + 1;
  Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(groups);
  for (const int label : labels) {
    if (label != kNone) ++sizes[label];
  }
  const double cells = sizes.sum();
  std::vector<double> ratios(genes.size());
  job.forRanges(sizeOf(genes), 64, [&](int begin, int end) {
    matrix::SparseGene gene;
    for (int index = begin; index < end; ++index) {
      expression.gather(genes[index], gene);
      Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(groups);
      double squares = 0;
      for (size_t entry = 0; entry < gene.cells.size(); ++entry) {
        const int label = labels[gene.cells[entry]];
        if (label == kNone) continue;
        sums[label] += gene.values[entry];
        squares += double{gene.values[entry]} * gene.values[entry];
      }
      const double explained = (sums.square() / sizes.max(1)).sum();
      const double within = squares - explained;
      const double between = explained - sums.sum() * sums.sum() / cells;
      ratios[index] = within > 1e-10 * squares ? between / (groups - 1) / (within / (cells - groups))
                                               : std::numeric_limits<double>::quiet_NaN();
    }
  });
  return ratios;
}

}  // namespace celldial::genes
