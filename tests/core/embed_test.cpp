#include <cmath>
#include <set>

#include "base/error.hpp"
#include "embed/fuzzy_graph.hpp"
#include "embed/k_means.hpp"
#include "embed/umap.hpp"
#include "preprocess/cell_map.hpp"
#include "support.hpp"

namespace celldial::testing {
namespace {

using namespace embed;
using namespace preprocess;

constexpr EmbeddingOptions kUmapOptions{
    .embedding = Embedding::kUmap, .components = 30, .umapNeighbours = 15, .minDistance = 0.1, .seed = 1};

Indices byDistanceFrom(const DenseMatrix& points, int cell) {
  return sortOrder((points.rowwise() - points.row(cell)).rowwise().squaredNorm().eval());
}

/// The share of each cell's nearest in `points`, found by sorting all distances, that `found` gives for it.
template <typename Found>
double shareOfNearest(const DenseMatrix& points, int stride, Found found) {
  double hits = 0;
  double wanted = 0;
  for (int cell = 0; cell < points.rows(); cell += stride) {
    const Indices order = byDistanceFrom(points, cell);
    const Indices offered = found(cell);
    for (int rank = 1; rank < sizeOf(offered); ++rank, ++wanted)
      hits += static_cast<double>(std::ranges::count(offered, order[rank]));
  }
  return hits / wanted;
}

/// Cell c is in group c mod `groups`. Groups lie far apart, in order along the first dimension.
DenseMatrix separateGroups(int cells, int groups) {
  Random random = randomStream(0);
  DenseMatrix points = normalMatrix(cells, 5, random);
  for (int cell = 0; cell < cells; ++cell) points(cell, 0) += static_cast<float>(30 * (cell % groups));
  return points.rowwise() - points.colwise().mean();
}

CellMap mapOf(const DenseMatrix& values, const EmbeddingOptions& options, Job& job) {
  const matrix::SparseMatrix sparse = sparseOf(values);
  return embedCells(expressionOf(sparse), sequence(sparse.geneCount()), options, job);
}

}  // namespace

TEST_CASE("neighbours by distance are exact for few cells, and nearly so for many") {
  Job job(2);
  Random random = randomStream(0);
  for (const auto& [cells, least] : {std::pair{300, 1.0}, std::pair{kMostCellsForExactSearch + 1, 0.98}}) {
    const DenseMatrix points = normalMatrix(cells, 6, random);
    const Neighbours found = nearestByDistance(points, 10, 1, job);
    CHECK(shareOfNearest(points, cells / 40, [&](int cell) { return toVector(found.col(cell)); }) >= least);
  }
}

TEST_CASE("among thousands of identical cells, each finds others that are identical") {
  Job job(2);
  DenseMatrix points(kMostCellsForExactSearch + 1, 1);
  for (int cell = 0; cell < points.rows(); ++cell) points(cell, 0) = cell % 3 == 0 ? 1 : 0;
  const Neighbours found = nearestByDistance(points, 5, 1, job);
  int sound = 0;
  for (int cell = 0; cell < points.rows(); ++cell) {
    const Indices near = toVector(found.col(cell));
    sound += static_cast<int>(std::set(near.begin(), near.end()).size() == 5 &&
                              (points(near, 0).array() == points(cell, 0)).all());
  }
  CHECK(sound == points.rows());
}

TEST_CASE("the fuzzy graph joins memberships as chances") {
  // With two neighbours the nearer has membership 1, and the sum is log2(3).
  Job job;
  const DenseMatrix points = Eigen::Vector4f(0, 1, 3, 7);
  DenseMatrix weights = DenseMatrix::Zero(4, 4);
  const FuzzyGraph graph = fuzzyGraph(points, nearestByDistance(points, 3, 1, job), job);
  for (int cell = 0; cell < 4; ++cell) {
    for (const Edge& edge : graph[cell]) weights(cell, edge.cell) += edge.weight;
  }
  const double far = std::log2(3.0) - 1;
  const double both = 1 - (1 - far) * (1 - far);
  CHECK(largestDifference(weights, Eigen::Matrix4d{{0, 1, both, 0}, {1, 0, 1, far}, {both, 1, 0, 1}, {0, far, 1, 0}}) <
        1e-4);
}

TEST_CASE("the likeness curve matches uwot's") {
  // From uwot:::find_ab_params(1, minDistance).
  for (const auto& [minDistance, a, b] : {std::array{0.01, 1.8956059, 0.8006378}, std::array{0.1, 1.5769435, 0.8950609},
                                          std::array{1.0, 0.1149761, 1.9292348}}) {
    CHECK(std::abs(fitLikeness(minDistance).a - a) < 1e-4);
    CHECK(std::abs(fitLikeness(minDistance).b - b) < 1e-4);
  }
}

TEST_CASE("UMAP unrolls a coil that the first two components fold onto itself") {
  Job job;
  DenseMatrix coil(400, 3);
  for (int cell = 0; cell < 400; ++cell) {
    const float angle = static_cast<float>(cell - 200) / 20;
    coil.row(cell) << 3 * std::cos(angle), 3 * std::sin(angle), angle / 3;
  }
  const auto kept = [&](const DenseMatrix& picture) {
    return shareOfNearest(coil, 7, [&](int cell) { return pick(byDistanceFrom(picture, cell), sequence(11)); });
  };
  CHECK(kept(coil.leftCols(2)) < 0.4);
  CHECK(kept(umap(coil, {.neighbours = 11, .minDistance = 0.1, .seed = 1}, job)) > 0.8);
}

TEST_CASE("UMAP keeps unconnected groups apart, and draws the same on any number of threads") {
  Job one;
  Job three(3);
  const DenseMatrix points = separateGroups(300, 3);
  const UmapOptions options{.neighbours = 8, .minDistance = 0.1, .seed = 1};
  const DenseMatrix picture = umap(points, options, one);
  for (int cell = 0; cell < 300; cell += 7) {
    const Indices nearest = pick(byDistanceFrom(picture, cell), sequence(30));
    CHECK(std::ranges::all_of(nearest, [&](int other) { return other % 3 == cell % 3; }));
  }
  CHECK(picture == umap(points, options, three));
}

TEST_CASE("two genes with correlation r have components that explain (1 ± r) / 2") {
  Job job;
  Random random = randomStream(0);
  DenseMatrix values = normalMatrix(200, 2, random);
  values.col(1) += 2 * values.col(0);
  const DenseMatrix unit = (values.rowwise() - values.colwise().mean()).colwise().normalized();
  const double r = unit.col(0).dot(unit.col(1));
  EmbeddingOptions options = kUmapOptions;
  options.embedding = Embedding::kPca;
  const CellMap map = mapOf(values, options, job);
  CHECK(largestDifference(asArray(map.explained), Eigen::Array2d(1 + r, 1 - r) / 2) < 1e-5);
  CHECK(largestDifference(asArray(map.x).abs(), unit.rowwise().sum().cwiseAbs() * std::sqrt(199 / 2.0F)) < 1e-4);
}

TEST_CASE("few cells, few genes and identical cells all get finite places and clusters") {
  Job job;
  Random random = randomStream(0);
  for (const DenseMatrix& values :
       {normalMatrix(1, 4, random), normalMatrix(3, 1, random), normalMatrix(3, 200, random),
        normalMatrix(40, 2, random), DenseMatrix(normalMatrix(2, 3, random).replicate(20, 1)),
        DenseMatrix(DenseMatrix::Ones(20, 200))}) {
    const CellMap map = mapOf(values, kUmapOptions, job);
    CHECK(sizeOf(map.x) == values.rows());
    CHECK((asArray(map.x).allFinite() && asArray(map.y).allFinite()));
    CHECK(asArray(map.explained).sum() <= 1.0001);

    const matrix::SparseMatrix sparse = sparseOf(values);
    const std::set<float> distinct(values.col(0).begin(), values.col(0).end());
    const std::vector<Indices> members = membersOf(clusterCells(expressionOf(sparse), sequence(sparse.geneCount()),
                                                                {.clusters = 5, .components = 30, .seed = 1}, job));
    CHECK(sizeOf(members) == std::min(5, sizeOf(distinct)));
    CHECK(std::ranges::none_of(members, &Indices::empty));
  }
}

TEST_CASE("k-means finds separate groups, and numbers them along the first dimension") {
  Job job(2);
  const Indices clusters = kMeans(separateGroups(700, 7), 7, 1, job);
  CHECK(indicesWhere(700, [&](int cell) { return clusters[cell] != cell % 7; }).empty());
}

TEST_CASE("an embedding can be cancelled") {
  Job job(2, [](double) { return false; });
  CHECK_THROWS_AS(mapOf(separateGroups(300, 3), kUmapOptions, job), Error);
}

}  // namespace celldial::testing
