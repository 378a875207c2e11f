#include "embed/principal_components.hpp"

#include "base/products.hpp"
#include "base/random.hpp"
#include "base/symmetric_eigen.hpp"

namespace celldial::embed {
namespace {

constexpr int kMostGenesForExact = 128;
constexpr int kOversampling = 6;
constexpr int kPowerIterations = 2;
constexpr int kDrawnCells = 16000;

/// An orthonormal basis of the columns' span. Their Gram matrix is too ill-conditioned for float.
DenseMatrix orthonormalise(const DenseMatrix& columns, Job& job) {
  const Eigen::MatrixXd exact = columns.cast<double>();
  const SymmetricEigen eigen = symmetricEigen(exact.transpose() * exact);
  const auto rank = std::max<Eigen::Index>(1, (eigen.values.array() > 1e-11 * eigen.values[0]).count());
  const Eigen::VectorXd factors = eigen.values.head(rank).array().max(1e-30).rsqrt();
  return product(columns, (eigen.vectors.leftCols(rank) * factors.asDiagonal()).cast<float>(), job);
}

DenseMatrix leadingSubspace(const DenseMatrix& centred, int width, uint32_t seed, Job& job) {
  Random random(seed, Stream::kComponents);
  DenseMatrix basis(centred.cols(), width);
  for (float& value : basis.reshaped()) value = static_cast<float>(random.normal());
  for (int iteration = 0; iteration < kPowerIterations; ++iteration) {
    basis = orthonormalise(crossProduct(centred, product(centred, basis, job), job), job);
  }
  return basis;
}

}  // namespace

PrincipalComponents principalComponents(const DenseMatrix& centred, int count, uint32_t seed, Job& job) {
  const Eigen::Index genes = centred.cols();
  const DenseMatrix basis = genes <= std::max(kMostGenesForExact, count + kOversampling)
                                ? DenseMatrix(DenseMatrix::Identity(genes, genes))
                                : leadingSubspace(centred, count + kOversampling, seed, job);
  const DenseMatrix projected = product(centred, basis, job);
  const SymmetricEigen eigen = symmetricEigen(crossProduct(projected, projected, job).cast<double>());
  const DenseMatrix rotation = eigen.vectors.leftCols(std::min<Eigen::Index>(count, basis.cols())).cast<float>();
  return {.scores = product(projected, rotation, job), .loadings = product(basis, rotation, job)};
}

Indices cellsForComponents(int cells, uint32_t seed) {
  if (cells <= 2 * kDrawnCells) return sequence(cells);  // too little would be saved
  Indices drawn = Random(seed, Stream::kComponents, 1).sample(sequence(cells), kDrawnCells);
  std::ranges::sort(drawn);
  return drawn;
}

PrincipalComponents componentsOfDrawnCells(const DenseMatrix& centred, int count, uint32_t seed, Job& job) {
  const Indices drawn = cellsForComponents(static_cast<int>(centred.rows()), seed);
  if (sizeOf(drawn) == centred.rows()) return principalComponents(centred, count, seed, job);
  DenseMatrix sample(sizeOf(drawn), centred.cols());
  job.forEach(static_cast<int>(centred.cols()), [&](int gene) { sample.col(gene) = centred(drawn, gene); });
  return principalComponents(sample, count, seed, job);
}

}  // namespace celldial::embed
