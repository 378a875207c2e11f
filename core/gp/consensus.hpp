#pragma once

#include "gp/posterior.hpp"

namespace celldial::gp {

/// Genes' curves at `times`, in expression units, each table gene by gene. With the options, this is a saved model.
struct Profiles {
  std::vector<double> times;
  std::vector<float> means;
  std::vector<float> variances;
  std::vector<double> signals;
  std::vector<double> noises;
};

/// The profiles of any genes (cells × genes) along a posterior's `weights`. Cells labelled `kNone` take no part.
Profiles profilesAlong(const ModelOptions& options, const std::vector<uint8_t>& weights, const Indices& labels,
                       DenseMatrix expression, Job& job);

/// Places cells (cells × genes) that have no capture time. `sizePrior` counts only if the options have cell sizes.
Posterior placeOnProfiles(const ModelOptions& options, const Profiles& profiles, const Normal& sizePrior,
                          const DenseMatrix& expression, Job& job);

/// Fills in the model's unlabelled cells, from the curves along the labelled ones.
void placeUnlabelled(const Model& model, const Grid& grid, Posterior& posterior, Job& job);

}  // namespace celldial::gp
