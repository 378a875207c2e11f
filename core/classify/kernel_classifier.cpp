#include "classify/kernel_classifier.hpp"

#include <cmath>
#include <limits>

#include "base/products.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"
#include "classify/multinomial.hpp"
#include "embed/neighbours.hpp"
#include "embed/principal_components.hpp"

namespace celldial::classify {
namespace {

// A panel is read gene by gene, with a curve for each. A whole transcriptome is read through its components.
constexpr int kMostGenesAsInputs = 200;
constexpr int kComponents = 100;
constexpr float kPieceWeight = 2;

constexpr int kCellsPerCentre = 6;
constexpr int kMostCentres = 256;
constexpr size_t kFewestCellsInCentre = 3;

constexpr double kFirstRidge = 1;
constexpr double kRidgeStep = 4;
constexpr int kMostRidges = 8;
constexpr double kRelativeTolerance = 0.05;

Eigen::Map<const DenseMatrix> tableOf(const std::vector<float>& values, Eigen::Index rows) {
  return {values.data(), rows, sizeOf(values) / rows};
}

DenseMatrix inputsOf(const DenseMatrix& features, const Classifier& classifier, Job& job) {
  return classifier.loadings.empty() ? features : product(features, tableOf(classifier.loadings, features.cols()), job);
}

DenseMatrix kernelsOf(const DenseMatrix& inputs, const Classifier& classifier, Job& job) {
  const auto centres = tableOf(classifier.centres, classifier.inputs);
  DenseMatrix kernels = -2 * product(inputs, centres, job);
  kernels.colwise() += inputs.rowwise().squaredNorm().eval();
  kernels.rowwise() += centres.colwise().squaredNorm().eval();
  const auto rate = static_cast<float>(classifier.kernelRate);
  simd::transform(kernels.data(), sizeOf(kernels),
                  [&](simd::Floats square) { return simd::exp(simd::max(-rate * square, simd::splat(-30))); });
  return kernels;
}

DenseMatrix expand(const DenseMatrix& inputs, const std::vector<float>& knots, const DenseMatrix& kernels) {
  const int pieces = knots.empty() ? 0 : sizeOf(knots) + 1;
  const Eigen::Index width = inputs.cols();
  DenseMatrix expanded(inputs.rows(), width * (1 + pieces) + kernels.cols());
  expanded.leftCols(width) = inputs;
  for (int piece = 0; piece < pieces; ++piece) {
    expanded.middleCols(width * (1 + piece), width) =
        kPieceWeight *
        inputs.cwiseMax(piece == 0 ? -9 : knots[piece - 1]).cwiseMin(piece + 1 == pieces ? 9 : knots[piece]);
  }
  expanded.rightCols(kernels.cols()) = kernels;
  return expanded;
}

std::vector<float> centresOf(const DenseMatrix& inputs, uint32_t seed, Job& job) {
  const int wanted = std::clamp(static_cast<int>(inputs.rows()) / kCellsPerCentre, 1, kMostCentres);
  std::vector<float> centres;
  for (const Indices& cells : membersOf(embed::clusterByAngle(inputs, wanted, seed, job))) {
    if (cells.size() < kFewestCellsInCentre) continue;
    const Eigen::RowVectorXf centre = inputs(cells, Eigen::placeholders::all).colwise().mean();
    centres.insert(centres.end(), centre.begin(), centre.end());
  }
  if (centres.empty()) centres.resize(inputs.cols());
  return centres;
}

/// Under this change of basis a plain ridge on the kernels is that of kernel regression (the Nyström method).
DenseMatrix kernelWhitener(const Classifier& classifier, Job& job) {
  const SymmetricEigen eigen = symmetricEigen(
      kernelsOf(tableOf(classifier.centres, classifier.inputs).transpose(), classifier, job).cast<double>());
  return (eigen.vectors * (eigen.values.array().max(0) + 1e-3).rsqrt().matrix().asDiagonal()).cast<float>();
}

struct Calibration {
  double temperature = 1;
  double crossEntropy = std::numeric_limits<double>::infinity();
};

Calibration calibrate(const DenseMatrix& logits, const Indices& labels) {
  Calibration best;
  for (int step = -10; step <= 5; ++step) {
    const double temperature = std::pow(1.15, step);
    DenseMatrix probabilities = logits / static_cast<float>(temperature);
    softmax(probabilities);
    double loss = 0;
    for (int cell = 0; cell < sizeOf(labels); ++cell)
      loss -= std::log(probabilities(cell, labels[cell])) / sizeOf(labels);
    if (loss < best.crossEntropy) best = {.temperature = temperature, .crossEntropy = loss};
  }
  return best;
}

struct Tuning {
  double ridge = 0;
  Calibration calibration;
  DenseMatrix heldOutLogits;
  Weights meanWeights;
};

double toleranceAt(double ridge) { return kRelativeTolerance * std::sqrt(ridge); }

/// Weakens the ridge until the calibrated held-out loss stops falling.
Tuning tune(const DenseMatrix& design, const Indices& labels, const validate::Split& split, int labelCount, Job& job) {
  const Indices validated = indicesWhere(sizeOf(labels), [&](int cell) { return split.roles[cell] >= 0; });
  std::vector<Weights> weights(split.folds, Weights::Zero(design.cols() + 1, labelCount));
  DenseMatrix logits = DenseMatrix::Constant(design.rows(), labelCount, std::numeric_limits<float>::quiet_NaN());
  Tuning best;
  for (int step = 0; step < kMostRidges; ++step) {
    job.report(static_cast<double>(step) / kMostRidges);
    const double ridge = kFirstRidge / std::pow(kRidgeStep, step);
    job.forEach(split.folds, [&](int fold) {
      fitMultinomial(design, validate::trainingLabels(labels, split, fold), ridge, toleranceAt(ridge), weights[fold],
                     job);
      const Indices own = indicesWhere(sizeOf(labels), [&](int cell) { return split.roles[cell] == fold; });
      logits(own, Eigen::placeholders::all) = logitsOf(design, weights[fold], job)(own, Eigen::placeholders::all);
    });
    const Calibration calibration = calibrate(logits(validated, Eigen::placeholders::all), pick(labels, validated));
    if (calibration.crossEntropy > 0.995 * best.calibration.crossEntropy) break;
    best = {.ridge = ridge,
            .calibration = calibration,
            .heldOutLogits = logits,
            .meanWeights = Weights::Zero(design.cols() + 1, labelCount)};
    for (const Weights& own : weights) best.meanWeights += own / static_cast<float>(split.folds);
  }
  return best;
}

}  // namespace

std::vector<float> classifyCells(const DenseMatrix& features, const Classifier& classifier, Job& job) {
  const DenseMatrix inputs = inputsOf(features, classifier, job);
  const DenseMatrix design = expand(inputs, classifier.knots, kernelsOf(inputs, classifier, job));
  DenseMatrix probabilities = logitsOf(design, tableOf(classifier.weights, design.cols() + 1), job);
  softmax(probabilities);
  return toVector(probabilities);
}

ClassifierFit fitClassifier(const DenseMatrix& features, const Indices& labels, const validate::Split& split,
                            uint32_t seed, Job& job) {
  ClassifierFit fit;
  Classifier& classifier = fit.classifier;
  classifier.labels = std::ranges::max(labels) + 1;
  if (features.cols() <= kMostGenesAsInputs) {
    classifier.knots = {-1, -0.5, 0, 0.5, 1};
  } else {
    // Fewer components than half the cells, so that they cannot spell out a cell.
    classifier.loadings = toVector(
        embed::principalComponents(features, std::clamp(sizeOf(labels) / 2, 1, kComponents), seed, job).loadings);
  }
  const DenseMatrix inputs = inputsOf(features, classifier, job);
  classifier.inputs = static_cast<int>(inputs.cols());
  classifier.kernelRate = static_cast<double>(inputs.rows()) / inputs.cast<double>().squaredNorm();
  classifier.centres = centresOf(inputs, seed, job);

  // The kernels are given as much variance in all as the inputs have.
  DenseMatrix whitener = kernelWhitener(classifier, job);
  DenseMatrix design = expand(inputs, classifier.knots, product(kernelsOf(inputs, classifier, job), whitener, job));
  auto kernels = design.rightCols(whitener.cols());
  const auto boost =
      static_cast<float>(inputs.cast<double>().norm() /
                         ((kernels.rowwise() - kernels.colwise().mean().eval()).cast<double>().norm() + 1e-6));
  kernels *= boost;
  whitener *= boost;
  const Eigen::RowVectorXf means = design.colwise().mean();
  design.rowwise() -= means;

  Tuning tuning = tune(design, labels, split, classifier.labels, job);
  fit.ridge = tuning.ridge;
  fit.temperature = tuning.calibration.temperature;
  Weights& weights = tuning.meanWeights;
  fitMultinomial(design, validate::trainingLabels(labels, split, kNone), fit.ridge, toleranceAt(fit.ridge), weights,
                 job);
  const Indices tested = indicesWhere(sizeOf(labels), [&](int cell) { return split.roles[cell] == validate::kTest; });
  tuning.heldOutLogits(tested, Eigen::placeholders::all) =
      logitsOf(design, weights, job)(tested, Eigen::placeholders::all);
  DenseMatrix heldOut = tuning.heldOutLogits / static_cast<float>(fit.temperature);
  softmax(heldOut);
  fit.heldOut = toVector(DenseMatrix(tuning.heldOutLogits.array().isNaN().select(tuning.heldOutLogits, heldOut)));

  fitMultinomial(design, labels, fit.ridge, toleranceAt(fit.ridge), weights, job);
  weights.bottomRows(1) -= means.lazyProduct(weights.topRows(design.cols())).eval();
  auto kernelWeights = weights.middleRows(design.cols() - whitener.cols(), whitener.cols());
  kernelWeights = product(whitener, kernelWeights, job);
  classifier.weights = toVector(DenseMatrix(weights / static_cast<float>(fit.temperature)));
  design.resize(0, 0);
  fit.probabilities = classifyCells(features, classifier, job);
  return fit;
}

}  // namespace celldial::classify
