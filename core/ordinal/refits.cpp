#include "ordinal/refits.hpp"

#include "validate/relabel.hpp"
#include "validate/split.hpp"

namespace celldial::ordinal {
namespace {

constexpr int kFitsAtOnce = 10;  // they share passes over the features, and each holds a Hessian
constexpr double kTolerance = 1e-2;

}  // namespace

std::vector<Solution> refitEach(const DenseMatrix& features, Link link, const std::vector<Indices>& labellings,
                                const Solution& start, const Penalty& penalty, Job& job) {
  std::vector<Solution> solutions;
  for (int first = 0; first < sizeOf(labellings); first += kFitsAtOnce) {
    job.report(static_cast<double>(first) / sizeOf(labellings));
    std::vector<Solver> solvers;
    for (int fit = first; fit < std::min(first + kFitsAtOnce, sizeOf(labellings)); ++fit) {
      job.checkpoint();
      const TrainingSet training{.labels = validate::withoutGaps(labellings[fit]),
                                 .genes = sequence(static_cast<int>(features.cols()))};
      const bool sameLabels = std::ranges::max(training.labels) == sizeOf(start.thresholds);
      solvers.emplace_back(features, link, training, sameLabels ? start : Solution{});
    }
    solveTogether(solvers, penalty, kTolerance * penalty.lasso + 1e-6, job);
    for (const Solver& solver : solvers) solutions.push_back(solver.solution());
  }
  return solutions;
}

std::vector<float> selectionFrequencies(const DenseMatrix& features, Link link, const Indices& labels,
                                        const Indices& samples, const Solution& start, const Penalty& penalty,
                                        int resamples, uint32_t seed, Job& job) {
  std::vector<Indices> halves;
  for (int resample = 0; resample < resamples; ++resample) {
    const validate::Split split =
        validate::splitCells(labels, samples, {.folds = 2, .testShare = 0, .seed = seed + resample / 2});
    halves.push_back(validate::trainingLabels(labels, split, resample % 2));
  }
  Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(features.cols());
  for (const Solution& solution : refitEach(features, link, halves, start, penalty, job)) counts(solution.genes) += 1;
  return toVector((counts / static_cast<float>(resamples)).eval());
}

}  // namespace celldial::ordinal
