#include "gp/variational.hpp"

#include "base/random.hpp"

namespace celldial::gp {
namespace {

// More cells than this add nothing to the curves, so the rest are only placed.
constexpr int kMostSearchedCells = 4000;
constexpr int kFolds = 10;

constexpr int kRoundsPerAdvance = 10;
constexpr int kMostRounds = 150;
constexpr double kSettledMove = 0.004;  // in prior standard deviations

// Each search first weighs the genes at random, so that no few genes decide which way a label's cells unfold.
constexpr double kWeightedRounds = 10;
constexpr double kWeightVariance = 0.6;

/// Cells of one label, and the curves that place them: those of a fold, or of all searched cells.
struct Batch {
  Indices cells;
  int fold;
};

std::vector<Batch> batchesOf(const Indices& labels, const std::vector<CellBlock>& searched) {
  std::vector<Batch> batches;
  Indices others = labels;
  for (int& group : others) ++group;  // unlabelled cells become a group too
  for (const CellBlock& block : searched) {
    batches.push_back({.cells = block.cells, .fold = block.fold});
    for (const int cell : block.cells) others[cell] = kNone;
  }
  for (const Indices& cells : membersOf(others)) {
    for (Indices& some : inBlocks(cells)) batches.push_back({.cells = std::move(some), .fold = kFolds});
  }
  return batches;
}

/// What one search needs to place any batch.
struct Finished {
  std::vector<Curves> curves;
  std::vector<Placer> placers;
  Warp warp;
};

}  // namespace

VariationalFit::VariationalFit(const Model& model, const VariationalOptions& options, Job& job)
    : model_(&model),
      seed_(options.seed),
      grid_(model.options),
      searches_(options.starts),
      unsettled_(sequence(options.starts)) {
  const Indices searched =
      drawFromLabels(model.labels, kMostSearchedCells / sizeOf(model.options.captureTimes), options.seed);
  blocks_ = blocksOf(model, grid_, labelledCells(searched), kFolds);
  job.forEach(options.starts, [&](int search) {
    searches_[search] = std::make_unique<Search>(model, blocks_, std::pow(2, search % options.lengthScales));
  });
}

Eigen::ArrayXd VariationalFit::powersAt(int search, int round) const {
  Eigen::ArrayXd powers = Eigen::ArrayXd::Ones(model_->centred.cols());
  if (round >= kWeightedRounds) return powers;
  Random random(seed_, Stream::kVariational, search);
  for (double& power : powers)
    power = std::lerp(random.gamma(1 / kWeightVariance, kWeightVariance), 1, round / kWeightedRounds);
  return powers;
}

bool VariationalFit::advance(Job& job) {
  job.report(std::sqrt(static_cast<double>(round_) / kMostRounds));
  job.forEach(sizeOf(unsettled_), [&](int index) {
    int& search = unsettled_[index];
    for (int round = round_; round < round_ + kRoundsPerAdvance && search != kNone; ++round) {
      const double moved = searches_[search]->improve(powersAt(search, round), job);
      if (round > kWeightedRounds && moved < kSettledMove * model_->options.timeDeviation) search = kNone;
    }
  });
  std::erase(unsettled_, kNone);
  round_ += kRoundsPerAdvance;
  return round_ < kMostRounds && !unsettled_.empty();
}

std::vector<float> VariationalFit::meanTimes() const {
  Eigen::VectorXf mean = Eigen::VectorXf::Zero(sizeOf(model_->labels));
  for (const auto& search : searches_) mean += search->meanTimes() / static_cast<float>(searches_.size());
  return toVector(mean);
}

Posterior VariationalFit::posterior(Job& job) const {
  const Model& model = *model_;
  std::vector<Finished> finished(searches_.size());
  job.forEach(sizeOf(searches_), [&](int search) {
    auto& [curves, placers, warp] = finished[search];
    curves = searches_[search]->crossFitted(kFolds);
    curves.push_back(searches_[search]->curves());
    for (const Curves& fitted : curves) placers.push_back(Placer::forNew(fitted));
    warp = searches_[search]->warp();
  });

  const std::vector<Batch> batches = batchesOf(model.labels, blocks_);
  const Normal* sizePrior = model.options.cellSizes ? &model.priors.cellSize : nullptr;
  Posterior posterior(grid_.times, sizeOf(model.labels));
  job.forEach(sizeOf(batches), [&](int index) {
    job.report(static_cast<double>(index) / sizeOf(batches));
    const Batch& batch = batches[index];
    const TimePrior prior = timePriorOf(grid_.times, model.options, model.labels[batch.cells[0]]);
    const DenseMatrix centred = model.centred(batch.cells, Eigen::placeholders::all);
    DenseMatrix pooled = DenseMatrix::Zero(sizeOf(batch.cells), grid_.size());
    for (const auto& [curves, placers, warp] : finished) {
      warp.addMoved(placeNewCells(centred, placers[batch.fold], curves[batch.fold], prior, sizePrior), prior.first,
                    pooled);
    }
    posterior.set(batch.cells, pooled);
  });
  return posterior;
}

}  // namespace celldial::gp
