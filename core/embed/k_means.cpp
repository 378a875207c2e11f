#include "embed/k_means.hpp"

#include <cmath>
#include <limits>

#include "base/products.hpp"
#include "base/random.hpp"

namespace celldial::embed {
namespace {

constexpr int kStarts = 10;
constexpr int kMostCellsInStarts = 5000;
constexpr int kMostRounds = 100;
constexpr double kLeastGain = 1e-5;  // of the sum of squares, in a round
constexpr int kCellGrain = 1024;

struct Clustering {
  DenseMatrix centres;  // dimensions × clusters
  Indices clusters;
  double squares = std::numeric_limits<double>::infinity();
};

Eigen::ArrayXf squaredDistances(const DenseMatrix& points, int cell) {
  Eigen::ArrayXf squares = Eigen::ArrayXf::Zero(points.rows());
  for (const auto dimension : points.colwise()) squares += (dimension.array() - dimension[cell]).square();
  return squares;
}

int drawInProportion(const Eigen::ArrayXf& weights, Random& random) {
  double left = random.uniform() * weights.cast<double>().sum();
  int item = 0;
  for (; item + 1 < sizeOf(weights); ++item) {
    left -= weights[item];
    if (left < 0) break;
  }
  return item;
}

/// Greedy k-means++: each centre is the best of a few cells drawn by their squared distance from those so far.
DenseMatrix spreadCentres(const DenseMatrix& points, int count, Random& random, Job& job) {
  const int trials = 2 + static_cast<int>(std::log(count));
  Indices chosen{random.below(static_cast<int>(points.rows()))};
  Eigen::ArrayXf nearest = squaredDistances(points, chosen[0]);
  while (sizeOf(chosen) < count && nearest.maxCoeff() > 0) {
    job.checkpoint();
    Eigen::ArrayXf best;
    int& bestCell = chosen.emplace_back();
    for (int trial = 0; trial < trials; ++trial) {
      const int cell = drawInProportion(nearest, random);
      Eigen::ArrayXf closer = nearest.min(squaredDistances(points, cell));
      if (trial > 0 && closer.sum() >= best.sum()) continue;
      best = std::move(closer);
      bestCell = cell;
    }
    nearest = std::move(best);
  }
  return points(chosen, Eigen::placeholders::all).transpose();
}

/// Lloyd's rounds from `centres`. A centre that loses all its cells stays where it is.
Clustering settle(const DenseMatrix& points, DenseMatrix centres, Job& job) {
  const int cells = static_cast<int>(points.rows());
  const double total = points.cast<double>().squaredNorm();
  Clustering result{.centres = std::move(centres), .clusters = Indices(cells)};
  for (int round = 0; round < kMostRounds; ++round) {
    const Eigen::RowVectorXf offsets = -0.5F * result.centres.colwise().squaredNorm();
    job.forRanges(cells, kCellGrain, [&](int begin, int end) {
      DenseMatrix nearness = offsets.replicate(end - begin, 1);
      addProduct(points.middleRows(begin, end - begin), result.centres, nearness);
      for (int cell = begin; cell < end; ++cell) nearness.row(cell - begin).maxCoeff(&result.clusters[cell]);
    });

    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(offsets.size());
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(points.cols(), offsets.size());
    for (int cell = 0; cell < cells; ++cell) {
      ++sizes[result.clusters[cell]];
      sums.col(result.clusters[cell]) += points.row(cell).transpose().cast<double>();
    }
    const double before = std::exchange(result.squares, total);
    for (int cluster = 0; cluster < sizeOf(sizes); ++cluster) {
      if (sizes[cluster] == 0) continue;
      result.centres.col(cluster) = (sums.col(cluster) / sizes[cluster]).cast<float>();
      result.squares -= sums.col(cluster).squaredNorm() / sizes[cluster];
    }
    if (before - result.squares <= kLeastGain * std::abs(result.squares)) break;
  }
  return result;
}

Indices numberedAlongFirstDimension(const Clustering& clustering) {
  const std::vector<Indices> members = membersOf(clustering.clusters);
  Indices numbers(clustering.centres.cols());
  int next = 0;
  for (const int cluster : sortOrder(clustering.centres.row(0))) {
    if (cluster < sizeOf(members) && !members[cluster].empty()) numbers[cluster] = next++;
  }
  return pick(numbers, clustering.clusters);
}

}  // namespace

Indices kMeans(const DenseMatrix& points, int count, uint32_t seed, Job& job) {
  const Indices drawn =
      Random(seed, Stream::kCellClusters).sample(sequence(static_cast<int>(points.rows())), kMostCellsInStarts);
  const DenseMatrix sample = points(drawn, Eigen::placeholders::all);

  std::vector<Clustering> starts(kStarts);
  job.forEach(kStarts, [&](int start) {
    job.report(start / (kStarts + 2.0));
    Random random(seed, Stream::kCellClusters, 1 + start);
    starts[start] = settle(sample, spreadCentres(sample, std::max(count, 1), random, job), job);
  });
  const Clustering& best = *std::ranges::min_element(starts, {}, &Clustering::squares);
  return numberedAlongFirstDimension(settle(points, best.centres, job));
}

}  // namespace celldial::embed
