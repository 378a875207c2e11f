#pragma once

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::genes {

/// Cuts the complete-linkage tree of the rows of `points` into `count` clusters, numbered as they first appear.
/// Distances are Euclidean. Time and memory are quadratic in rows.
Indices clusterByCompleteLinkage(const DenseMatrix& points, int count, Job& job);

}  // namespace celldial::genes
