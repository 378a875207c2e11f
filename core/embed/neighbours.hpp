#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::embed {

/// A column for each cell: the cell itself, then its neighbours, nearest first.
using Neighbours = Eigen::MatrixXi;

/// Up to this many cells the search is exact. Beyond, it looks only in the clusters nearest to each cell.
constexpr int kMostCellsForExactSearch = 8192;

/// Each point's cluster, of at most `count`, by k-means on the angles between points.
Indices clusterByAngle(const DenseMatrix& points, int count, uint32_t seed, Job& job);

/// The `count` nearest of `points` (cells × dimensions) to each, by the angle between them.
Neighbours nearestByAngle(DenseMatrix points, int count, uint32_t seed, Job& job);

/// The same by exact search at any size, which is quadratic: the standard against which recall is measured.
Neighbours exactNearestByAngle(const DenseMatrix& points, int count, Job& job);

/// The `count` nearest of `points` to each, by Euclidean distance.
Neighbours nearestByDistance(const DenseMatrix& points, int count, uint32_t seed, Job& job);

}  // namespace celldial::embed
