#include <cmath>
#include <numbers>

#include "base/symmetric_eigen.hpp"
#include "embed/principal_components.hpp"
#include "preprocess/features.hpp"
#include "preprocess/gene_choice.hpp"
#include "preprocess/variance_trend.hpp"
#include "support.hpp"

namespace celldial::testing {
namespace {

using namespace preprocess;

/// The share of the true nearest neighbours, found by sorting all angles, that `found` has.
double recall(const DenseMatrix& points, const embed::Neighbours& found, int stride) {
  const DenseMatrix unit = points.rowwise().normalized();
  double hits = 0;
  double wanted = 0;
  for (int cell = 0; cell < unit.rows(); cell += stride) {
    const Indices order = sortOrder((-unit.lazyProduct(unit.row(cell).transpose())).eval());
    for (int rank = 0; rank < found.rows(); ++rank, ++wanted)
      hits += static_cast<double>((found.col(cell).array() == order[rank]).any());
  }
  return hits / wanted;
}

}  // namespace

TEST_CASE("each transform follows its formula") {
  Job job;
  const DenseMatrix counts{{1, 0, 9}, {6, 20, 4}};
  const matrix::SparseMatrix sparse = sparseOf(counts);
  const auto transformed = [&](Transform transform) {
    const Normalisation normalisation{
        .transform = transform, .referenceTotal = 20, .ctCeiling = 10, .cofactor = 5, .residualClip = 1.8};
    return expressionOf(sparse, normalisation).dense(sequence(3), job);
  };
  const Eigen::ArrayXXf sized = counts.array().colwise() * Eigen::Array2f(2, 2.0F / 3);
  CHECK(largestDifference(transformed(Transform::kLog), sized.log1p() / std::numbers::ln2_v<float>) < 1e-6);
  CHECK(largestDifference(transformed(Transform::kNone), counts) == 0);
  CHECK(largestDifference(transformed(Transform::kCt), DenseMatrix{{9, 0, 1}, {4, 0, 6}}) == 0);
  CHECK(largestDifference(transformed(Transform::kDeltaCt), DenseMatrix{{9, 10, 1}, {4, 0, 6}}) == 0);
  CHECK(transformed(Transform::kArcsinh)(1, 1) == doctest::Approx(std::log(4 + std::sqrt(17))));
  const Eigen::ArrayXXf expected = counts.rowwise().sum() * counts.colwise().sum() / counts.sum();
  const Eigen::ArrayXXf residuals = (counts.array() - expected) / (expected + expected.square() / 100).sqrt();
  CHECK(largestDifference(transformed(Transform::kPearson), residuals.min(1.8F).max(-1.8F)) < 1e-6);
}

TEST_CASE("rare and constant genes are dropped and counted") {
  Job job;
  DenseMatrix values = DenseMatrix::Zero(200, 4);
  values.col(0).head(2).setOnes();  // exactly 1% of the cells
  values.col(1).head(3).setOnes();
  values.col(2).setConstant(0.1F);
  const matrix::SparseMatrix sparse = sparseOf(values);
  const GeneChoice choice =
      chooseGenes(expressionOf(sparse), sequence(4), {.rule = GeneRule::kAll, .minDetected = 0.01, .maxGenes = 9}, job);
  CHECK(choice.genes == Indices{1});
  CHECK(choice.rare == 2);
  CHECK(choice.constant == 1);
}

TEST_CASE("variable genes overlap scran's by 95% on real data") {
  auto r = fixture("variance-trend.txt");
  const VarianceModel model = modelVariance(toVector(r["means"]), toVector(r["variances"]));
  const Eigen::ArrayX<bool> ours = asArray(model.falseDiscoveryRate) <= 0.1 && asArray(model.biological) >= 0.5;
  const Eigen::ArrayX<bool> theirs = r["kept"].array() == 1;
  REQUIRE(theirs.count() > 20);
  CHECK((ours && theirs).count() >= 0.95 * (ours || theirs).count());
  CHECK(largestDifference(asArray(model.biological), r["biological"]) < 0.1);
}

TEST_CASE("correlated genes follow R's Spearman correlation, and ignore unlabelled cells") {
  Job job;
  auto r = fixture("statistics.txt");
  DenseMatrix values = DenseMatrix::Constant(250, 1, -9);
  values.topRows(200) = r["a"].cast<float>();
  Indices labels = toVector((r["b"].array() - r["b"].minCoeff()).cast<int>().eval());
  labels.resize(250, kNone);
  const matrix::SparseMatrix sparse = sparseOf(values);
  CHECK(correlatedGenes(expressionOf(sparse), {0}, {labels}, r["spearman"](0) - 1e-6, job)[0].size() == 1);
  CHECK(correlatedGenes(expressionOf(sparse), {0}, {labels}, r["spearman"](0) + 1e-6, job)[0].empty());
}

TEST_CASE("randomised components match the exact leading variances") {
  Job job;
  Random random = randomStream(0);
  const DenseMatrix values =
      normalMatrix(100, 3, random).lazyProduct(normalMatrix(3, 150, random)) + normalMatrix(100, 150, random);
  const Eigen::VectorXd exact = symmetricEigen(values.lazyProduct(values.transpose()).cast<double>()).values.head(3);
  const Eigen::VectorXd found =
      embed::principalComponents(values, 3, 1, job).scores.colwise().squaredNorm().cast<double>();
  CHECK(largestDifference(found.cwiseQuotient(exact), Eigen::Vector3d::Ones()) < 1e-3);
}

TEST_CASE("components learned from a part of many cells score all of them") {
  Job job(2);
  Random random = randomStream(0);
  constexpr int kCells = 33000;
  REQUIRE(sizeOf(embed::cellsForComponents(kCells, 1)) < kCells);
  const DenseMatrix factor = normalMatrix(kCells, 1, random);
  const matrix::SparseMatrix sparse = sparseOf(normalMatrix(kCells, 4, random) + factor.replicate(1, 4));
  const CellComponents found = componentsOf(expressionOf(sparse), sequence(4), 2, 1, job);
  // Four genes that correlate by ½ have a first eigenvalue of 2.5, and their sum correlates with the factor by √0.8.
  CHECK(largestDifference(asArray(found.explained), Eigen::Array2d(2.5, 0.5) / 4) < 0.01);
  CHECK(std::abs(std::abs(found.scores.col(0).normalized().dot(factor.col(0).normalized())) - std::sqrt(0.8)) < 0.01);
}

TEST_CASE("neighbours are exact for few cells, and nearly so for many") {
  Job job(2);
  Random random = randomStream(0);
  const DenseMatrix few = normalMatrix(1100, 7, random);
  CHECK(recall(few, embed::nearestByAngle(few, 10, 1, job), 10) == 1);
  const DenseMatrix many = normalMatrix(embed::kMostCellsForExactSearch + 1, 8, random);
  CHECK(recall(many, embed::nearestByAngle(many, 10, 1, job), 200) > 0.98);
}

TEST_CASE("features are scaled means over neighbours") {
  Job job;
  Random random = randomStream(0);
  const DenseMatrix values = normalMatrix(90, 19, random);
  const matrix::SparseMatrix sparse = sparseOf(values);
  const Expression expression = expressionOf(sparse);
  const embed::Neighbours neighbours =
      smoothingNeighbours(expression, sequence(19),
                          {.smoothing = Smoothing::kCorrelation, .neighbours = 10, .components = 0, .seed = 1}, job);
  REQUIRE(neighbours.rows() == 6);
  CHECK(recall(values.colwise() - values.rowwise().mean(), neighbours, 1) == 1);

  DenseMatrix means(90, 19);
  for (int cell = 0; cell < 90; ++cell)
    means.row(cell) = values(neighbours.col(cell), Eigen::placeholders::all).colwise().mean();
  means.rowwise() -= means.colwise().mean().eval();
  CHECK(largestDifference(makeFeatures(expression, sequence(19), neighbours, job).values,
                          means.colwise().normalized() * std::sqrt(89.0F)) < 1e-4);
}

}  // namespace celldial::testing
