#include "simulate/reference.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "matrix/summary.hpp"

namespace celldial::simulate {
namespace {

using Eigen::ArrayXd;

constexpr int kMostCells = 1000;

Indices spreadOver(const Indices& items, int most) {
  const int count = std::min(sizeOf(items), most);
  Indices some(count);
  for (int index = 0; index < count; ++index) some[index] = items[int64_t{index} * sizeOf(items) / count];
  return some;
}

double fittedMean(const ArrayXd& counts, const ArrayXd& libraries, double dispersion) {
  double mean = counts.sum() / libraries.sum();
  for (int round = 0; round < 4; ++round) {
    const ArrayXd weights = (1 + dispersion * mean * libraries).inverse();
    mean = (weights * counts).sum() / (weights * libraries).sum();
  }
  return mean;
}

double adjustedLikelihood(const ArrayXd& counts, const ArrayXd& libraries, double dispersion) {
  const double size = 1 / dispersion;
  const ArrayXd means = fittedMean(counts, libraries, dispersion) * libraries;
  double total = -size * (dispersion * means).log1p().sum() - std::log((means / (1 + dispersion * means)).sum()) / 2;
  const double ofSize = std::lgamma(size);
  for (int cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] > 0)
      total += std::lgamma(counts[cell] + size) - ofSize - counts[cell] * std::log1p(size / means[cell]);
  }
  return total;
}

}  // namespace

Reference typicalReference(int cells, int genes, uint32_t seed) {
  Random random(seed, Stream::kReference);
  Reference reference;
  for (int gene = 0; gene < genes; ++gene) {
    reference.means.push_back(std::exp(-0.7 + 1.4 * random.normal()));
    reference.dispersions.push_back((0.3 + 0.3 / reference.means.back()) * std::exp(0.4 * random.normal()));
  }
  for (int cell = 0; cell < cells; ++cell)
    reference.libraries.push_back(std::exp(0.35 * random.normal() - 0.35 * 0.35 / 2));
  return reference;
}

Reference estimateReference(const matrix::SparseMatrix& counts, const std::vector<double>& totals, int genes,
                            Job& job) {
  const Indices cells =
      spreadOver(indicesWhere(sizeOf(totals), [&](int cell) { return totals[cell] > 0; }), kMostCells);
  const auto countsOf = [&](int gene) -> ArrayXd {
    return asArray(matrix::storedValues(counts, gene))(cells).cast<double>();
  };
  const Indices chosen = spreadOver(
      indicesWhere(counts.geneCount(), [&](int gene) { return 100 * (countsOf(gene) > 0).count() > sizeOf(cells); }),
      genes);
  if (chosen.empty() || cells.size() < 3) throw Error("no-genes", "The reference has too few counts to take after.");
  const ArrayXd libraries = asArray(totals)(cells) / asArray(totals)(cells).mean();

  Reference reference{.means = std::vector<double>(chosen.size()),
                      .dispersions = std::vector<double>(chosen.size()),
                      .libraries = toVector(libraries)};
  job.forEach(sizeOf(chosen), [&](int index) {
    job.report(static_cast<double>(index) / sizeOf(chosen));
    const ArrayXd own = countsOf(chosen[index]);
    const auto misfit = [&](double logDispersion) {
      return -adjustedLikelihood(own, libraries, std::exp(logDispersion));
    };
    reference.dispersions[index] =
        std::exp(boost::math::tools::brent_find_minima(misfit, std::log(1e-4), std::log(100.0), 10).first);
    reference.means[index] = fittedMean(own, libraries, reference.dispersions[index]);
  });
  return reference;
}

}  // namespace celldial::simulate
