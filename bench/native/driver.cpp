// The core without JavaScript, built both natively and as WebAssembly for bench/native.mjs.
// Usage: core_bench ordinal|gp|classify|recall CELLS GENES CELL_TYPES THREADS. It prints one line of numbers.

#include <chrono>
#include <cstdio>
#include <string>

#include "base/statistics.hpp"
#include "classify/kernel_classifier.hpp"
#include "gp/variational.hpp"
#include "matrix/summary.hpp"
#include "ordinal/cross_validation.hpp"
#include "preprocess/features.hpp"
#include "simulate/time_course.hpp"

namespace celldial {
namespace {

// The library's defaults.
constexpr uint32_t kSeed = 1;
constexpr preprocess::SmoothingOptions kSmoothing{
    .smoothing = preprocess::Smoothing::kComponents, .neighbours = 10, .components = 30, .seed = kSeed};

struct Input {
  preprocess::Expression expression;
  Indices genes;
  Indices labels;
  validate::Split split;
};

/// Several cell types fill the components with structure. With one, most hold noise, where neighbours are hard to find.
simulate::Course simulated(int cells, int genes, int cellTypes, Job& job) {
  return simulate::simulateCourse({.generator = simulate::Generator::kCounts,
                                   .cells = cells,
                                   .genes = genes,
                                   .labels = 7,
                                   .replicates = 1,
                                   .cellTypes = cellTypes,
                                   .shares = {0.1, 0.02, 0.1, 0.1, 0},
                                   .seed = kSeed},
                                  simulate::typicalReference(cells, genes, kSeed), job);
}

Input inputOf(const simulate::Course& course, Job& job) {
  const Indices genes = sequence(course.values.geneCount());
  const std::vector<double> totals = matrix::cellTotals(course.values, genes, job).sums;
  preprocess::Normalisation normalisation{};
  normalisation.transform = preprocess::Transform::kLog;
  normalisation.referenceTotal = asArray(totals).mean();
  return {.expression = {course.values, sequence(sizeOf(totals)), totals, {}, normalisation},
          .genes = genes,
          .labels = course.labels,
          .split = validate::splitCells(course.labels, {}, {.folds = 5, .testShare = 0.1, .seed = kSeed})};
}

double ordinalAccuracy(const Input& input, const embed::Neighbours& neighbours, Job& job) {
  const DenseMatrix features = preprocess::makeFeatures(input.expression, input.genes, neighbours, job).values;
  const ordinal::CrossValidation validation(features, input.labels, input.split, {},
                                            {.likelihood = ordinal::Link::kProportionalOdds,
                                             .alpha = 1,
                                             .score = ordinal::Score::kCrossEntropy,
                                             .trainOnTest = true},
                                            job);
  const ordinal::Fit fit = validation.fitAt(validation.chooseStep(ordinal::PenaltyRule::kOneStandardError), job);
  return (asArray(fit.heldOut.labels) == asArray(input.labels)).cast<double>().mean();
}

double gpKendallTau(const Input& input, Job& job) {
  const Indices ranks = sequence(std::ranges::max(input.labels) + 1);
  const gp::Model model = gp::makeModel(input.expression.dense(input.genes, job), input.labels, input.labels,
                                        {.kernel = {.lengthScale = 1.5, .period = 0},
                                         .captureTimes = {ranks.begin(), ranks.end()},
                                         .timeDeviation = 0.5,
                                         .cellSizes = false},
                                        job);
  gp::VariationalFit fit(model, {.starts = 12, .lengthScales = 6, .seed = kSeed}, job);
  while (fit.advance(job)) {
  }
  return kendallTauWithLabels(fit.posterior(job).means, input.labels);
}

/// The mean held-out probability of a cell's own label.
double classifierScore(const Input& input, Job& job) {
  DenseMatrix features = input.expression.dense(input.genes, job);
  preprocess::standardise(features, job);
  const std::vector<float> heldOut = classify::fitClassifier(features, input.labels, input.split, kSeed, job).heldOut;
  const size_t cells = input.labels.size();
  double sum = 0;
  for (size_t cell = 0; cell < cells; ++cell) sum += heldOut[input.labels[cell] * cells + cell];
  return sum / static_cast<double>(cells);
}

/// Prints the seconds taken, and a score by which two builds can be seen to have done the same work.
void printTime(const std::string& method, const Input& input, Job& job) {
  const auto started = std::chrono::steady_clock::now();
  const double score =
      method == "gp" ? gpKendallTau(input, job)
      : method == "classify"
          ? classifierScore(input, job)
          : ordinalAccuracy(input, smoothingNeighbours(input.expression, input.genes, kSmoothing, job), job);
  std::printf("%f %f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count(), score);
}

/// Prints the recall of the usual search, and the held-out accuracy with its neighbours and with exact ones.
void printRecall(const Input& input, Job& job) {
  const DenseMatrix points = componentsOf(input.expression, input.genes, kSmoothing.components, kSeed, job).scores;
  const embed::Neighbours usual = embed::nearestByAngle(points, kSmoothing.neighbours, kSeed, job);
  const embed::Neighbours exact = embed::exactNearestByAngle(points, kSmoothing.neighbours, job);
  const auto others = exact.bottomRows(exact.rows() - 1);
  double found = 0;
  for (int cell = 0; cell < exact.cols(); ++cell) {
    for (const int other : others.col(cell)) found += static_cast<double>((usual.col(cell).array() == other).any());
  }
  std::printf("%f %f %f\n", found / static_cast<double>(others.size()), ordinalAccuracy(input, usual, job),
              ordinalAccuracy(input, exact, job));
}

void run(const std::vector<std::string>& words) {
  Job job(std::stoi(words.at(5)));
  const simulate::Course course = simulated(std::stoi(words[2]), std::stoi(words[3]), std::stoi(words[4]), job);
  const Input input = inputOf(course, job);
  if (words[1] == "recall") {
    printRecall(input, job);
  } else {
    printTime(words[1], input, job);
  }
}

}  // namespace
}  // namespace celldial

int main(int count, char** words) {
  try {
    celldial::run({words, words + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
