#include <Eigen/Cholesky>

#include "genes/anova.hpp"
#include "gp/likelihood.hpp"
#include "inference/diagnostics.hpp"
#include "inference/tempered_chain.hpp"
#include "support.hpp"

namespace celldial::testing {
namespace {

using namespace gp;
using Eigen::ArrayXd;

double denseLogLikelihood(const DenseMatrix& centred, const Kernel& kernel, const Parameters& at) {
  const Eigen::Index cells = centred.rows();
  const auto matern = [&](Eigen::Index a, Eigen::Index b) {
    double gap = at.times[a] - at.times[b];
    if (kernel.period > 0) gap = kernel.period / 2 * std::sin(std::numbers::pi * gap / kernel.period);
    const double z = std::numbers::sqrt3 * std::abs(gap) / kernel.lengthScale;
    return (1 + z) * std::exp(-z);
  };
  double total = 0;
  for (int gene = 0; gene < centred.cols(); ++gene) {
    Eigen::MatrixXd covariance = std::exp(at.logSignals[gene]) * Eigen::MatrixXd::NullaryExpr(cells, cells, matern);
    covariance.diagonal().array() += std::exp(at.logNoises[gene]);
    const Eigen::LLT<Eigen::MatrixXd> cholesky(covariance);
    const Eigen::VectorXd values = centred.col(gene).cast<double>() - at.sizes.matrix();
    total -= values.dot(cholesky.solve(values)) / 2 + cholesky.matrixLLT().diagonal().array().log().sum();
  }
  return total - static_cast<double>(centred.size()) * std::log(2 * std::numbers::pi) / 2;
}

Parameters randomParameters(const DenseMatrix& centred, Random& random) {
  const auto normals = [&](Eigen::Index count) -> ArrayXd { return normalMatrix(count, 1, random).cast<double>(); };
  Parameters at{.times = normals(centred.rows()),
                .sizes = normals(centred.rows()) / 3,
                .logSignals = normals(centred.cols()),
                .logNoises = normals(centred.cols())};
  at.times.head(3).setConstant(at.times[3]);  // tied times
  return at;
}

double worstGradientError(Likelihood& likelihood, Parameters at) {
  Parameters gradient;
  Parameters unused;
  likelihood.evaluate(at, gradient);
  double worst = 0;
  for (const auto group : {&Parameters::times, &Parameters::sizes, &Parameters::logSignals, &Parameters::logNoises}) {
    for (int index = 0; index < (at.*group).size(); ++index) {
      const auto nudged = [&](double by) {
        Parameters near = at;
        (near.*group)[index] += by;
        return likelihood.evaluate(near, unused);
      };
      worst = std::max(worst, std::abs((nudged(1e-6) - nudged(-1e-6)) / 2e-6 - (gradient.*group)[index]));
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("the state-space likelihood equals dense Cholesky, and its gradient finite differences") {
  for (int trial = 0; trial < 10; ++trial) {
    Random random = randomStream(trial);
    const DenseMatrix centred = normalMatrix(4 + random.below(50), 1 + random.below(5), random);
    const Kernel kernel{.lengthScale = 0.3 + 3 * random.uniform(), .period = 0};
    const Parameters at = randomParameters(centred, random);
    const auto likelihood = stateSpaceLikelihood(centred, kernel);
    Parameters gradient;
    CHECK(likelihood->evaluate(at, gradient) ==
          doctest::Approx(denseLogLikelihood(centred, kernel, at)).epsilon(1e-11));
    CHECK(worstGradientError(*likelihood, at) < 1e-5);
  }
}

TEST_CASE("the periodic likelihood is close to dense Cholesky, and its gradient equals finite differences") {
  Random random = randomStream(0);
  const DenseMatrix centred = normalMatrix(15, 3, random);
  const Kernel kernel{.lengthScale = 1.5, .period = 3};
  const Parameters at = randomParameters(centred, random);
  const auto likelihood = periodicLikelihood(centred, kernel);
  Parameters gradient;
  CHECK(likelihood->evaluate(at, gradient) == doctest::Approx(denseLogLikelihood(centred, kernel, at)).epsilon(2e-3));
  CHECK(worstGradientError(*likelihood, at) < 1e-5);
}

TEST_CASE("empirical Bayes and ANOVA match a case worked by hand") {
  // Label means are 2 and 6, then 3 and 23; variances within labels are 2 and 8, then 18 and 18.
  const DenseMatrix values{{1, 0}, {3, 6}, {4, 20}, {8, 26}};
  const Indices labels{0, 0, 1, 1};
  const ModelOptions options{.kernel = {.lengthScale = std::numbers::sqrt3, .period = 0},
                             .captureTimes = {1, 2},
                             .timeDeviation = 0.5,
                             .cellSizes = false};
  Job job;
  const Model model = makeModel(values, labels, labels, options, job);
  const double unshared = (1 - 2 / std::numbers::e) / 2;
  CHECK(model.priors.logSignal.mean == doctest::Approx(std::log(40 / unshared)));
  CHECK(model.priors.logSignal.deviation == doctest::Approx(std::log(25) / std::sqrt(2)));
  CHECK(model.priors.logNoise.mean == doctest::Approx(std::log(90) / 2));
  CHECK(model.priors.cellSize.deviation == doctest::Approx(std::sqrt(20.5 / 3)));

  const matrix::SparseMatrix sparse = sparseOf(values);
  CHECK(largestDifference(asArray(genes::anovaF(expressionOf(sparse), {0, 1}, labels, job)),
                          Eigen::Array2d(16.0 / 5, 400.0 / 18)) < 1e-9);
}

TEST_CASE("R-hat and bulk ESS agree with R's posterior package") {
  auto r = fixture("chains.txt");
  const inference::Diagnostics diagnostics(201, 4);
  for (Eigen::Index set = 0; set < 3; ++set) {
    const inference::Convergence convergence = diagnostics.of(r["draws"].middleCols(4 * set, 4));
    CHECK(convergence.rHat == doctest::Approx(r["rhat"](set)).epsilon(1e-4));
    CHECK(convergence.effectiveSize == doctest::Approx(r["ess"](set)).epsilon(1e-3));
  }
}

TEST_CASE("a tempered chain gives two distant modes their right weights") {
  // The prior N(1, 4²) on a likelihood with narrow peaks at ±3.
  const auto density = [](inference::Point& point) {
    const double x = point.position[0];
    const double offset = x - std::copysign(3, x);
    point.prior = -(x - 1) * (x - 1) / 32;
    point.priorGradient = ArrayXd::Constant(1, -(x - 1) / 16);
    point.likelihood = -8 * offset * offset;
    point.likelihoodGradient = ArrayXd::Constant(1, -16 * offset);
  };
  inference::TemperedChain chain(density, ArrayXd::Constant(1, -3),
                                 {.temperatures = 6, .leastPower = 0.005, .warmUp = 400}, randomStream(0));
  double right = 0;
  double squares = 0;
  while (chain.sweeps() < 4400) {
    chain.sweep();
    if (chain.sweeps() <= 400) continue;
    right += static_cast<double>(chain.coldPoint().position[0] > 0) / 4000;
    squares += std::pow(std::abs(chain.coldPoint().position[0]) - 3, 2) / 4000;
  }
  CHECK(std::abs(right - 1 / (1 + std::exp(-12 / 32.125))) < 0.05);
  CHECK(std::abs(squares * 16 - 1) < 0.12);
}

}  // namespace celldial::testing
