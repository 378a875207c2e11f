#include "gp/consensus.hpp"

#include "gp/placement.hpp"

namespace celldial::gp {
namespace {

void placeWithoutLabels(const Indices& cells, const DenseMatrix& centred, const ModelOptions& options,
                        const Curves& curves, const Normal& sizePrior, Posterior& posterior, Job& job) {
  const Placer placer = Placer::forNew(curves);
  const TimePrior prior = timePriorOf(asArray(posterior.times), options, kNone);
  const std::vector<Indices> blocks = inBlocks(cells);
  job.forEach(sizeOf(blocks), [&](int index) {
    const Indices& some = blocks[index];
    DenseMatrix probabilities = DenseMatrix::Zero(sizeOf(some), sizeOf(posterior.times));
    probabilities.middleCols(prior.first, prior.logs.size()) = placeNewCells(
        centred(some, Eigen::placeholders::all), placer, curves, prior, options.cellSizes ? &sizePrior : nullptr);
    posterior.set(some, probabilities);
  });
}

}  // namespace

Profiles profilesAlong(const ModelOptions& options, const std::vector<uint8_t>& weights, const Indices& labels,
                       DenseMatrix expression, Job& job) {
  const Eigen::RowVectorXf means =
      expression(labelledCells(labels), Eigen::placeholders::all).cast<double>().colwise().mean().cast<float>();
  expression.rowwise() -= means;
  const Grid grid(options);
  Curves curves = curvesAlong(grid, weights, labels, expression, job);
  curves.means.rowwise() += means;
  return {.times = toVector(grid.times),
          .means = toVector(curves.means),
          .variances = toVector(curves.variances),
          .signals = toVector(curves.signals),
          .noises = toVector(curves.noises)};
}

Posterior placeOnProfiles(const ModelOptions& options, const Profiles& profiles, const Normal& sizePrior,
                          const DenseMatrix& expression, Job& job) {
  const Eigen::Index genes = expression.cols();
  const Eigen::Index times = sizeOf(profiles.times);
  Curves curves{.means = asArray(profiles.means).reshaped(times, genes),
                .variances = asArray(profiles.variances).reshaped(times, genes),
                .signals = {},
                .noises = asArray(profiles.noises)};
  const Eigen::RowVectorXf means = curves.means.colwise().mean();
  curves.means.rowwise() -= means;
  Posterior posterior(asArray(profiles.times), static_cast<int>(expression.rows()));
  placeWithoutLabels(sequence(sizeOf(posterior.means)), expression.rowwise() - means, options, curves, sizePrior,
                     posterior, job);
  return posterior;
}

void placeUnlabelled(const Model& model, const Grid& grid, Posterior& posterior, Job& job) {
  const Indices cells = indicesWhere(sizeOf(model.labels), [&](int cell) { return model.labels[cell] == kNone; });
  if (cells.empty()) return;
  const Curves curves = curvesAlong(grid, posterior.weights, model.labels, model.centred, job);
  placeWithoutLabels(cells, model.centred, model.options, curves, model.priors.cellSize, posterior, job);
}

}  // namespace celldial::gp
