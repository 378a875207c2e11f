#include "classify/multinomial.hpp"

#include <cmath>
#include <deque>
#include <optional>

#include "base/products.hpp"
#include "base/simd.hpp"

namespace celldial::classify {
namespace {

float dot(const DenseMatrix& a, const DenseMatrix& b) { return a.cwiseProduct(b).sum(); }

struct Correction {
  DenseMatrix step;
  DenseMatrix gradientChange;
  float inverseCurvature;
};

/// The two-loop recursion: minus the remembered inverse Hessian times `gradient`.
DenseMatrix descentDirection(const std::deque<Correction>& memory, const DenseMatrix& gradient,
                             const std::optional<Preconditioner>& preconditioner, Job& job) {
  DenseMatrix direction = -gradient;
  if (memory.empty())
    return preconditioner ? preconditioner->solve(direction, job) : direction / std::max(gradient.norm(), 1.0F);
  std::vector<float> shares(memory.size());
  for (int index = sizeOf(memory) - 1; index >= 0; --index) {
    shares[index] = memory[index].inverseCurvature * dot(memory[index].step, direction);
    direction -= shares[index] * memory[index].gradientChange;
  }
  const DenseMatrix& lastChange = memory.back().gradientChange;
  if (preconditioner) direction = preconditioner->solve(direction, job);
  direction /= memory.back().inverseCurvature *
               (preconditioner ? dot(lastChange, preconditioner->solve(lastChange, job)) : lastChange.squaredNorm());
  for (int index = 0; index < sizeOf(memory); ++index) {
    direction += (shares[index] - memory[index].inverseCurvature * dot(memory[index].gradientChange, direction)) *
                 memory[index].step;
  }
  return direction;
}

/// The mean cross-entropy. `logits` become its gradient in them.
double crossEntropy(DenseMatrix& logits, const Indices& labels) {
  softmax(logits);
  Eigen::VectorXf counted = Eigen::VectorXf::Zero(logits.rows());
  Eigen::VectorXf own = Eigen::VectorXf::Ones(logits.rows());
  for (int cell = 0; cell < sizeOf(labels); ++cell) {
    if (labels[cell] == kNone) continue;
    counted[cell] = 1;
    own[cell] = logits(cell, labels[cell])--;
  }
  const float cells = counted.sum();
  logits.array().colwise() *= (counted / cells).array().eval();
  simd::transform(own.data(), sizeOf(own), simd::log);
  return -own.cast<double>().sum() / cells;
}

}  // namespace

DenseMatrix logitsOf(const DenseMatrix& features, const Weights& weights, Job& job) {
  DenseMatrix logits = product(features, weights.topRows(features.cols()), job);
  logits.rowwise() += weights.row(features.cols());
  return logits;
}

void softmax(DenseMatrix& logits) {
  Eigen::VectorXf perCell = logits.col(0);
  for (const auto column : logits.colwise()) perCell = perCell.cwiseMax(column);
  logits.colwise() -= perCell;
  simd::transform(logits.data(), sizeOf(logits),
                  [](simd::Floats logit) { return simd::exp(simd::max(logit, simd::splat(-40))); });
  perCell.setZero();
  for (const auto column : logits.colwise()) perCell += column;
  logits.array().colwise() *= perCell.array().inverse().eval();
}

void fitMultinomial(const DenseMatrix& features, const Indices& labels, double ridge, double tolerance,
                    Weights& weights, Job& job, const Spectrum* spectrum) {
  constexpr int kMostIterations = 300;
  constexpr size_t kMemory = 8;
  const Eigen::Index count = features.cols();
  const auto objective = [&](const Weights& at, DenseMatrix& logits) {
    return crossEntropy(logits, labels) + ridge * at.topRows(count).cast<double>().squaredNorm() / 2;
  };
  const auto gradientOf = [&](const DenseMatrix& slopes) {
    DenseMatrix gradient(weights.rows(), weights.cols());
    gradient << crossProduct(features, slopes, job) + static_cast<float>(ridge) * weights.topRows(count),
        slopes.colwise().sum();
    return gradient;
  };
  DenseMatrix logits = logitsOf(features, weights, job);
  std::optional<Preconditioner> preconditioner;
  if (spectrum != nullptr) {
    DenseMatrix probabilities = logits;
    softmax(probabilities);
    preconditioner.emplace(*spectrum, probabilities, ridge, job);
  }
  DenseMatrix slopes = logits;
  double value = objective(weights, slopes);
  DenseMatrix gradient = gradientOf(slopes);
  std::deque<Correction> memory;
  for (int iteration = 0; iteration < kMostIterations && gradient.norm() > tolerance; ++iteration) {
    DenseMatrix step = descentDirection(memory, gradient, preconditioner, job);
    DenseMatrix logitStep = logitsOf(features, step, job);
    double trial = 0;
    for (int halvings = 0;; ++halvings, step /= 2, logitStep /= 2) {
      if (halvings == 20) return;  // float precision is spent
      slopes = logits + logitStep;
      trial = objective(weights + step, slopes);
      if (trial <= value + 1e-4 * dot(gradient, step) + 1e-8) break;
    }
    value = trial;
    weights += step;
    logits += logitStep;
    DenseMatrix change = -gradient;
    gradient = gradientOf(slopes);
    change += gradient;
    const float curvature = dot(step, change);
    if (curvature > 0)
      memory.push_back(
          {.step = std::move(step), .gradientChange = std::move(change), .inverseCurvature = 1 / curvature});
    if (memory.size() > kMemory) memory.pop_front();
  }
}

std::vector<double> multinomialImportance(const DenseMatrix& features, const Indices& labels, Job& job) {
  constexpr double kRidge = 0.05;  // with more genes than cells there is no optimum without one
  Weights weights = Weights::Zero(features.cols() + 1, std::ranges::max(labels) + 1);
  fitMultinomial(features, labels, kRidge, 1e-3, weights, job);
  return toVector(weights.topRows(features.cols()).rowwise().squaredNorm().cast<double>().eval());
}

}  // namespace celldial::classify
