#include "genes/linkage.hpp"

#include <limits>

namespace celldial::genes {
namespace {

constexpr float kApart = std::numeric_limits<float>::infinity();

struct Merge {
  int kept;
  int absorbed;
  float height;
};

/// Squares order pairs as distances do, and complete linkage needs only their order.
DenseMatrix squaredDistances(const DenseMatrix& points, Job& job) {
  DenseMatrix distances = DenseMatrix::Zero(points.rows(), points.rows());
  job.forRanges(static_cast<int>(points.rows()), 32, [&](int begin, int end) {
    for (int point = begin; point < end; ++point) {
      for (const auto dimension : points.colwise())
        distances.col(point).array() += (dimension.array() - dimension[point]).square();
      distances(point, point) = kApart;
    }
  });
  return distances;
}

/// Follows nearest neighbours until two are each other's, which are then safe to merge.
std::vector<Merge> mergesOf(DenseMatrix distances, Job& job) {
  std::vector<Merge> merges;
  Indices chain;
  while (sizeOf(merges) + 1 < distances.rows()) {
    job.checkpoint();
    if (chain.empty()) chain.push_back(0);
    const int last = chain.back();
    int nearest = 0;
    const float height = distances.col(last).minCoeff(&nearest);
    if (chain.size() < 2 || distances(chain[chain.size() - 2], last) > height) {
      chain.push_back(nearest);
      continue;
    }
    const int previous = chain[chain.size() - 2];
    const Merge merge{.kept = std::min(last, previous), .absorbed = std::max(last, previous), .height = height};
    chain.resize(chain.size() - 2);
    distances.col(merge.kept) = distances.col(last).cwiseMax(distances.col(previous));
    distances.row(merge.kept) = distances.col(merge.kept).transpose().eval();
    distances.row(merge.absorbed).setConstant(kApart);
    merges.push_back(merge);
  }
  return merges;
}

}  // namespace

Indices clusterByCompleteLinkage(const DenseMatrix& points, int count, Job& job) {
  const int rows = static_cast<int>(points.rows());
  std::vector<Merge> merges = mergesOf(squaredDistances(points, job), job);
  std::ranges::stable_sort(merges, {}, &Merge::height);
  Indices parents = sequence(rows);
  for (int step = 0; step < rows - count; ++step) parents[merges[step].absorbed] = merges[step].kept;

  Indices clusters(rows);
  int found = 0;
  for (int row = 0; row < rows; ++row) clusters[row] = parents[row] == row ? found++ : clusters[parents[row]];
  return clusters;
}

}  // namespace celldial::genes
