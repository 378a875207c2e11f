#pragma once

#include "gp/variational.hpp"
#include "inference/tempered_chain.hpp"

namespace celldial::gp {

struct SamplingOptions {
  int chains;
  int temperatures;
  int warmUp;
  uint32_t seed;
};

/// R-hat and effective sample size of each parameter of one kind.
struct GroupConvergence {
  std::vector<double> rHat;
  std::vector<double> effectiveSize;
};

struct SampledPosterior {
  Posterior posterior;           // pooled over all chains
  std::vector<float> bestTimes;  // of the most probable draw; NaN for unlabelled cells
  GroupConvergence times;        // of the labelled cells, in order, as are the sizes
  GroupConvergence sizes;
  GroupConvergence signals;
  GroupConvergence noises;
};

/// The model's exact posterior over the labelled cells: times, then ln ψ, ln ω, and sizes if it has them.
inference::Density posteriorDensity(const Model& model);

/// Evaluates that density and its gradient along a random walk, for the benchmark.
double repeatGradient(const Model& model, int repeats);

/// Tempered Hamiltonian chains, one on each thread. `model` must outlive it.
class Sampler {
 public:
  Sampler(const Model& model, const SamplingOptions& options);

  /// Goes on until every chain has done `sweeps`, warm-up included. Stopping on the way changes no draw.
  void run(int sweeps, Job& job);

  /// Where the first chain has the cells now; NaN for unlabelled ones.
  [[nodiscard]] std::vector<float> currentTimes() const;

  /// From the first `draws` of each chain.
  [[nodiscard]] SampledPosterior summarise(int draws, Job& job) const;

 private:
  struct Draw {
    Eigen::ArrayXf position;
    double logDensity;
  };

  [[nodiscard]] std::vector<float> timesOf(const Eigen::ArrayXf& position) const;

  const Model* model_;
  SamplingOptions options_;
  Indices cells_;
  std::vector<inference::TemperedChain> chains_;
  std::vector<std::vector<Draw>> draws_;
};

}  // namespace celldial::gp
