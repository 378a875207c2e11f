#include "preprocess/features.hpp"

#include <array>
#include <cmath>

#include "base/products.hpp"
#include "base/simd.hpp"
#include "base/statistics.hpp"
#include "embed/principal_components.hpp"

namespace celldial::preprocess {
namespace {

constexpr int kCellsPerNeighbour = 15;
constexpr int kStripGenes = 16;
constexpr int kScoredGenes = 256;

double countVarying(const Scaling& scaling) { return static_cast<double>((asArray(scaling.deviations) > 0).count()); }

void rescale(float* column, int cells, double mean, double deviation) {
  const auto centre = static_cast<float>(mean);
  const auto factor = static_cast<float>(deviation > 0 ? 1 / deviation : 0);
  simd::transform(column, cells, [&](simd::Floats value) { return (value - centre) * factor; });
}

/// Genes are turned cell-major a strip at a time, so that each neighbour is one contiguous read.
void smooth(DenseMatrix& values, const embed::Neighbours& neighbours, Job& job) {
  if (neighbours.rows() == 1) return;
  const int cells = static_cast<int>(values.rows());
  const float share = 1.0F / static_cast<float>(neighbours.rows());
  job.forRanges(static_cast<int>(values.cols()), 4 * kStripGenes, [&](int begin, int end) {
    Eigen::Matrix<float, kStripGenes, Eigen::Dynamic> strip(kStripGenes, cells);
    for (int first = begin; first < end; first += kStripGenes) {
      job.checkpoint();
      std::array<float*, kStripGenes> columns{};
      for (int gene = 0; gene < kStripGenes; ++gene) columns[gene] = &values(0, std::min(first + gene, end - 1));
      for (int cell = 0; cell < cells; ++cell) {
        for (int gene = 0; gene < kStripGenes; ++gene) strip(gene, cell) = columns[gene][cell] * share;
      }
      for (int cell = 0; cell < cells; ++cell) {
        std::array<simd::Floats, kStripGenes / simd::kLanes> sums{};
        for (const int neighbour : neighbours.col(cell)) {
          for (int part = 0; part < sizeOf(sums); ++part)
            sums[part] += simd::load(&strip(0, neighbour) + ptrdiff_t{part} * simd::kLanes);
        }
        for (int gene = 0; gene < kStripGenes; ++gene)
          columns[gene][cell] = sums[gene / simd::kLanes][gene % simd::kLanes];
      }
    }
  });
}

}  // namespace

Scaling standardise(DenseMatrix& values, Job& job) {
  const int cells = static_cast<int>(values.rows());
  Scaling scaling{.means = std::vector<double>(values.cols()), .deviations = std::vector<double>(values.cols())};
  job.forRanges(static_cast<int>(values.cols()), 4 * kStripGenes, [&](int begin, int end) {
    for (int gene = begin; gene < end; ++gene) {
      const Moments moments = momentsOf(&values(0, gene), cells);
      scaling.means[gene] = moments.mean;
      scaling.deviations[gene] = std::sqrt(moments.variance);
      rescale(&values(0, gene), cells, moments.mean, scaling.deviations[gene]);
    }
  });
  return scaling;
}

CellComponents componentsOf(const Expression& expression, const Indices& genes, int count, uint32_t seed, Job& job) {
  const Indices drawn = embed::cellsForComponents(expression.cellCount(), seed);
  DenseMatrix values = expression.subset(drawn).dense(genes, job);
  double varying = countVarying(standardise(values, job));
  auto [scores, loadings] = embed::principalComponents(values, count, seed, job);
  values.resize(0, 0);
  if (sizeOf(drawn) < expression.cellCount()) {
    // All cells are scored a block of genes at a time, so the whole table is never held.
    scores.setZero(expression.cellCount(), loadings.cols());
    varying = 0;
    for (int first = 0; first < sizeOf(genes); first += kScoredGenes) {
      job.report(static_cast<double>(first) / sizeOf(genes));
      const int width = std::min(kScoredGenes, sizeOf(genes) - first);
      DenseMatrix block = expression.dense({genes.begin() + first, genes.begin() + first + width}, job);
      varying += countVarying(standardise(block, job));
      scores += product(block, loadings.middleRows(first, width), job);
    }
  }
  CellComponents components{.scores = std::move(scores), .explained = {}};
  const double squares = std::max(varying * (expression.cellCount() - 1), 1.0);
  for (const auto column : components.scores.colwise())
    components.explained.push_back(column.cast<double>().squaredNorm() / squares);
  return components;
}

DenseMatrix withMissingAtMean(const DenseMatrix& values, const Indices& present, int genes) {
  DenseMatrix all = DenseMatrix::Zero(values.rows(), genes);
  all(Eigen::placeholders::all, present) = values;
  return all;
}

DenseMatrix unscaled(DenseMatrix values, const Scaling& scaling) {
  for (int gene = 0; gene < values.cols(); ++gene) {
    values.col(gene).array() = values.col(gene).array() * static_cast<float>(scaling.deviations[gene]) +
                               static_cast<float>(scaling.means[gene]);
  }
  return values;
}

embed::Neighbours smoothingNeighbours(const Expression& expression, const Indices& genes,
                                      const SmoothingOptions& options, Job& job) {
  const int cells = expression.cellCount();
  const int count = std::min(options.neighbours, cells / kCellsPerNeighbour);
  // Angles among fewer than three genes say nothing about which cells are alike.
  if (options.smoothing == Smoothing::kNone || count <= 1 || genes.size() < 3) {
    return Eigen::RowVectorXi::LinSpaced(cells, 0, cells - 1);
  }
  constexpr double kPointsShare = 0.6;  // of the progress
  DenseMatrix points;
  if (options.smoothing == Smoothing::kCorrelation) {
    points = expression.dense(genes, job);
    points.colwise() -= points.rowwise().mean().eval();
  } else {
    const Job::Stage stage(job, 0, kPointsShare);
    points = componentsOf(expression, genes, options.components, options.seed, job).scores;
  }
  const Job::Stage stage(job, kPointsShare, 1);
  return embed::nearestByAngle(std::move(points), count, options.seed, job);
}

Features makeFeatures(const Expression& expression, const Indices& genes, const embed::Neighbours& neighbours,
                      Job& job) {
  Features features{.values = expression.dense(genes, job), .scaling = {}};
  smooth(features.values, neighbours, job);
  features.scaling = standardise(features.values, job);
  return features;
}

Features makeFeaturesLike(const Expression& expression, const Indices& genes, const embed::Neighbours& neighbours,
                          const Scaling& training, Job& job) {
  Features features{.values = expression.dense(genes, job), .scaling = training};
  smooth(features.values, neighbours, job);
  for (int gene = 0; gene < sizeOf(genes); ++gene) {
    rescale(&features.values(0, gene), expression.cellCount(), training.means[gene], training.deviations[gene]);
  }
  return features;
}

}  // namespace celldial::preprocess
