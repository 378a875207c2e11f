#pragma once

#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <string>

#include "base/random.hpp"
#include "matrix/summary.hpp"
#include "preprocess/expression.hpp"

namespace celldial::testing {

/// The matrices in a file that tests/fixtures/make.R wrote.
inline std::map<std::string, Eigen::MatrixXd> fixture(const std::string& file) {
  std::ifstream input("tests/fixtures/" + file);
  REQUIRE(input.good());
  std::map<std::string, Eigen::MatrixXd> parts;
  std::string name;
  for (int rows = 0, columns = 0; input >> name >> rows >> columns;) {
    parts[name].resize(rows, columns);
    for (double& value : parts[name].reshaped()) input >> value;
  }
  return parts;
}

inline Random randomStream(int task) { return {1, Stream::kSplit, task}; }

inline DenseMatrix normalMatrix(Eigen::Index rows, Eigen::Index columns, Random& random) {
  DenseMatrix values(rows, columns);
  for (float& value : values.reshaped()) value = static_cast<float>(random.normal());
  return values;
}

inline matrix::SparseMatrix sparseOf(const DenseMatrix& values) {
  std::vector<matrix::Entry> entries;
  for (int gene = 0; gene < values.cols(); ++gene) {
    for (int cell = 0; cell < values.rows(); ++cell) {
      if (values(cell, gene) != 0) entries.push_back({.gene = gene, .cell = cell, .value = values(cell, gene)});
    }
  }
  matrix::MatrixBuilder builder;
  builder.add(entries);
  return builder.finish(static_cast<int>(values.rows()), static_cast<int>(values.cols()));
}

inline DenseMatrix denseOf(const matrix::SparseMatrix& sparse) {
  DenseMatrix values(sparse.cellCount(), sparse.geneCount());
  for (int gene = 0; gene < values.cols(); ++gene) values.col(gene) = asArray(matrix::storedValues(sparse, gene));
  return values;
}

inline preprocess::Expression expressionOf(const matrix::SparseMatrix& sparse,
                                           const preprocess::Normalisation& normalisation = {}) {
  Job job;
  const Indices cells = sequence(sparse.cellCount());
  return {sparse, cells, matrix::cellTotals(sparse, sequence(sparse.geneCount()), job).sums,
          preprocess::geneShares(sparse, cells, job), normalisation};
}

template <typename Actual, typename Expected>
double largestDifference(const Actual& actual, const Expected& expected) {
  REQUIRE(actual.rows() == expected.rows());
  REQUIRE(actual.cols() == expected.cols());
  return (actual.template cast<double>().array() - expected.template cast<double>().array())
      .abs()
      .template maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace celldial::testing
