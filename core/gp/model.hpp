#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "base/job.hpp"
#include "base/types.hpp"

/// DeLorean's model (Reid and Wernisch 2016): x_g ~ N(φ_g + S, ψ_g K(τ) + ω_g I), with τ_c ~ N(k_c, σ_τ²).
namespace celldial::gp {

/// Matérn-3/2.
struct Kernel {
  double lengthScale;
  double period;  // 0 for none

  [[nodiscard]] double rate() const { return std::numbers::sqrt3 / lengthScale; }

  double operator()(double gap) const {
    const double z = rate() * std::abs(period > 0 ? period / 2 * std::sin(std::numbers::pi * gap / period) : gap);
    return (1 + z) * std::exp(-z);
  }
};

struct Normal {
  double mean = 0;
  double deviation = 1;
};

struct Hyperparameters {
  Normal cellSize;   // of S
  Normal logSignal;  // of ln ψ
  Normal logNoise;   // of ln ω
};

struct ModelOptions {
  Kernel kernel;
  std::vector<double> captureTimes;  // k of each label, rising
  double timeDeviation;              // σ_τ
  bool cellSizes;
};

struct Model {
  ModelOptions options;
  Hyperparameters priors;
  std::vector<double> geneMeans;  // φ
  Eigen::ArrayXd signals;         // first estimates of ψ and ω
  Eigen::ArrayXd noises;
  DenseMatrix centred;  // cells × genes, less φ
  Indices labels;       // `kNone` for cells that are only placed
};

/// The mean of K over all pairs of capture times: the share of ψ that shows as no difference between labels.
double meanKernel(const ModelOptions& options);

/// `labels` with all but `most` random cells of each label blanked.
Indices drawFromLabels(const Indices& labels, int most, uint32_t seed);

/// Estimates the priors from the labelled cells of `expression` (cells × genes) by empirical Bayes.
/// Only the cells that also have a label in `fitted` will shape the curves.
Model makeModel(DenseMatrix expression, const Indices& labels, const Indices& fitted, const ModelOptions& options,
                Job& job);

}  // namespace celldial::gp
