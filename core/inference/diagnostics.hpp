#pragma once

#include <Eigen/Core>
#include <vector>

namespace celldial::inference {

struct Convergence {
  double rHat;
  double effectiveSize;
};

/// Rank-normalised split R-hat and bulk effective sample size (Vehtari et al. 2021), for chains of one shape.
class Diagnostics {
 public:
  Diagnostics(int draws, int chains);

  /// `draws` is draws × chains.
  [[nodiscard]] Convergence of(const Eigen::ArrayXXd& draws) const;

 private:
  [[nodiscard]] Eigen::ArrayXXd splitNormalScores(const Eigen::ArrayXXd& draws) const;

  std::vector<double> scores_;  // the normal score of each rank and half rank
};

}  // namespace celldial::inference
