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
constexpr int kMostCellsInRounds = 32768;
constexpr int kFewestCellsPerCentre = 32;
constexpr int kProbedClusters = 32;
constexpr int kMostCellsInPiece = 16 * kCellsPerCluster;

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

/// Points, a column each, in a form whose dot products rank them by nearness.
///
/// For angles they have unit length. For distances they end in a 1, which a candidate c replaces by −‖c‖²/2.
class Space {
 public:
  static Space ofAngles(const DenseMatrix& points, Job& job) {
    DenseMatrix columns(points.cols(), points.rows());
    job.forRanges(static_cast<int>(points.rows()), 4 * kQueryBlock, [&](int begin, int end) {
      const auto some = points.middleRows(begin, end - begin);
      Eigen::ArrayXf squares = Eigen::ArrayXf::Constant(end - begin, 1e-20F);
      for (const auto dimension : some.colwise()) squares += dimension.array().square();
      columns.middleCols(begin, end - begin) = (some.array().colwise() * squares.rsqrt().eval()).transpose();
    });
    return {std::move(columns), true};
  }

  static Space ofDistances(const DenseMatrix& points) {
    DenseMatrix columns = DenseMatrix::Ones(points.cols() + 1, points.rows());
    columns.topRows(points.cols()) = points.transpose();
    return {std::move(columns), false};
  }

  [[nodiscard]] const DenseMatrix& points() const { return points_; }
  [[nodiscard]] int size() const { return static_cast<int>(points_.cols()); }

  /// A row for each of `columns`.
  [[nodiscard]] DenseMatrix asCandidates(const DenseMatrix& columns) const {
    DenseMatrix rows = columns.transpose();
    if (!angular_) rows.rightCols(1) = -0.5F * columns.topRows(columns.rows() - 1).colwise().squaredNorm().transpose();
    return rows;
  }

  /// Turns sums of points into the centres of those points.
  void toCentres(DenseMatrix& sums) const {
    for (auto sum : sums.colwise()) {
      if (angular_) {
        sum.normalize();
      } else {
        sum /= float{sum[sum.size() - 1]};
      }
    }
  }

 private:
  Space(DenseMatrix points, bool angular) : points_(std::move(points)), angular_(angular) {}

  DenseMatrix points_;
  bool angular_;
};

void compareWithAll(const DenseMatrix& candidates, const DenseMatrix& points, Ranking& ranking, Job& job) {
  const Indices names = sequence(static_cast<int>(candidates.rows()));
  const Indices queries = sequence(static_cast<int>(points.cols()));
  job.forRanges(sizeOf(queries), 2 * kQueryBlock, [&](int begin, int end) {
    compare(candidates, names, points, std::span(queries).subspan(begin, end - begin), ranking);
  });
}

Eigen::MatrixXi nearestCentres(const Space& space, const DenseMatrix& centres, const DenseMatrix& points, int count,
                               Job& job) {
  Ranking ranking(count, points.cols());
  compareWithAll(space.asCandidates(centres), points, ranking, job);
  return ranking.candidates;
}

/// A few rounds of k-means, with a column for each centre.
DenseMatrix clusterCentres(const Space& space, int count, uint32_t seed, Job& job) {
  Indices starts = sequence(space.size());
  Random(seed, Stream::kNeighbourClusters).shuffle(starts);
  const DenseMatrix& all = space.points();
  DenseMatrix centres = all(Eigen::placeholders::all, Indices(starts.begin(), starts.begin() + count));
  starts.resize(std::min(space.size(), std::max(kMostCellsInRounds, kFewestCellsPerCentre * count)));
  std::ranges::sort(starts);
  const DenseMatrix points = all(Eigen::placeholders::all, starts);
  for (int round = 0; round < 4; ++round) {
    const Eigen::MatrixXi nearest = nearestCentres(space, centres, points, 1, job);
    for (Eigen::Index cell = 0; cell < points.cols(); ++cell) centres.col(nearest(0, cell)) += points.col(cell);
    space.toCentres(centres);
  }
  return centres;
}

struct Piece {
  Indices cells;
  DenseMatrix candidates;
};

