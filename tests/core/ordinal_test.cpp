#include <cmath>
#include <set>

#include "ordinal/cross_validation.hpp"
#include "support.hpp"

namespace celldial::testing {
namespace {

using namespace ordinal;

constexpr std::array kLinks{Link::kProportionalOdds, Link::kStacked, Link::kForwardRatio, Link::kBackwardRatio};

/// Thresholds, then all coefficients.
Eigen::VectorXd parametersOf(const Solution& solution, Eigen::Index genes) {
  const int cuts = sizeOf(solution.thresholds);
  Eigen::VectorXd parameters = Eigen::VectorXd::Zero(cuts + genes);
  parameters.head(cuts) = asArray(solution.thresholds);
  for (size_t index = 0; index < solution.genes.size(); ++index)
    parameters[cuts + solution.genes[index]] = solution.coefficients[index];
  return parameters;
}

/// The loss straight from its definition, in double.
double plainLoss(Link link, const DenseMatrix& x, const Indices& labels, const Eigen::VectorXd& parameters) {
  const int cuts = std::ranges::max(labels);
  const Eigen::VectorXd eta = x.cast<double>().lazyProduct(parameters.tail(x.cols()));
  double loss = 0;
  double terms = 0;
  for (int cell = 0; cell < sizeOf(labels); ++cell) {
    const int label = labels[cell];
    const auto atMost = [&](int cut) {
      return cut < 0 ? 0 : cut == cuts ? 1 : 1 / (1 + std::exp(eta[cell] - parameters[cut]));
    };
    if (link == Link::kProportionalOdds) {
      loss -= std::log(atMost(label) - atMost(label - 1));
      ++terms;
      continue;
    }
    for (int cut = 0; cut < cuts; ++cut) {
      if ((link == Link::kForwardRatio && label < cut) || (link == Link::kBackwardRatio && label > cut + 1)) continue;
      loss -= std::log(label <= cut ? atMost(cut) : 1 - atMost(cut));
      ++terms;
    }
  }
  return loss / terms;
}

double worstViolation(Link link, const DenseMatrix& x, const Indices& labels, const Eigen::VectorXd& parameters,
                      Penalty penalty) {
  double worst = 0;
  for (Eigen::Index index = 0; index < parameters.size(); ++index) {
    const Eigen::VectorXd nudge = 1e-5 * Eigen::VectorXd::Unit(parameters.size(), index);
    const double gradient =
        (plainLoss(link, x, labels, parameters + nudge) - plainLoss(link, x, labels, parameters - nudge)) / 2e-5;
    const double value = parameters[index];
    if (index < std::ranges::max(labels)) {
      worst = std::max(worst, std::abs(gradient));
    } else {
      const double pull = gradient + penalty.ridge * value;
      worst = std::max(
          worst, value == 0 ? std::abs(pull) - penalty.lasso : std::abs(pull + std::copysign(penalty.lasso, value)));
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("solutions agree with ordinal::clm and with tightly converged glmnet") {
  auto r = fixture("ordinal.txt");
  const DenseMatrix x = r["x"].cast<float>();
  const Indices labels = toVector(r["y"].cast<int>().eval());
  const auto solve = [&](Link link, Penalty penalty) {
    Job job;
    Solver solver(x, link, {.labels = labels, .genes = sequence(12)});
    solveTogether({&solver, 1}, penalty, 1e-6, job);
    return parametersOf(solver.solution(), 12);
  };
  CHECK(plainLoss(Link::kProportionalOdds, x, labels, r["clm"]) == doctest::Approx(r["clm_loss"](0)));
  CHECK(largestDifference(solve(Link::kProportionalOdds, {0, 0}), r["clm"]) < 1e-4);
  CHECK(largestDifference(solve(Link::kStacked, {0.02, 0}), r["stacked"]) < 1e-4);
  CHECK(largestDifference(solve(Link::kForwardRatio, {0.02, 0}), r["forward"]) < 1e-4);
  CHECK(largestDifference(solve(Link::kBackwardRatio, {0.02, 0}), r["backward"]) < 1e-4);
  CHECK(largestDifference(solve(Link::kStacked, {0.02, 0.03}), r["elastic"]) < 1e-4);
}

TEST_CASE("the optimality conditions hold along the path, with more genes than cells and duplicates among them") {
  Job job(2);
  for (int trial = 0; trial < 8; ++trial) {
    Random random = randomStream(trial);
    DenseMatrix x = normalMatrix(40, 45, random);
    Indices labels(40);
    for (int cell = 0; cell < 40; ++cell) labels[cell] = cell == 39 ? 2 + trial % 3 : cell % (2 + trial % 3);
    x.leftCols(5).colwise() += asArray(labels).cast<float>().matrix();
    x.col(6) = x.col(0);
    const PathOptions options{.likelihood = kLinks[trial % 4],
                              .alpha = trial < 4 ? 1 : 0.5,
                              .score = Score::kCrossEntropy,
                              .trainOnTest = true};
    const CrossValidation validation(
        x, labels, validate::splitCells(labels, {}, {.folds = 3, .testShare = 0.1, .seed = 1}), {}, options, job);
    for (int step = 0; step < sizeOf(validation.path().lambdas); step += 2) {
      const double lambda = validation.path().lambdas[step];
      const Penalty penalty{.lasso = lambda * options.alpha, .ridge = lambda * (1 - options.alpha)};
      CHECK(worstViolation(options.likelihood, x, labels, parametersOf(validation.fitAt(step, job).model, 45),
                           penalty) < 3e-4 * lambda + 2e-6);
    }
  }
}

TEST_CASE("fits that share a Hessian each reach their own optimum, as do those that go on alone") {
  Job job(2);
  Random random = randomStream(0);
  constexpr int kCells = 600;
  constexpr int kGenes = 10;
  DenseMatrix x = normalMatrix(kCells, kGenes, random);
  Indices labels(kCells);
  for (int cell = 0; cell < kCells; ++cell) labels[cell] = cell / 200;
  x.leftCols(3).colwise() += asArray(labels).cast<float>().matrix();
  for (const Link link : kLinks) {
    std::vector<Indices> seen;
    std::vector<Solver> solvers;
    for (int fold = 0; fold < 4; ++fold) {
      seen.push_back(indicesWhere(kCells, [&](int cell) { return cell % 3 != fold; }));
      Indices own(kCells, kNone);
      for (const int cell : seen.back()) own[cell] = labels[cell];
      solvers.emplace_back(x, link, TrainingSet{.labels = own, .genes = sequence(kGenes)});
    }
    for (const double lasso : {0.1, 0.02, 0.005}) {
      const Penalty penalty{.lasso = lasso, .ridge = 0};
      if (lasso > 0.01) {
        CHECK(solveAlike(solvers, penalty, 1e-5, job));
      } else {
        solveTogether(solvers, penalty, 1e-5, job);
      }
      for (int fold = 0; fold < 4; ++fold) {
        CHECK(worstViolation(link, x(seen[fold], Eigen::placeholders::all), pick(labels, seen[fold]),
                             parametersOf(solvers[fold].solution(), kGenes), penalty) < 2e-5);
      }
    }
  }
}

TEST_CASE("label probabilities follow each link's definition") {
  const Eigen::VectorXd thresholds = Eigen::Vector2d(-std::log(3), std::log(3));  // at η = 0, odds of 3 and 1/3
  const auto probabilitiesOf = [&](Link link) {
    Eigen::VectorXd probabilities;
    labelProbabilities(link, thresholds, 0, probabilities);
    return probabilities;
  };
  CHECK(largestDifference(probabilitiesOf(Link::kProportionalOdds), Eigen::Vector3d(4, 8, 4) / 16) < 1e-12);
  CHECK(largestDifference(probabilitiesOf(Link::kForwardRatio), Eigen::Vector3d(4, 9, 3) / 16) < 1e-12);
  CHECK(largestDifference(probabilitiesOf(Link::kBackwardRatio), Eigen::Vector3d(3, 9, 4) / 16) < 1e-12);
}

TEST_CASE("any split keeps samples whole and leaves every fit every label") {
  for (int trial = 0; trial < 200; ++trial) {
    Random random = randomStream(trial);
    const int labelCount = 2 + random.below(5);
    Indices labels{kNone};
    Indices samples{0};
    for (int sample = 0; sample < 4 * labelCount; ++sample) {
      const int label = sample < labelCount ? sample : random.below(labelCount);
      labels.insert(labels.end(), 1 + random.below(4), label);
      if (trial % 3 == 0) labels.push_back(random.below(labelCount));
      samples.resize(labels.size(), sample);
    }
    if (trial % 2 == 0) samples.clear();
    const validate::Split split =
        validate::splitCells(labels, samples, {.folds = 5, .testShare = 0.1, .seed = static_cast<uint32_t>(trial)});
    CHECK(split.roles[0] == kNone);
    for (size_t cell = 2; cell < samples.size(); ++cell)
      CHECK((samples[cell] != samples[cell - 1] || split.roles[cell] == split.roles[cell - 1]));
    for (const Indices& seen : fitLabellings(labels, split, false))
      CHECK(std::set(seen.begin(), seen.end()).size() == labelCount + 1);
  }
}

}  // namespace celldial::testing
