#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::embed {

/// A cluster from 0 for each of `points` (cells × dimensions), numbered along the first dimension. None is empty, so
/// there are fewer than `count` when fewer points are distinct.
Indices kMeans(const DenseMatrix& points, int count, uint32_t seed, Job& job);

}  // namespace celldial::embed
