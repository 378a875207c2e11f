#pragma once

#include <span>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial {

using MatrixView = Eigen::Ref<const DenseMatrix>;
using MutableMatrixView = Eigen::Ref<DenseMatrix>;

/// result += a b
void addProduct(MatrixView a, MatrixView b, MutableMatrixView result);

/// result += aᵀ b
void addCrossProduct(MatrixView a, MatrixView b, MutableMatrixView result);

/// a b, on threads.
DenseMatrix product(MatrixView a, MatrixView b, Job& job);

/// aᵀ b, on threads.
DenseMatrix crossProduct(MatrixView a, MatrixView b, Job& job);

/// The dot product of `vector` with each of the named columns of `a`.
void dotColumns(const DenseMatrix& a, std::span<const int> columns, const float* vector, float* dots);

/// The sum of the named columns of `a`, each times its weight.
Eigen::VectorXf combineColumns(const DenseMatrix& a, std::span<const int> columns, const float* weights);

/// `dotColumns` for each of `vectors`, on threads and in one pass over `a`: named columns × vectors.
DenseMatrix dotColumns(const DenseMatrix& a, std::span<const int> columns, const DenseMatrix& vectors, Job& job);

/// `combineColumns` for each column of `weights`, on threads and in one pass over `a`.
DenseMatrix combineColumns(const DenseMatrix& a, std::span<const int> columns, const DenseMatrix& weights, Job& job);

}  // namespace celldial
