#include "genes/programmes.hpp"

#include <cmath>

#include "base/error.hpp"
#include "genes/linkage.hpp"
#include "genes/trend.hpp"
#include "preprocess/features.hpp"

namespace celldial::genes {
namespace {

using Eigen::placeholders::all;

/// grid × genes
DenseMatrix curvesOf(const preprocess::Expression& expression, const Indices& genes, const TrendSmoother& smoother,
                     Job& job) {
  DenseMatrix curves(sizeOf(smoother.grid()), sizeOf(genes));
  job.forRanges(sizeOf(genes), 16, [&](int begin, int end) {
    matrix::SparseGene gene;
    for (int index = begin; index < end; ++index) {
      expression.gather(genes[index], gene);
      curves.col(index) = smoother.curve(gene);
    }
  });
  return curves;
}

Indices mostChanging(const DenseMatrix& curves, int most) {
  constexpr float kRounding = 1e-5F;
  const Eigen::VectorXf amplitudes = curves.colwise().maxCoeff() - curves.colwise().minCoeff();
  Indices changing = indicesWhere(
      sizeOf(amplitudes), [&](int gene) { return amplitudes[gene] > kRounding * curves.col(gene).cwiseAbs().mean(); });
  std::ranges::stable_sort(changing, {}, [&](int gene) { return -amplitudes[gene]; });
  changing.resize(std::min(sizeOf(changing), most));
  std::ranges::sort(changing);
  return changing;
}

/// The centre, from −1 to 1, of the stretch where a scaled curve is above its mean.
float timeOfHigh(const Eigen::VectorXf& curve, const Eigen::VectorXf& times) {
  const Eigen::VectorXf weights = curve.cwiseMax(0).cwiseAbs2();
  return weights.dot(times) / weights.sum();
}

}  // namespace

Programmes findProgrammes(const preprocess::Expression& expression, const Indices& genes,
                          const std::vector<float>& pseudotime, const ProgrammeOptions& options, Job& job) {
  const TrendSmoother smoother(pseudotime);
  DenseMatrix curves = curvesOf(expression, genes, smoother, job);
  const Indices used = mostChanging(curves, options.mostGenes);
  if (sizeOf(used) < options.programmes) {
    throw Error("no-genes", "Only " + std::to_string(used.size()) + " genes change along pseudotime, too few for " +
                                std::to_string(options.programmes) + " programmes.");
  }
  curves = curves(all, used).eval();
  preprocess::standardise(curves, job);
  std::vector<Indices> members = membersOf(clusterByCompleteLinkage(curves.transpose(), options.programmes, job));

  const Eigen::VectorXf times = Eigen::VectorXf::LinSpaced(curves.rows(), -1, 1);
  DenseMatrix means(curves.rows(), options.programmes);
  std::vector<float> correlations(options.programmes);
  for (int cluster = 0; cluster < options.programmes; ++cluster) {
    means.col(cluster) = curves(all, members[cluster]).rowwise().mean();
    correlations[cluster] = means.col(cluster).normalized().dot(times.normalized());
  }
  std::vector<float> highs(used.size());
  for (int gene = 0; gene < sizeOf(used); ++gene) highs[gene] = timeOfHigh(curves.col(gene), times);

  const Indices order = sortOrder(correlations);
  Indices rows;
  Indices programmeOfGene;
  for (int programme = 0; programme < options.programmes; ++programme) {
    Indices& own = members[order[programme]];
    std::ranges::stable_sort(own, {}, [&](int gene) { return highs[gene]; });
    rows.insert(rows.end(), own.begin(), own.end());
    programmeOfGene.resize(rows.size(), programme);
  }
  return {.grid = smoother.grid(),
          .genes = pick(genes, pick(used, rows)),
          .programmeOfGene = programmeOfGene,
          .curves = toVector(DenseMatrix(curves(all, rows))),
          .meanCurves = toVector(DenseMatrix(means(all, order))),
          .correlations = pick(correlations, order)};
}

}  // namespace celldial::genes
