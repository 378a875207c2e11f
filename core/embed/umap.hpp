#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::embed {

struct UmapOptions {
  int neighbours;      // includes the cell itself
  double minDistance;  // below which two cells of the picture count as wholly alike
  uint32_t seed;
};

/// Two cells at distance d in the picture are alike by 1 / (1 + a d^2b).
struct Likeness {
  double a;
  double b;
};

/// The least-squares match to a curve that is 1 up to `minDistance` and then falls exponentially.
Likeness fitLikeness(double minDistance);

/// A picture, cells × 2, of `components` (cells × principal components). It starts from the first two of them, which
/// keeps the broad layout and places groups that share no neighbours.
DenseMatrix umap(const DenseMatrix& components, const UmapOptions& options, Job& job);

}  // namespace celldial::embed