/// Identical cells all fall in one cluster, and searching that whole would be quadratic. So large clusters are dealt
/// into pieces, by the cell's number, and each cell searches the piece that it is in or would be in.
std::vector<Piece> piecesOf(const Space& space, const Indices& cells) {
  std::vector<Piece> pieces(1 + cells.size() / kMostCellsInPiece);
  for (const int cell : cells) pieces[cell % pieces.size()].cells.push_back(cell);
  for (Piece& piece : pieces)
    piece.candidates = space.asCandidates(space.points()(Eigen::placeholders::all, piece.cells));
  return pieces;
}

void compareWithinNearClusters(const Space& space, Ranking& ranking, uint32_t seed, Job& job) {
  const int clusters = std::min(space.size() / kCellsPerCluster, kMostClusters);
  const Eigen::MatrixXi probes =
      nearestCentres(space, clusterCentres(space, clusters, seed, job), space.points(), kProbedClusters, job);
  const Indices homes(probes.row(0).begin(), probes.row(0).end());
  std::vector<std::vector<Piece>> pieces;
  for (const Indices& cells : membersOf(homes)) {
    job.checkpoint();
    pieces.push_back(piecesOf(space, cells));
  }

  const Indices queries = sortOrder(homes);  // cells of one cluster probe much the same clusters
  job.forRanges(sizeOf(queries), 16 * kQueryBlock, [&](int begin, int end) {
    job.report(static_cast<double>(begin) / sizeOf(queries));
    std::vector<std::vector<Indices>> visitors(pieces.size());
    for (size_t cluster = 0; cluster < pieces.size(); ++cluster) visitors[cluster].resize(pieces[cluster].size());
    for (const int query : std::span(queries).subspan(begin, end - begin)) {
      for (const int cluster : probes.col(query)) {
        if (cluster < sizeOf(pieces)) visitors[cluster][query % pieces[cluster].size()].push_back(query);
      }
    }
    for (size_t cluster = 0; cluster < pieces.size(); ++cluster) {
      for (size_t index = 0; index < pieces[cluster].size(); ++index) {
        if (visitors[cluster][index].empty()) continue;
        job.checkpoint();
        const Piece& piece = pieces[cluster][index];
        compare(piece.candidates, piece.cells, space.points(), visitors[cluster][index], ranking);
      }
    }
  });
}

Neighbours nearestIn(const Space& space, int count, uint32_t seed, Job& job, int mostCellsForExact) {
  Ranking ranking(count, space.size());
  ranking.candidates.row(0) = Eigen::RowVectorXi::LinSpaced(space.size(), 0, space.size() - 1);
  ranking.scores.row(0).setConstant(std::numeric_limits<float>::max());
  if (space.size() <= mostCellsForExact) {
    compareWithAll(space.asCandidates(space.points()), space.points(), ranking, job);
  } else {
    compareWithinNearClusters(space, ranking, seed, job);
  }
  for (auto found : ranking.candidates.colwise()) found = (found.array() == kNone).select(int{found[0]}, found);
  return ranking.candidates;
}

}  // namespace

Indices clusterByAngle(const DenseMatrix& points, int count, uint32_t seed, Job& job) {
  const Space space = Space::ofAngles(points, job);
  return toVector(nearestCentres(space, clusterCentres(space, count, seed, job), space.points(), 1, job));
}

Neighbours nearestByAngle(DenseMatrix points, int count, uint32_t seed, Job& job) {
  const Space space = Space::ofAngles(points, job);
  points.resize(0, 0);
  return nearestIn(space, count, seed, job, kMostCellsForExactSearch);
}

Neighbours exactNearestByAngle(const DenseMatrix& points, int count, Job& job) {
  return nearestIn(Space::ofAngles(points, job), count, 0, job, std::numeric_limits<int>::max());
}

Neighbours nearestByDistance(const DenseMatrix& points, int count, uint32_t seed, Job& job) {
  return nearestIn(Space::ofDistances(points), count, seed, job, kMostCellsForExactSearch);
}

}  // namespace celldial::embed
