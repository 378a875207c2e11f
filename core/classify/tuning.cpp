#include "classify/tuning.hpp"

#include <cmath>
#include <limits>

namespace celldial::classify {
namespace {

constexpr double kFirstRidge = 1;
constexpr double kRidgeStep = 4;
constexpr int kMostRidges = 8;
constexpr int kEnoughCellsToJudge = 8000;
constexpr int kFewestCellsForThreadedFit = 20000;  // below this, whole folds are better units of work
constexpr double kRelativeTolerance = 0.05;

struct Calibration {
  double temperature = 1;
  double crossEntropy = std::numeric_limits<double>::infinity();
};

Calibration calibrate(const DenseMatrix& logits, const Indices& labels, Job& job) {
  constexpr int kFirstStep = -10;
  std::vector<Calibration> tried(16);
  job.forEach(sizeOf(tried), [&](int index) {
    const double temperature = std::pow(1.15, kFirstStep + index);
    DenseMatrix probabilities = logits / static_cast<float>(temperature);
    softmax(probabilities);
    double loss = 0;
    for (int cell = 0; cell < sizeOf(labels); ++cell)
      loss -= std::log(probabilities(cell, labels[cell])) / sizeOf(labels);
    tried[index] = {.temperature = temperature, .crossEntropy = loss};
  });
  return *std::ranges::min_element(tried, {}, &Calibration::crossEntropy);
}

/// One fit for each fold, and the logits that each gives its own held-out cells.
class Folds {
 public:
  Folds(const DenseMatrix& design, const Spectrum* spectrum, const Indices& labels, const validate::Split& split)
      : design_(&design),
        spectrum_(spectrum),
        labels_(&labels),
        split_(&split),
        weights_(split.folds, Weights::Zero(design.cols() + 1, std::ranges::max(labels) + 1)),
        logits_(DenseMatrix::Constant(design.rows(), weights_[0].cols(), std::numeric_limits<float>::quiet_NaN())) {}

  /// Refits the folds from `begin` to `end`, each from where it stands.
  void fit(int begin, int end, double ridge, Job& job) {
    const auto fitOne = [&](int index) {
      const int fold = begin + index;
      fitMultinomial(*design_, validate::trainingLabels(*labels_, *split_, fold), ridge, toleranceAt(ridge),
                     weights_[fold], job, spectrum_);
      const Indices own = heldOutBy(fold, fold + 1);
      logits_(own, Eigen::placeholders::all) = logitsOf(*design_, weights_[fold], job)(own, Eigen::placeholders::all);
    };
    if (design_->rows() < kFewestCellsForThreadedFit) {
      job.forEach(end - begin, fitOne);
    } else {
      for (int index = 0; index < end - begin; ++index) fitOne(index);
    }
  }

  [[nodiscard]] Indices heldOutBy(int begin, int end) const {
    const Indices& roles = split_->roles;
    return indicesWhere(sizeOf(roles), [&](int cell) { return roles[cell] >= begin && roles[cell] < end; });
  }

  [[nodiscard]] Calibration calibrateFirst(int folds, Job& job) const {
    const Indices cells = heldOutBy(0, folds);
    return calibrate(logits_(cells, Eigen::placeholders::all), pick(*labels_, cells), job);
  }

  [[nodiscard]] const DenseMatrix& logits() const { return logits_; }

  [[nodiscard]] Weights meanWeights() const {
    Weights mean = Weights::Zero(weights_[0].rows(), weights_[0].cols());
    for (const Weights& own : weights_) mean += own / static_cast<float>(weights_.size());
    return mean;
  }

 private:
  const DenseMatrix* design_;
  const Spectrum* spectrum_;
  const Indices* labels_;
  const validate::Split* split_;
  std::vector<Weights> weights_;
  DenseMatrix logits_;
};

}  // namespace

double toleranceAt(double ridge) { return kRelativeTolerance * std::sqrt(ridge); }

Tuning tuneRidge(const DenseMatrix& design, const Spectrum* spectrum, const Indices& labels,
                 const validate::Split& split, Job& job) {
  const int count = split.folds;
  Folds folds(design, spectrum, labels, split);
  int judges = 1;
  while (judges < count && sizeOf(folds.heldOutBy(0, judges)) < kEnoughCellsToJudge) ++judges;
  Folds best = folds;
  double bestRidge = kFirstRidge;
  Calibration calibration;
  for (int step = 0; step < kMostRidges; ++step) {
    job.report(static_cast<double>(step) / kMostRidges);
    const double ridge = kFirstRidge / std::pow(kRidgeStep, step);
    folds.fit(0, judges, ridge, job);
    const Calibration found = folds.calibrateFirst(judges, job);
    if (found.crossEntropy > 0.995 * calibration.crossEntropy) break;
    best = folds;
    bestRidge = ridge;
    calibration = found;
  }
  if (judges < count) {
    best.fit(judges, count, bestRidge, job);
    calibration = best.calibrateFirst(count, job);
  }
  return {.ridge = bestRidge,
          .temperature = calibration.temperature,
          .heldOutLogits = best.logits(),
          .meanWeights = best.meanWeights()};
}

}  // namespace celldial::classify
