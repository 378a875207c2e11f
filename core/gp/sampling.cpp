#include "gp/sampling.hpp"

#include <limits>

#include "base/statistics.hpp"
#include "gp/consensus.hpp"
#include "gp/likelihood.hpp"
#include "inference/diagnostics.hpp"

namespace celldial::gp {
namespace {

using Eigen::ArrayXd;

/// Hot enough for cells to pass each other freely, in the small data sets that sampling suits.
constexpr double kLeastPower = 0.12;

/// Independent normal priors on all parameters, in the order of a position.
struct Priors {
  ArrayXd means;
  ArrayXd deviations;

  void append(const ArrayXd& more, double deviation) {
    means = (ArrayXd(means.size() + more.size()) << means, more).finished();
    deviations.conservativeResizeLike(ArrayXd::Constant(means.size(), deviation));
  }
};

Priors priorsOf(const Model& model) {
  const Indices cells = labelledCells(model.labels);
  Priors priors;
  priors.append(asArray(model.options.captureTimes)(pick(model.labels, cells)), model.options.timeDeviation);
  const auto appendAlike = [&](Eigen::Index count, const Normal& prior) {
    priors.append(ArrayXd::Constant(count, prior.mean), prior.deviation);
  };
  appendAlike(model.centred.cols(), model.priors.logSignal);
  appendAlike(model.centred.cols(), model.priors.logNoise);
  if (model.options.cellSizes) appendAlike(sizeOf(cells), model.priors.cellSize);
  return priors;
}

}  // namespace

inference::Density posteriorDensity(const Model& model) {
  const DenseMatrix centred = model.centred(labelledCells(model.labels), Eigen::placeholders::all);
  const Kernel& kernel = model.options.kernel;
  const std::shared_ptr<Likelihood> likelihood =
      (kernel.period > 0 ? periodicLikelihood : stateSpaceLikelihood)(centred, kernel);
  return [likelihood, priors = priorsOf(model), cells = centred.rows(), genes = centred.cols(), at = Parameters{},
          gradient = Parameters{}](inference::Point& point) mutable {
    const Eigen::Index sizes = point.position.size() - cells - 2 * genes;
    at.times = point.position.head(cells);
    at.logSignals = point.position.segment(cells, genes);
    at.logNoises = point.position.segment(cells + genes, genes);
    at.sizes.setZero(cells);
    at.sizes.head(sizes) = point.position.tail(sizes);
    point.likelihood = likelihood->evaluate(at, gradient);
    point.likelihoodGradient.resize(point.position.size());
    point.likelihoodGradient << gradient.times, gradient.logSignals, gradient.logNoises, gradient.sizes.head(sizes);
    point.priorGradient = (priors.means - point.position) / priors.deviations.square();
    point.prior = (point.priorGradient * (point.position - priors.means)).sum() / 2;
  };
}

double repeatGradient(const Model& model, int repeats) {
  inference::Density density = posteriorDensity(model);
  const Priors priors = priorsOf(model);
  Random random(0, Stream::kChain);
  inference::Point point;
  point.position =
      priors.means + priors.deviations.unaryExpr([&](double deviation) { return deviation * random.normal(); });
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (double& value : point.position) value += 0.01 * (random.uniform() - 0.5);
    density(point);
  }
  return point.likelihood;
}

Sampler::Sampler(const Model& model, const SamplingOptions& options)
    : model_(&model), options_(options), cells_(labelledCells(model.labels)), draws_(options.chains) {
  const Priors priors = priorsOf(model);
  const Eigen::Index genes = model.centred.cols();
  for (int chain = 0; chain < options.chains; ++chain) {
    // Chains start apart, so that their agreement means something.
    Random random(options.seed, Stream::kChain, chain);
    ArrayXd start = priors.means;
    start.segment(sizeOf(cells_), 2 * genes) << model.signals.log(), model.noises.log();
    for (int index = 0; index < start.size(); ++index) start[index] += priors.deviations[index] * random.normal() / 2;
    chains_.emplace_back(posteriorDensity(model), start,
                         inference::ChainOptions{
                             .temperatures = options.temperatures, .leastPower = kLeastPower, .warmUp = options.warmUp},
                         random);
  }
}

void Sampler::run(int sweeps, Job& job) {
  job.forEach(options_.chains, [&](int index) {
    for (inference::TemperedChain& chain = chains_[index]; chain.sweeps() < sweeps;) {
      job.checkpoint();
      chain.sweep();
      const inference::Point& point = chain.coldPoint();
      if (chain.sweeps() > options_.warmUp)
        draws_[index].push_back(
            {.position = point.position.cast<float>(), .logDensity = point.prior + point.likelihood});
    }
  });
}

std::vector<float> Sampler::timesOf(const Eigen::ArrayXf& position) const {
  std::vector<float> times(model_->labels.size(), std::numeric_limits<float>::quiet_NaN());
  for (int index = 0; index < sizeOf(cells_); ++index) times[cells_[index]] = position[index];
  return times;
}

std::vector<float> Sampler::currentTimes() const { return timesOf(chains_.front().coldPoint().position.cast<float>()); }

SampledPosterior Sampler::summarise(int draws, Job& job) const {
  const Grid grid(model_->options);
  const int cells = sizeOf(cells_);
  const int parameters = sizeOf(draws_[0].at(draws - 1).position);
  const inference::Diagnostics diagnostics(draws, options_.chains);
  GroupConvergence all{.rHat = std::vector<double>(parameters), .effectiveSize = std::vector<double>(parameters)};
  Posterior posterior(grid.times, sizeOf(model_->labels));
  job.forEach(parameters, [&](int parameter) {
    const Eigen::ArrayXXd values = Eigen::ArrayXXd::NullaryExpr(
        draws, options_.chains,
        [&](Eigen::Index draw, Eigen::Index chain) -> double { return draws_[chain][draw].position[parameter]; });
    const inference::Convergence convergence = diagnostics.of(values);
    all.rHat[parameter] = convergence.rHat;
    all.effectiveSize[parameter] = convergence.effectiveSize;
    if (parameter < cells) posterior.setFromDraws(cells_[parameter], toVector(values));
  });
  placeUnlabelled(*model_, grid, posterior, job);

  const Draw* best = &draws_[0].front();
  for (const std::vector<Draw>& chain : draws_) {
    const Draw& own = *std::ranges::max_element(chain.begin(), chain.begin() + draws, {}, &Draw::logDensity);
    if (own.logDensity > best->logDensity) best = &own;
  }
  const auto group = [&](int begin, int end) -> GroupConvergence {
    return {.rHat = {all.rHat.begin() + begin, all.rHat.begin() + end},
            .effectiveSize = {all.effectiveSize.begin() + begin, all.effectiveSize.begin() + end}};
  };
  const int genes = sizeOf(model_->geneMeans);
  return {.posterior = std::move(posterior),
          .bestTimes = timesOf(best->position),
          .times = group(0, cells),
          .sizes = group(cells + 2 * genes, parameters),
          .signals = group(cells, cells + genes),
          .noises = group(cells + genes, cells + 2 * genes)};
}

}  // namespace celldial::gp
