#include "gp/search.hpp"

#include <limits>

namespace celldial::gp {

std::vector<CellBlock> blocksOf(const Model& model, const Grid& grid, const Indices& cells, int folds) {
  std::vector<CellBlock> blocks;
  int dealt = 0;
  const std::vector<Indices> members = membersOf(pick(model.labels, cells));
  for (int label = 0; label < sizeOf(members); ++label) {
    const TimePrior prior = timePriorOf(grid.times, model.options, label);
    std::vector<Indices> byFold(folds);
    for (const int position : members[label]) byFold[dealt++ % folds].push_back(cells[position]);
    for (int fold = 0; fold < folds; ++fold) {
      for (const Indices& some : inBlocks(byFold[fold])) {
        blocks.push_back(
            {.cells = some, .fold = fold, .centred = model.centred(some, Eigen::placeholders::all), .prior = prior});
      }
    }
  }
  return blocks;
}

Search::Search(const Model& model, const std::vector<CellBlock>& blocks, double stretch)
    : model_(&model),
      grid_(model.options),
      priors_(model.priors),
      blocks_(&blocks),
      blockSums_(blocks.size(), GridSums(0, 0)),
      meanTimes_(Eigen::VectorXf::Constant(sizeOf(model.labels), std::numeric_limits<float>::quiet_NaN())),
      sums_(0, 0) {
  ModelOptions stretched = model.options;
  stretched.kernel.lengthScale *= stretch;
  grid_.factor = kernelFactor(grid_.times, stretched);
  // As empirical Bayes would find at that length scale.
  const double signalFactor = (1 - meanKernel(model.options)) / (1 - meanKernel(stretched));
  priors_.logSignal.mean += std::log(signalFactor);
  curves_ = {.means = {}, .variances = {}, .signals = model.signals * signalFactor, .noises = model.noises};
  for (int index = 0; index < sizeOf(blocks); ++index) {
    const CellBlock& block = blocks[index];
    if (model.options.cellSizes) sized_.push_back(block.centred);
    record(index, block.prior.logs.exp().matrix().transpose().replicate(sizeOf(block.cells), 1));
  }
  refit(4);
  earlierMeans_ = curves_.means;
}

Warp Search::warp() const {
  Eigen::ArrayXXd cells = Eigen::ArrayXXd::Zero(grid_.size(), sizeOf(model_->options.captureTimes));
  for (size_t index = 0; index < blocks_->size(); ++index) {
    const GridSums& sums = blockSums_[index];
    cells.col(model_->labels[(*blocks_)[index].cells[0]]).segment(sums.first, sums.cells.size()) += sums.cells;
  }
  return {grid_.times, model_->options, cells, curves_.freedom};
}

void Search::record(int index, const DenseMatrix& probabilities) {
  const CellBlock& block = (*blocks_)[index];
  const DenseMatrix& values = sized_.empty() ? block.centred : sized_[index];
  const int times = sizeOf(block.prior.logs);
  GridSums& sums = blockSums_[index] = GridSums(times, values.cols(), block.prior.first);
  sums.cells = probabilities.colwise().sum().cast<double>();
  addCrossProduct(probabilities, values, sums.values);
  sums.squares = values.colwise().squaredNorm().cast<double>();
  meanTimes_(block.cells) = probabilities * grid_.times.segment(block.prior.first, times).cast<float>().matrix();
}

void Search::refit(int rounds) {
  sums_ = GridSums(grid_.size(), model_->centred.cols());
  for (const GridSums& sums : blockSums_) sums_.add(sums);
  curves_ = fitCurves(grid_, sums_, curves_, priors_, rounds);
}

double Search::improve(const Eigen::ArrayXd& powers, Job& job) {
  // Cells and curves can slide along time together only by small turns, so the curves are given momentum.
  Curves ahead = curves_;
  ahead.means +=
      static_cast<float>(std::min(roundsUphill_ / (roundsUphill_ + 3.0), 0.9)) * (curves_.means - earlierMeans_);
  earlierMeans_ = curves_.means;
  const double boundBefore = bound();
  const Placer placer = Placer::forFitted(ahead, powers);
  const Eigen::VectorXf before = meanTimes_;
  std::vector<double> divergences(blocks_->size());
  job.forEach(sizeOf(*blocks_), [&](int index) {
    const CellBlock& block = (*blocks_)[index];
    const DenseMatrix probabilities =
        placer.place(sized_.empty() ? block.centred : sized_[index], block.prior, divergences[index]);
    if (!sized_.empty()) {
      const Normal& prior = model_->priors.cellSize;
      const Eigen::VectorXf sizes = cellSizes(block.centred, probabilities, block.prior.first, curves_, prior);
      sized_[index] = block.centred.colwise() - sizes;
      divergences[index] += ((sizes.cast<double>().array() - prior.mean) / prior.deviation).square().sum() / 2;
    }
    record(index, probabilities);
  });
  divergence_ = asArray(divergences).sum();
  refit(1);
  roundsUphill_ = bound() > boundBefore ? roundsUphill_ + 1 : 0;
  const Eigen::ArrayXf moves = (meanTimes_ - before).array().square();
  return std::sqrt(moves.isNaN().select(0, moves).sum() / sums_.cells.sum());
}

std::vector<Curves> Search::crossFitted(int folds) const {
  std::vector<GridSums> others(folds, sums_);
  for (size_t index = 0; index < blocks_->size(); ++index) others[(*blocks_)[index].fold].add(blockSums_[index], -1);
  std::vector<Curves> fitted;
  fitted.reserve(folds);
  for (const GridSums& sums : others) fitted.push_back(fitCurves(grid_, sums, curves_, priors_, 0));
  return fitted;
}

}  // namespace celldial::gp
