#include "ordinal/cross_validation.hpp"

#include <cmath>
#include <limits>

namespace celldial::ordinal {
namespace {

// λ runs over powers of ten in tenths, as in psupertime, for at most four decades.
constexpr double kStepsPerDecade = 10;
constexpr int kMostSteps = 41;
constexpr int kMostSelectedGenes = 3000;  // the Hessian is quadratic in them

// Distances from optimality, as shares of the lasso weight. Scores along the path need less than coefficients do.
constexpr double kPathTolerance = 2e-2;
constexpr double kFinalTolerance = 2e-4;
constexpr double kFloatTolerance = 1e-6;

/// Shares the work among the fits while `alike`, which it clears if they turn out not to be.
void solve(std::span<Solver> solvers, bool& alike, const Penalty& penalty, double tolerance, Job& job) {
  alike = alike && solveAlike(solvers, penalty, tolerance, job);
  if (!alike) solveTogether(solvers, penalty, tolerance, job);
}

void append(ScoreCurve& curve, const Eigen::ArrayXd& folds) {
  const auto count = static_cast<double>(folds.size());
  curve.mean.push_back(folds.mean());
  curve.standardError.push_back(std::sqrt((folds - folds.mean()).square().sum() / (count - 1) / count));
}

int bestStep(const ScoreCurve& curve) {
  return static_cast<int>(std::ranges::min_element(curve.mean) - curve.mean.begin());
}

/// True once the last few steps have gained next to nothing, compared with the noise between folds.
bool hasLevelled(const ScoreCurve& curve, int patience) {
  if (sizeOf(curve.mean) <= patience + 2) return false;
  const int best = bestStep(curve);
  const double bestBefore = *std::min_element(curve.mean.begin(), curve.mean.end() - patience);
  const double gain = curve.mean.front() - curve.mean[best];
  return bestBefore - curve.mean[best] <= std::min(0.25 * curve.standardError[best], 0.02 * gain);
}

void copyCells(const Prediction& source, const Indices& roles, int role, Prediction& target) {
  for (size_t cell = 0; cell < roles.size(); ++cell) {
    if (roles[cell] != role) continue;
    target.pseudotime[cell] = source.pseudotime[cell];
    target.labels[cell] = source.labels[cell];
    target.probability[cell] = source.probability[cell];
  }
}

}  // namespace

std::vector<Indices> fitLabellings(const Indices& labels, const validate::Split& split, bool trainOnTest) {
  std::vector<Indices> labellings;
  labellings.reserve(split.folds + 2);
  for (int fold = 0; fold < split.folds; ++fold) labellings.push_back(validate::trainingLabels(labels, split, fold));
  labellings.push_back(validate::trainingLabels(labels, split, kNone));
  labellings.push_back(trainOnTest ? labels : labellings.back());
  return labellings;
}

CrossValidation::CrossValidation(const DenseMatrix& features, const Indices& labels, validate::Split split,
                                 const std::vector<Indices>& genesOfFits, const PathOptions& options, Job& job)
    : features_(&features),
      split_(std::move(split)),
      options_(options),
      alike_(genesOfFits.empty() && sizeOf(labelledCells(labels)) >= kManyCells) {
  for (Indices& seen : fitLabellings(labels, split_, options.trainOnTest)) {
    Indices genes = genesOfFits.empty() ? sequence(static_cast<int>(features.cols())) : genesOfFits[sets_.size()];
    sets_.push_back({.labels = std::move(seen), .genes = std::move(genes)});
  }
  std::vector<Solver> solvers;
  solvers.reserve(split_.folds + 1);
  for (int fold = 0; fold < split_.folds; ++fold) solvers.emplace_back(features, options.likelihood, sets_[fold]);
  solvers.emplace_back(features, options.likelihood, sets_.back());

  // No gradient in a scaled gene reaches this, so it only measures the null models.
  solveTogether(solvers, {.lasso = 10, .ridge = 0}, 1, job);
  double steepest = 1e-3;
  for (const Solver& solver : solvers) steepest = std::max(steepest, solver.steepestGradient());
  const double firstPower = std::ceil(kStepsPerDecade * std::log10(steepest / options.alpha));

  for (int step = 0; step < kMostSteps && !hasTurned(); ++step) {
    job.report(std::pow(step / 30.0, 2) / (1 + std::pow(step / 30.0, 2)) * 1.5);
    const double lambda = std::pow(10, (firstPower - step) / kStepsPerDecade);
    const Penalty penalty = penaltyAt(lambda);
    solve(solvers, alike_, penalty, kPathTolerance * penalty.lasso + kFloatTolerance, job);
    record(solvers, labels, lambda, job);
  }
}

const ScoreCurve& CrossValidation::curve() const {
  return options_.score == Score::kCrossEntropy ? path_.crossEntropy : path_.classError;
}

Penalty CrossValidation::penaltyAt(double lambda) const {
  return {.lasso = lambda * options_.alpha, .ridge = lambda * (1 - options_.alpha)};
}

/// Most of the cost lies at small λ that is never chosen. Class error moves in jumps, so it is given longer.
bool CrossValidation::hasTurned() const {
  if (!path_.genesSelected.empty() && path_.genesSelected.back() > kMostSelectedGenes) return true;
  return hasLevelled(path_.crossEntropy, 2) &&
         (options_.score == Score::kCrossEntropy || hasLevelled(path_.classError, 4));
}

void CrossValidation::record(std::span<const Solver> solvers, const Indices& labels, double lambda, Job& job) {
  Eigen::ArrayXd crossEntropy(split_.folds);
  Eigen::ArrayXd classError(split_.folds);
  job.forEach(split_.folds, [&](int fold) {
    const Indices cells =
        indicesWhere(sizeOf(labels), [&](int cell) { return split_.roles[cell] == fold && labels[cell] != kNone; });
    const HeldOutLoss loss =
        heldOutLoss(options_.likelihood, solvers[fold].thresholds(), solvers[fold].eta(), labels, cells);
    crossEntropy[fold] = loss.crossEntropy;
    classError[fold] = loss.classError;
  });
  std::vector<Solution>& solutions = solutions_.emplace_back();
  for (const Solver& solver : solvers) solutions.push_back(solver.solution());
  path_.lambdas.push_back(lambda);
  append(path_.crossEntropy, crossEntropy);
  append(path_.classError, classError);
  path_.genesSelected.push_back(sizeOf(solutions.back().genes));
}

int CrossValidation::chooseStep(PenaltyRule rule) const {
  const int best = bestStep(curve());
  if (rule == PenaltyRule::kBest) return best;
  // A model without genes orders nothing, so it is chosen only when nothing beats it.
  const double limit = curve().mean[best] + curve().standardError[best];
  int step = 0;
  while (step < best && (curve().mean[step] > limit || path_.genesSelected[step] == 0)) ++step;
  return step;
}

Fit CrossValidation::fitAt(int step, Job& job) const {
  const std::vector<Solution>& solutions = solutions_.at(step);
  std::vector<Solver> solvers;
  solvers.emplace_back(*features_, options_.likelihood, sets_[split_.folds], solutions.back());
  job.checkpoint();
  if (options_.trainOnTest) solvers.emplace_back(*features_, options_.likelihood, sets_.back(), solutions.back());
  const Penalty penalty = penaltyAt(path_.lambdas[step]);
  bool alike = alike_;
  solve(solvers, alike, penalty, kFinalTolerance * penalty.lasso + kFloatTolerance, job);

  const size_t cells = split_.roles.size();
  const std::vector<float> unknown(cells, std::numeric_limits<float>::quiet_NaN());
  Fit fit{.model = solvers.back().solution(),
          .cells = {},
          .heldOut = {.pseudotime = unknown, .labels = Indices(cells, kNone), .probability = unknown}};
  job.forEach(split_.folds + 2, [&](int task) {
    if (task > split_.folds) {
      fit.cells = predict(*features_, options_.likelihood, fit.model);
      return;
    }
    const bool test = task == split_.folds;
    const Prediction prediction =
        predict(*features_, options_.likelihood, test ? solvers.front().solution() : solutions[task]);
    copyCells(prediction, split_.roles, test ? validate::kTest : task, fit.heldOut);
  });
  return fit;
}

}  // namespace celldial::ordinal
