#include "embed/neighbours.hpp"

#include <cmath>
#include <limits>

#include "base/products.hpp"
#include "base/random.hpp"
#include "base/simd.hpp"

namespace celldial::embed {
namespace {

constexpr int kQueryBlock = 64;
constexpr int kCandidateBlock = 1024;
constexpr int kCellsPerCluster = 128;
constexpr int kMostClusters = 2048;
constexpr int kProbedClusters = 32;

/// For each query, the candidates with the largest dot product so far, largest first.
struct Ranking {
  Eigen::MatrixXi candidates;
  DenseMatrix scores;

  Ranking(int count, Eigen::Index queries)
      : candidates(Eigen::MatrixXi::Constant(count, queries, kNone)),
        scores(DenseMatrix::Constant(count, queries, std::numeric_limits<float>::lowest())) {}

  void offer(int query, const float* offered, const int* names, int count) {
    float* kept = &scores(0, query);
    int* keptNames = &candidates(0, query);
    const int last = static_cast<int>(scores.rows()) - 1;
    for (int index = 0; index < count; ++index) {
      // Nearly all candidates lose, so they are dismissed eight at a time.
      while (index + 8 < count &&
             !simd::any(simd::max(simd::load(offered + index), simd::load(offered + index + 4)) > kept[last])) {
        index += 8;
      }
      if (offered[index] <= kept[last] || names[index] == keptNames[0]) continue;
      int place = last;
      for (; place > 0 && kept[place - 1] < offered[index]; --place) {
        kept[place] = kept[place - 1];
        keptNames[place] = keptNames[place - 1];
      }
      kept[place] = offered[index];
      keptNames[place] = names[index];
    }
  }
};

/// Offers every row of `candidates`, called `names`, to the columns `queries` of `points`.
void compare(const DenseMatrix& candidates, const Indices& names, const DenseMatrix& points,
             std::span<const int> queries, Ranking& ranking) {
  DenseMatrix block(points.rows(), kQueryBlock);
  DenseMatrix scores(std::min(kCandidateBlock, sizeOf(names)), kQueryBlock);
  for (int first = 0; first < sizeOf(queries); first += kQueryBlock) {
    const int width = std::min(kQueryBlock, sizeOf(queries) - first);
    for (int offset = 0; offset < width; ++offset) block.col(offset) = points.col(queries[first + offset]);
    for (int start = 0; start < sizeOf(names); start += kCandidateBlock) {
      const int height = std::min(kCandidateBlock, sizeOf(names) - start);
      scores.leftCols(width).setZero();
      addProduct(candidates.middleRows(start, height), block.leftCols(width), scores.topLeftCorner(height, width));
      for (int offset = 0; offset < width; ++offset) {
        ranking.offer(queries[first + offset], &scores(0, offset), &names[start], height);
      }
    }
  }
}

void compareWithAll(const DenseMatrix& candidates, const DenseMatrix& points, Ranking& ranking, Job& job) {
  const Indices names = sequence(static_cast<int>(candidates.rows()));
  const Indices queries = sequence(static_cast<int>(points.cols()));
  job.forRanges(sizeOf(queries), 2 * kQueryBlock, [&](int begin, int end) {
    compare(candidates, names, points, std::span(queries).subspan(begin, end - begin), ranking);
  });
}

Eigen::MatrixXi nearestCentres(const DenseMatrix& centres, const DenseMatrix& points, int count, Job& job) {
  Ranking ranking(count, points.cols());
  compareWithAll(centres.transpose(), points, ranking, job);
  return ranking.candidates;
}

/// A few rounds of k-means on the sphere. `points` and the result have a column for each point.
DenseMatrix clusterCentres(const DenseMatrix& points, int count, uint32_t seed, Job& job) {
  Indices starts = sequence(static_cast<int>(points.cols()));
  Random(seed, Stream::kNeighbourClusters).shuffle(starts);
  starts.resize(count);
  DenseMatrix centres = points(Eigen::placeholders::all, starts);
  for (int round = 0; round < 4; ++round) {
    const Eigen::MatrixXi nearest = nearestCentres(centres, points, 1, job);
    for (Eigen::Index cell = 0; cell < points.cols(); ++cell) centres.col(nearest(0, cell)) += points.col(cell);
    for (auto centre : centres.colwise()) centre.normalize();
  }
  return centres;
}

void compareWithinNearClusters(const DenseMatrix& points, Ranking& ranking, uint32_t seed, Job& job) {
  const int clusters = std::min(static_cast<int>(points.cols()) / kCellsPerCluster, kMostClusters);
  const Eigen::MatrixXi probes =
      nearestCentres(clusterCentres(points, clusters, seed, job), points, kProbedClusters, job);
  const Indices homes(probes.row(0).begin(), probes.row(0).end());
  const std::vector<Indices> members = membersOf(homes);
  std::vector<DenseMatrix> memberPoints;
  memberPoints.reserve(members.size());
  for (const Indices& cells : members) memberPoints.emplace_back(points(Eigen::placeholders::all, cells).transpose());

  const Indices queries = sortOrder(homes);  // cells of one cluster probe much the same clusters
  job.forRanges(sizeOf(queries), 16 * kQueryBlock, [&](int begin, int end) {
    job.report(static_cast<double>(begin) / sizeOf(queries));
    std::vector<Indices> visitors(members.size());
    for (int index = begin; index < end; ++index) {
      for (const int cluster : probes.col(queries[index])) {
        if (cluster < sizeOf(members)) visitors[cluster].push_back(queries[index]);
      }
    }
    for (size_t cluster = 0; cluster < members.size(); ++cluster) {
      if (!visitors[cluster].empty())
        compare(memberPoints[cluster], members[cluster], points, visitors[cluster], ranking);
    }
  });
}

void toUnitRows(DenseMatrix& points) {
  Eigen::ArrayXf squares = Eigen::ArrayXf::Constant(points.rows(), 1e-20F);
  for (const auto dimension : points.colwise()) squares += dimension.array().square();
  points.array().colwise() *= squares.rsqrt().eval();
}

}  // namespace

Indices clusterByAngle(DenseMatrix points, int count, uint32_t seed, Job& job) {
  toUnitRows(points);
  points.transposeInPlace();
  return toVector(nearestCentres(clusterCentres(points, count, seed, job), points, 1, job));
}

Neighbours nearestByAngle(DenseMatrix points, int count, uint32_t seed, Job& job) {
  const int cells = static_cast<int>(points.rows());
  toUnitRows(points);
  const DenseMatrix columns = points.transpose();

  Ranking ranking(count, cells);
  ranking.candidates.row(0) = Eigen::RowVectorXi::LinSpaced(cells, 0, cells - 1);
  ranking.scores.row(0).setConstant(std::numeric_limits<float>::max());
  if (cells <= kMostCellsForExactSearch) {
    compareWithAll(points, columns, ranking, job);
  } else {
    points.resize(0, 0);
    compareWithinNearClusters(columns, ranking, seed, job);
  }
  for (auto found : ranking.candidates.colwise()) found = (found.array() == kNone).select(int{found[0]}, found);
  return ranking.candidates;
}

}  // namespace celldial::embed
