#include "classify/kernel_classifier.hpp"

#include <cmath>

#include "base/products.hpp"
#include "base/simd.hpp"
#include "base/symmetric_eigen.hpp"
#include "classify/tuning.hpp"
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

constexpr int kCellGrain = 512;
constexpr int kFewestCellsForSpectrum = 5000;  // fewer get a strong ridge, and converge soon without it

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

int piecesAt(const std::vector<float>& knots) { return knots.empty() ? 0 : sizeOf(knots) + 1; }

DenseMatrix expand(const DenseMatrix& inputs, const std::vector<float>& knots, const DenseMatrix& kernels) {
  const int pieces = piecesAt(knots);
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
    job.checkpoint();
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

/// A block of cells at a time, so that their expanded features stay in cache.
std::vector<float> classifyInputs(const DenseMatrix& inputs, const Classifier& classifier, Job& job) {
  DenseMatrix probabilities(inputs.rows(), classifier.labels);
  job.forRanges(static_cast<int>(inputs.rows()), kCellGrain, [&](int begin, int end) {
    const DenseMatrix some = inputs.middleRows(begin, end - begin);
    const DenseMatrix design = expand(some, classifier.knots, kernelsOf(some, classifier, job));
    DenseMatrix logits = logitsOf(design, tableOf(classifier.weights, design.cols() + 1), job);
    softmax(logits);
    probabilities.middleRows(begin, end - begin) = logits;
  });
  return toVector(probabilities);
}

DenseMatrix whitenedDesign(const DenseMatrix& inputs, const Classifier& classifier, const DenseMatrix& whitener,
                           Job& job) {
  DenseMatrix design(inputs.rows(), inputs.cols() * (1 + piecesAt(classifier.knots)) + whitener.cols());
  job.forRanges(static_cast<int>(inputs.rows()), kCellGrain, [&](int begin, int end) {
    const DenseMatrix some = inputs.middleRows(begin, end - begin);
    design.middleRows(begin, end - begin) =
        expand(some, classifier.knots, product(kernelsOf(some, classifier, job), whitener, job));
  });
  return design;
}

/// Centres each column, and returns its mean.
Eigen::RowVectorXf centre(DenseMatrix& design, Job& job) {
  Eigen::RowVectorXf means(design.cols());
  job.forEach(sizeOf(means), [&](int column) {
    means[column] = static_cast<float>(design.col(column).cast<double>().mean());
    design.col(column).array() -= means[column];
  });
  return means;
}

}  // namespace

std::vector<float> classifyCells(const DenseMatrix& features, const Classifier& classifier, Job& job) {
  return classifyInputs(inputsOf(features, classifier, job), classifier, job);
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
        embed::componentsOfDrawnCells(features, std::clamp(sizeOf(labels) / 2, 1, kComponents), seed, job).loadings);
  }
  const DenseMatrix inputs = inputsOf(features, classifier, job);
  classifier.inputs = static_cast<int>(inputs.cols());
  const double squares = inputs.cast<double>().squaredNorm();
  job.checkpoint();
  classifier.kernelRate = static_cast<double>(inputs.rows()) / squares;
  classifier.centres = centresOf(inputs, seed, job);

  // The kernels are given as much variance in all as the inputs have.
  DenseMatrix whitener = kernelWhitener(classifier, job);
  DenseMatrix design = whitenedDesign(inputs, classifier, whitener, job);
  Eigen::RowVectorXf means = centre(design, job);
  auto kernels = design.rightCols(whitener.cols());
  const auto boost = static_cast<float>(std::sqrt(squares) / (kernels.cast<double>().norm() + 1e-6));
  job.forEach(static_cast<int>(kernels.cols()), [&](int column) { kernels.col(column) *= boost; });
  means.tail(whitener.cols()) *= boost;
  whitener *= boost;

  const bool many = design.rows() >= kFewestCellsForSpectrum;
  const Spectrum found = many ? spectrumOf(design, seed, job) : Spectrum{};
  const Spectrum* spectrum = many ? &found : nullptr;
  Tuning tuning = tuneRidge(design, spectrum, labels, split, job);
  fit.ridge = tuning.ridge;
  fit.temperature = tuning.temperature;
  Weights& weights = tuning.meanWeights;
  fitMultinomial(design, validate::trainingLabels(labels, split, kNone), fit.ridge, toleranceAt(fit.ridge), weights,
                 job, spectrum);
  const Indices tested = indicesWhere(sizeOf(labels), [&](int cell) { return split.roles[cell] == validate::kTest; });
  tuning.heldOutLogits(tested, Eigen::placeholders::all) =
      logitsOf(design, weights, job)(tested, Eigen::placeholders::all);
  DenseMatrix heldOut = tuning.heldOutLogits / static_cast<float>(fit.temperature);
  softmax(heldOut);
  fit.heldOut = toVector(DenseMatrix(tuning.heldOutLogits.array().isNaN().select(tuning.heldOutLogits, heldOut)));

  fitMultinomial(design, labels, fit.ridge, toleranceAt(fit.ridge), weights, job, spectrum);
  weights.bottomRows(1) -= means.lazyProduct(weights.topRows(design.cols())).eval();
  auto kernelWeights = weights.middleRows(design.cols() - whitener.cols(), whitener.cols());
  kernelWeights = product(whitener, kernelWeights, job);
  classifier.weights = toVector(DenseMatrix(weights / static_cast<float>(fit.temperature)));
  fit.probabilities = classifyInputs(inputs, classifier, job);
  return fit;
}

}  // namespace celldial::classify
