#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::gp {

struct Roughness {
  double observed = 0;
  double shuffled = 0;  // the mean over the permutations
  double p = 1;
};

/// Asks whether genes that the fit never saw (cells × genes) change more smoothly along `pseudotime` than along
/// orders shuffled within each label. Roughness is the root mean square step, over the gene's SD, averaged over genes.
Roughness testRoughness(const DenseMatrix& heldOut, const std::vector<float>& pseudotime, const Indices& labels,
                        uint32_t seed, Job& job);

}  // namespace celldial::gp
