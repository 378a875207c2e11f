#pragma once

#include <Eigen/Core>
#include <functional>
#include <vector>

#include "base/random.hpp"

namespace celldial::inference {

/// A position with its log prior and log likelihood, kept apart because only the likelihood is tempered.
struct Point {
  Eigen::ArrayXd position;
  double prior = 0;
  double likelihood = 0;
  Eigen::ArrayXd priorGradient;
  Eigen::ArrayXd likelihoodGradient;
};

/// Fills in a point from its position.
using Density = std::function<void(Point&)>;

struct ChainOptions {
  int temperatures;
  double leastPower;  // of the likelihood, at the hottest
  int warmUp;         // sweeps spent on tuning
};

/// Hamiltonian Monte Carlo at a ladder of temperatures. Neighbours offer to swap, even and odd pairs in turn, which
/// carries states down the ladder in a straight run (Syed et al. 2022) and lets the cold chain change modes.
class TemperedChain {
 public:
  TemperedChain(Density density, const Eigen::ArrayXd& start, const ChainOptions& options, const Random& random);

  /// One move at each temperature, then the swaps.
  void sweep();

  [[nodiscard]] int sweeps() const { return sweeps_; }
  [[nodiscard]] const Point& coldPoint() const { return rungs_.front().point; }

 private:
  struct Rung {
    Point point;
    double power;
    Eigen::ArrayXd scales;
    double logStep;
    Eigen::ArrayXd gradientSquares;  // summed since the last retuning, as are the refusals
    double swapRefusals = 0;
  };

  double move(Rung& rung);
  void offerSwaps();
  void retune(int sweeps);

  Density density_;
  ChainOptions options_;
  Random random_;
  std::vector<Rung> rungs_;
  Point proposal_;
  int sweeps_ = 0;
  int retunedAt_ = 0;
};

}  // namespace celldial::inference
