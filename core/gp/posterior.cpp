#include "gp/posterior.hpp"

#include "base/products.hpp"
#include "base/statistics.hpp"

namespace celldial::gp {
namespace {

/// Each time's probability is taken as spread evenly over its step of the grid.
float quantileOf(const Eigen::VectorXf& probabilities, const std::vector<double>& times, double share) {
  int time = 0;
  for (; time + 1 < sizeOf(times) && share > probabilities[time]; ++time) share -= probabilities[time];
  return static_cast<float>(times[time] + (std::min(share / probabilities[time], 1.0) - 0.5) * (times[1] - times[0]));
}

}  // namespace

Posterior::Posterior(const Eigen::ArrayXd& grid, int cells)
    : times(toVector(grid)), weights(cells * times.size()), means(cells), lower(cells), upper(cells) {}

void Posterior::set(const Indices& cells, const DenseMatrix& probabilities) {
  const Eigen::VectorXf grid = asArray(times).cast<float>();
  Eigen::VectorXf row;
  for (int index = 0; index < sizeOf(cells); ++index) {
    const int cell = cells[index];
    row = probabilities.row(index);
    row /= row.sum();
    lower[cell] = quantileOf(row, times, 0.05);
    upper[cell] = quantileOf(row, times, 0.95);
    means[cell] = std::clamp(row.dot(grid), lower[cell], upper[cell]);
    const float scale = 255 / row.maxCoeff();
    for (int time = 0; time < sizeOf(row); ++time)
      weights[cell * times.size() + time] = static_cast<uint8_t>(std::nearbyint(row[time] * scale));
  }
}

void Posterior::setFromDraws(int cell, const std::vector<double>& draws) {
  DenseMatrix counts = DenseMatrix::Zero(1, sizeOf(times));
  for (const double draw : draws)
    ++counts(std::clamp<int>(std::lround((draw - times[0]) / (times[1] - times[0])), 0, sizeOf(times) - 1));
  set({cell}, counts);
  lower[cell] = static_cast<float>(quantile(draws, 0.05));
  upper[cell] = static_cast<float>(quantile(draws, 0.95));
  means[cell] = std::clamp(static_cast<float>(asArray(draws).mean()), lower[cell], upper[cell]);
}

Curves curvesAlong(const Grid& grid, const std::vector<uint8_t>& weights, const Indices& labels,
                   const DenseMatrix& centred, Job& job) {
  constexpr int kParts = 8;
  const Indices cells = labelledCells(labels);
  const Eigen::Map<const Eigen::MatrixX<uint8_t>> byCell(weights.data(), grid.size(), sizeOf(labels));
  const std::vector<Indices> blocks = inBlocks(cells);
  std::vector<GridSums> parts(kParts, GridSums(grid.size(), centred.cols()));
  job.forEach(kParts, [&](int part) {
    for (int index = part; index < sizeOf(blocks); index += kParts) {
      job.checkpoint();
      const Indices& some = blocks[index];
      DenseMatrix probabilities = byCell(Eigen::placeholders::all, some).cast<float>();
      for (auto column : probabilities.colwise()) column /= column.sum();
      const DenseMatrix values = centred(some, Eigen::placeholders::all);
      parts[part].cells += probabilities.rowwise().sum().cast<double>().array();
      parts[part].squares += values.colwise().squaredNorm().transpose().cast<double>().array();
      addProduct(probabilities, values, parts[part].values);
    }
  });
  for (int part = 1; part < kParts; ++part) parts[0].add(parts[part]);

  const Eigen::ArrayXd halves = (parts[0].squares / sizeOf(cells) / 2).max(1e-12);
  const Normal vague{.mean = halves.log().mean(), .deviation = 3};
  return fitCurves(grid, parts[0], {.means = {}, .variances = {}, .signals = halves, .noises = halves},
                   {.cellSize = {}, .logSignal = vague, .logNoise = vague}, 20);
}

}  // namespace celldial::gp
