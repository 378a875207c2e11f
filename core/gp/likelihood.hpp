#pragma once

#include <memory>

#include "gp/model.hpp"

namespace celldial::gp {

/// A value for each parameter of the model, or the gradient in each.
struct Parameters {
  Eigen::ArrayXd times;       // cells
  Eigen::ArrayXd sizes;       // cells
  Eigen::ArrayXd logSignals;  // genes
  Eigen::ArrayXd logNoises;   // genes
};

/// The log likelihood of the data with the curves integrated out. An instance holds scratch memory for one thread.
class Likelihood {
 public:
  virtual ~Likelihood() = default;
  virtual double evaluate(const Parameters& at, Parameters& gradient) = 0;
};

/// Exact, and linear in cells: Matérn-3/2 is a two-state Markov process. `centred` is cells × genes.
std::unique_ptr<Likelihood> stateSpaceLikelihood(const DenseMatrix& centred, const Kernel& kernel);

/// A periodic kernel is not Markov, so this goes through its Fourier series, to within 1e-4 of its variance.
std::unique_ptr<Likelihood> periodicLikelihood(const DenseMatrix& centred, const Kernel& kernel);

}  // namespace celldial::gp
