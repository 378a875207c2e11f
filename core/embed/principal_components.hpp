#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::embed {

struct PrincipalComponents {
  DenseMatrix scores;    // cells × components, largest variance first
  DenseMatrix loadings;  // genes × components
};

/// The leading components of `centred` (cells × genes): exact for few genes, and otherwise by randomised subspace
/// iteration, which finds the components that stand clear of the noise and not the order within the noise.
PrincipalComponents principalComponents(const DenseMatrix& centred, int count, uint32_t seed, Job& job);

/// The rising cells from which to learn loadings: all of them, unless a random part is plenty.
Indices cellsForComponents(int cells, uint32_t seed);

/// The components of those cells of `centred`; only they have scores.
PrincipalComponents componentsOfDrawnCells(const DenseMatrix& centred, int count, uint32_t seed, Job& job);

}  // namespace celldial::embed
