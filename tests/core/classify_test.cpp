#include "classify/forest.hpp"
#include "classify/tuning.hpp"
#include "compare/baselines.hpp"
#include "simulate/time_course.hpp"
#include "support.hpp"

namespace celldial::testing {

TEST_CASE("the multinomial fit agrees with glmnet, and the forest with ranger") {
  Job job(2);
  auto r = fixture("classifiers.txt");
  const DenseMatrix x = r["x"].cast<float>();
  const Indices labels = toVector(r["y"].cast<int>().eval());
  classify::Weights weights = classify::Weights::Zero(10, 3);
  classify::fitMultinomial(x, labels, 0.1, 1e-5, weights, job);
  DenseMatrix probabilities = classify::logitsOf(x, weights, job);
  classify::softmax(probabilities);
  CHECK(largestDifference(probabilities, r["probabilities"]) < 1e-3);

  const classify::ForestReport forest = classify::growForest(x, labels, 400, 1, job);
  CHECK(std::abs(forest.accuracy - r["accuracy"](0)) < 0.03);
  CHECK(largestDifference(asArray(forest.importance), r["importance"]) < 0.015);
}

TEST_CASE("the preconditioned multinomial fit agrees with glmnet too") {
  Job job(2);
  auto r = fixture("classifiers.txt");
  const DenseMatrix x = (r["x"].rowwise() - r["x"].colwise().mean()).cast<float>();
  const classify::Spectrum spectrum = classify::spectrumOf(x, 1, job);
  classify::Weights weights = classify::Weights::Zero(10, 3);
  classify::fitMultinomial(x, toVector(r["y"].cast<int>().eval()), 0.1, 1e-5, weights, job, &spectrum);
  DenseMatrix probabilities = classify::logitsOf(x, weights, job);
  classify::softmax(probabilities);
  CHECK(largestDifference(probabilities, r["probabilities"]) < 1e-3);
}

TEST_CASE("with so many cells that one fold chooses the ridge, every fold's held-out odds are the true ones") {
  Job job(2);
  Random random = randomStream(0);
  constexpr int kCells = 21000;
  Indices labels(kCells);
  for (int cell = 0; cell < kCells; ++cell) labels[cell] = cell % 2;
  // Between N(−½, 1) and N(½, 1), the log odds at x are x.
  const DenseMatrix x = normalMatrix(kCells, 1, random).array() + asArray(labels).cast<float>() - 0.5F;
  const classify::Spectrum spectrum = classify::spectrumOf(x, 1, job);
  const classify::Tuning tuning = classify::tuneRidge(
      x, &spectrum, labels, validate::splitCells(labels, {}, {.folds = 2, .testShare = 0, .seed = 1}), job);
  const Eigen::ArrayXf odds = (tuning.heldOutLogits.col(1) - tuning.heldOutLogits.col(0)) / tuning.temperature;
  CHECK((odds - x.array()).abs().mean() < 0.1);
}

TEST_CASE("estimated dispersions agree with edgeR") {
  Job job;
  auto r = fixture("dispersions.txt");
  const simulate::Reference reference = simulate::estimateReference(
      sparseOf(r["counts"].cast<float>()), toVector(r["counts"].rowwise().sum().eval()), 99, job);
  CHECK(largestDifference(asArray(reference.dispersions).log(), r["dispersions"].array().log()) < 0.02);
}

TEST_CASE("simulated counts have the means and variances of their parameters") {
  Job job(2);
  const simulate::Reference reference{
      .means = {0.2, 3, 20, 300, 5}, .dispersions = {2, 0.5, 0.1, 0.3, 1e-4}, .libraries = {1}};
  const simulate::CourseOptions options{.generator = simulate::Generator::kCounts,
                                        .cells = 60000,
                                        .genes = 5,
                                        .labels = 3,
                                        .replicates = 1,
                                        .cellTypes = 1,
                                        .shares = {0, 0, 0, 0, 0},
                                        .seed = 1};
  const Eigen::ArrayXXd counts = denseOf(simulate::simulateCourse(options, reference, job).values).cast<double>();
  for (int gene = 0; gene < 5; ++gene) {
    const double mean = reference.means[gene];
    CHECK(std::abs(counts.col(gene).mean() / mean - 1) < 0.03);
    CHECK(std::abs((counts.col(gene) - mean).square().mean() / (mean + reference.dispersions[gene] * mean * mean) - 1) <
          0.05);
  }
}

TEST_CASE("a principal curve follows a bend that the first component folds, and the lasso finds a hidden line") {
  Job job;
  Random random = randomStream(0);
  DenseMatrix points = normalMatrix(300, 20, random) / 20;
  const Eigen::ArrayXf angles = Eigen::ArrayXf::LinSpaced(300, -2.1, 2.1);
  points.col(0).array() += angles.sin();
  points.col(1).array() += angles.cos() - angles.cos().mean();
  const compare::UnsupervisedOrders orders = compare::unsupervisedOrders(points, 1, job);
  const auto tau = [&](const std::vector<float>& values) {
    return compare::bootstrapKendallTau(values, sequence(300), 1, job);
  };
  CHECK(std::abs(tau(orders.principalCurve).value) > std::abs(tau(orders.firstComponent).value) + 0.04);

  points.col(7).array() += angles;
  const compare::Interval found = tau(compare::lassoOrder(points, toVector((asArray(sequence(300)) / 60).eval()), job));
  CHECK(found.lower > 0.93);
  CHECK((found.lower < found.value && found.value < found.upper));
}

}  // namespace celldial::testing
