#include "embed/fuzzy_graph.hpp"

#include <cmath>

#include "base/simd.hpp"

namespace celldial::embed {
namespace {

constexpr int kCellGrain = 512;

/// exp(−(distance − ρ) / σ), where ρ is the least positive distance and σ makes the sum log2 of the neighbourhood.
Eigen::ArrayXf memberships(const Eigen::ArrayXf& distances) {
  const float nearest = (distances > 0).select(distances, distances.maxCoeff()).minCoeff();
  const Eigen::ArrayXf excess = (distances - nearest).max(0) / std::max(distances.mean(), 1e-20F);
  const float target = std::log2(static_cast<float>(distances.size() + 1));
  // Ties can put the target out of reach, so σ is held between a thousandth and a thousand mean distances.
  float low = 1e-3F;
  float high = 1e3F;
  Eigen::ArrayXf weights;
  for (int halving = 0; halving < 20; ++halving) {
    const float bandwidth = std::sqrt(low * high);
    weights = excess / -bandwidth;
    simd::transform(weights.data(), sizeOf(weights), simd::exp);
    (weights.sum() > target ? high : low) = bandwidth;
  }
  return weights;
}

}  // namespace

FuzzyGraph fuzzyGraph(const DenseMatrix& points, const Neighbours& neighbours, Job& job) {
  constexpr float kNegligible = 1e-6F;
  const int cells = static_cast<int>(points.rows());
  const int others = static_cast<int>(neighbours.rows()) - 1;
  FuzzyGraph graph(cells);
  if (others == 0) return graph;

  const DenseMatrix columns = points.transpose();
  const auto near = neighbours.bottomRows(others);
  DenseMatrix directed(others, cells);
  job.forRanges(cells, kCellGrain, [&](int begin, int end) {
    Eigen::ArrayXf distances(others);
    for (int cell = begin; cell < end; ++cell) {
      for (int rank = 0; rank < others; ++rank)
        distances[rank] = (columns.col(near(rank, cell)) - columns.col(cell)).norm();
      directed.col(cell) = memberships(distances);
    }
  });

  for (int cell = 0; cell < cells; ++cell) {
    if (cell % kCellGrain == 0) job.checkpoint();
    for (int rank = 0; rank < others; ++rank) {
      const int other = near(rank, cell);
      const int* theirs = &neighbours(1, other);
      const auto returned = std::find(theirs, theirs + others, cell) - theirs;
      const bool mutual = returned < others;
      const float forth = directed(rank, cell);
      const float back = mutual ? directed(returned, other) : 0;
      const float either = forth + back - forth * back;
      if (other == cell || either < kNegligible) continue;
      graph[cell].push_back({.cell = other, .weight = either});
      if (!mutual) graph[other].push_back({.cell = cell, .weight = either});
    }
  }
  return graph;
}

}  // namespace celldial::embed
