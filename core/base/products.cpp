#include "base/products.hpp"

#include <array>

#include "base/simd.hpp"

namespace celldial {
namespace {

using simd::Floats;
using simd::kLanes;

// Tiles are as large as fits in the registers that browsers' compilers leave free.
constexpr int kTileRows = 2 * kLanes;
constexpr int kTileColumns = 4;
constexpr int kCrossTileColumns = 3;
constexpr int kCrossTileRows = 2;

constexpr int kPanelRows = 128;
constexpr int kPanelDepth = 128;
constexpr int kCrossDepth = 1024;
constexpr int kCrossColumns = 96;
constexpr int kCombinedColumns = 6;

template <size_t Count>
using Columns = std::array<const float*, Count>;

/// Pointers into `Count` columns from `first` on. Past the last column it repeats, so edges need no kernel of their
/// own.
template <size_t Count>
Columns<Count> columnsFrom(const MatrixView& matrix, int row, int first) {
  Columns<Count> columns{};
  for (int offset = 0; offset < sizeOf(columns); ++offset) {
    columns[offset] = matrix.col(std::min<Eigen::Index>(first + offset, matrix.cols() - 1)).data() + row;
  }
  return columns;
}

template <size_t Left, size_t Right>
std::array<float, Left * Right> dotTile(const Columns<Left>& left, const Columns<Right>& right, int depth) {
  std::array<Floats, Left * Right> sums{};
  int index = 0;
#pragma GCC unroll 1
  for (; index + kLanes <= depth; index += kLanes) {
    for (size_t r = 0; r < Right; ++r) {
      const Floats shared = simd::load(right[r] + index);
      for (size_t l = 0; l < Left; ++l) sums[r * Left + l] += simd::load(left[l] + index) * shared;
    }
  }
  std::array<float, Left * Right> dots{};
  for (size_t pair = 0; pair < dots.size(); ++pair) dots[pair] = simd::sum(sums[pair]);
  for (; index < depth; ++index) {
    for (size_t pair = 0; pair < dots.size(); ++pair)
      dots[pair] += left[pair % Left][index] * right[pair / Left][index];
  }
  return dots;
}

using Tile = Eigen::Matrix<float, kTileRows, kTileColumns>;

void multiplyTile(const float* strip, const Columns<kTileColumns>& right, int depth, Tile& tile) {
  std::array<Floats, kTileColumns> upper{};
  std::array<Floats, kTileColumns> lower{};
#pragma GCC unroll 1
  for (int index = 0; index < depth; ++index, strip += kTileRows) {
    const Floats top = simd::load(strip);
    const Floats bottom = simd::load(strip + kLanes);
    for (int column = 0; column < kTileColumns; ++column) {
      const Floats factor = simd::splat(right[column][index]);
      upper[column] += top * factor;
      lower[column] += bottom * factor;
    }
  }
  for (int column = 0; column < kTileColumns; ++column) {
    simd::store(&tile(0, column), upper[column]);
    simd::store(&tile(kLanes, column), lower[column]);
  }
}

/// Lays `block` out as strips of `kTileRows` rows, each contiguous along the depth.
void packStrips(const MatrixView& block, Eigen::Matrix<float, kTileRows, Eigen::Dynamic>& strips) {
  const int rows = static_cast<int>(block.rows());
  const Eigen::Index depth = block.cols();
  const int wholeStrips = rows / kTileRows;
  const int rest = rows % kTileRows;
  for (Eigen::Index index = 0; index < depth; ++index) {
    const float* source = block.col(index).data();
    for (int strip = 0; strip < wholeStrips; ++strip, source += kTileRows) {
      std::copy_n(source, kTileRows, &strips(0, strip * depth + index));
    }
    if (rest == 0) continue;
    strips.col(wholeStrips * depth + index).setZero();
    std::copy_n(source, rest, &strips(0, wholeStrips * depth + index));
  }
}

void addPanelProduct(const float* strips, const MatrixView& b, MutableMatrixView result) {
  const int depth = static_cast<int>(b.rows());
  Tile tile;
  for (int column = 0; column < b.cols(); column += kTileColumns) {
    const auto right = columnsFrom<kTileColumns>(b, 0, column);
    const auto columns = std::min<Eigen::Index>(kTileColumns, b.cols() - column);
    for (int row = 0; row < result.rows(); row += kTileRows) {
      multiplyTile(strips + static_cast<ptrdiff_t>(row) * depth, right, depth, tile);
      const auto rows = std::min<Eigen::Index>(kTileRows, result.rows() - row);
      if (rows < kTileRows) {
        result.block(row, column, rows, columns) += tile.topLeftCorner(rows, columns);
        continue;
      }
      for (int offset = 0; offset < columns; ++offset) {
        float* target = &result(row, column + offset);
        simd::store(target, simd::load(target) + simd::load(&tile(0, offset)));
        simd::store(target + kLanes, simd::load(target + kLanes) + simd::load(&tile(kLanes, offset)));
      }
    }
  }
}

/// result += aᵀ b, where `columnOf(i)` points to the i-th column of a.
template <typename ColumnOf>
void addCrossBlock(ColumnOf columnOf, const MatrixView& b, MutableMatrixView result) {
  const int rows = static_cast<int>(result.rows());
  for (int row = 0; row < rows; row += kCrossTileRows) {
    Columns<kCrossTileRows> left{};
    for (int offset = 0; offset < kCrossTileRows; ++offset) left[offset] = columnOf(std::min(row + offset, rows - 1));
    for (int column = 0; column < b.cols(); column += kCrossTileColumns) {
      const auto dots = dotTile(left, columnsFrom<kCrossTileColumns>(b, 0, column), static_cast<int>(b.rows()));
      for (int pair = 0; pair < sizeOf(dots); ++pair) {
        const int i = row + pair % kCrossTileRows;
        const int j = column + pair / kCrossTileRows;
        if (i < rows && j < b.cols()) result(i, j) += dots[pair];
      }
    }
  }
}

template <typename ColumnOf>
void addCrossBlocks(ColumnOf columnOf, const MatrixView& b, MutableMatrixView result) {
  // With few columns in b, all of it stays in cache and a is best streamed in long runs.
  const Eigen::Index step = b.cols() <= 4 * kCrossTileColumns ? 8 * kCrossDepth : kCrossDepth;
  for (Eigen::Index start = 0; start < b.rows(); start += step) {
    const auto depth = std::min(step, b.rows() - start);
    for (Eigen::Index column = 0; column < b.cols(); column += kCrossColumns) {
      const auto columns = std::min<Eigen::Index>(kCrossColumns, b.cols() - column);
      addCrossBlock([&](int index) { return columnOf(index) + start; }, b.block(start, column, depth, columns),
                    result.middleCols(column, columns));
    }
  }
}

/// targets[t] += Σ factors(s, t) × sources[s], over `rows` rows.
template <size_t Targets>
void addCombinations(const Columns<kCombinedColumns>& sources,
                     const Eigen::Matrix<float, kCombinedColumns, Targets>& factors,
                     const std::array<float*, Targets>& targets, int rows) {
  std::array<Floats, kCombinedColumns * Targets> splats{};
  for (size_t pair = 0; pair < splats.size(); ++pair) splats[pair] = simd::splat(factors.data()[pair]);
  int row = 0;
#pragma GCC unroll 1
  for (; row + kLanes <= rows; row += kLanes) {
    std::array<Floats, kCombinedColumns> values{};
    for (size_t s = 0; s < kCombinedColumns; ++s) values[s] = simd::load(sources[s] + row);
    for (size_t t = 0; t < Targets; ++t) {
      Floats sum = simd::load(targets[t] + row);
      for (size_t s = 0; s < kCombinedColumns; ++s) sum += splats[t * kCombinedColumns + s] * values[s];
      simd::store(targets[t] + row, sum);
    }
  }
  for (; row < rows; ++row) {
    for (size_t pair = 0; pair < splats.size(); ++pair)
      targets[pair / kCombinedColumns][row] += factors.data()[pair] * sources[pair % kCombinedColumns][row];
  }
}

/// Adds to `Targets` columns of `result` the combinations of the named columns of `a` that `weights` gives.
template <size_t Targets>
void addCombinedColumns(const MatrixView& a, std::span<const int> columns, const MatrixView& weights,
                        MutableMatrixView result) {
  const Indices used = indicesWhere(sizeOf(columns), [&](int index) { return !weights.row(index).isZero(0); });
  std::array<float*, Targets> targets{};
  for (int target = 0; target < sizeOf(targets); ++target) targets[target] = result.col(target).data();
  for (int first = 0; first < sizeOf(used); first += kCombinedColumns) {
    Columns<kCombinedColumns> sources{};
    Eigen::Matrix<float, kCombinedColumns, Targets> factors;
    for (int offset = 0; offset < sizeOf(sources); ++offset) {
      const int index = used[std::min(first + offset, sizeOf(used) - 1)];
      sources[offset] = a.col(columns[index]).data();
      factors.row(offset) = weights.row(index) * static_cast<float>(first + offset < sizeOf(used));
    }
    addCombinations<Targets>(sources, factors, targets, static_cast<int>(a.rows()));
  }
}

}  // namespace

void addProduct(MatrixView a, MatrixView b, MutableMatrixView result) {
  Eigen::Matrix<float, kTileRows, Eigen::Dynamic> strips(kTileRows, kPanelRows / kTileRows * kPanelDepth);
  for (Eigen::Index start = 0; start < a.cols(); start += kPanelDepth) {
    const auto depth = std::min<Eigen::Index>(kPanelDepth, a.cols() - start);
    for (Eigen::Index row = 0; row < a.rows(); row += kPanelRows) {
      const auto rows = std::min<Eigen::Index>(kPanelRows, a.rows() - row);
      packStrips(a.block(row, start, rows, depth), strips);
      addPanelProduct(strips.data(), b.middleRows(start, depth), result.middleRows(row, rows));
    }
  }
}

void addCrossProduct(MatrixView a, MatrixView b, MutableMatrixView result) {
  addCrossBlocks([&](int column) { return a.col(column).data(); }, b, result);
}

DenseMatrix product(MatrixView a, MatrixView b, Job& job) {
  DenseMatrix result = DenseMatrix::Zero(a.rows(), b.cols());
  job.forRanges(static_cast<int>(a.rows()), kPanelRows, [&](int begin, int end) {
    addProduct(a.middleRows(begin, end - begin), b, result.middleRows(begin, end - begin));
  });
  return result;
}

DenseMatrix crossProduct(MatrixView a, MatrixView b, Job& job) {
  DenseMatrix result = DenseMatrix::Zero(a.cols(), b.cols());
  job.forRanges(static_cast<int>(a.cols()), 8 * kCrossTileColumns, [&](int begin, int end) {
    addCrossProduct(a.middleCols(begin, end - begin), b, result.middleRows(begin, end - begin));
  });
  return result;
}

void dotColumns(const DenseMatrix& a, std::span<const int> columns, const float* vector, float* dots) {
  constexpr int kGroup = 6;
  const int count = sizeOf(columns);
  for (int first = 0; first < count; first += kGroup) {
    Columns<kGroup> left{};
    for (int offset = 0; offset < kGroup; ++offset) left[offset] = &a(0, columns[std::min(first + offset, count - 1)]);
    const auto group = dotTile(left, Columns<1>{vector}, static_cast<int>(a.rows()));
    std::copy_n(group.begin(), std::min(kGroup, count - first), dots + first);
  }
}

DenseMatrix dotColumns(const DenseMatrix& a, std::span<const int> columns, const DenseMatrix& vectors, Job& job) {
  DenseMatrix dots = DenseMatrix::Zero(sizeOf(columns), vectors.cols());
  job.forRanges(sizeOf(columns), 8 * kCrossTileColumns, [&](int begin, int end) {
    if (vectors.cols() == 1) {
      dotColumns(a, columns.subspan(begin, end - begin), vectors.data(), &dots(begin, 0));
    } else {
      addCrossBlocks([&](int index) { return &a(0, columns[begin + index]); }, vectors,
                     dots.middleRows(begin, end - begin));
    }
  });
  return dots;
}

Eigen::VectorXf combineColumns(const DenseMatrix& a, std::span<const int> columns, const float* weights) {
  Eigen::VectorXf result = Eigen::VectorXf::Zero(a.rows());
  addCombinedColumns<1>(a, columns, Eigen::Map<const DenseMatrix>(weights, sizeOf(columns), 1), result);
  return result;
}

DenseMatrix combineColumns(const DenseMatrix& a, std::span<const int> columns, const DenseMatrix& weights, Job& job) {
  constexpr int kRowGrain = 4096;
  static constexpr std::array kKernels{addCombinedColumns<1>, addCombinedColumns<2>, addCombinedColumns<3>,
                                       addCombinedColumns<4>, addCombinedColumns<5>, addCombinedColumns<6>};
  DenseMatrix result = DenseMatrix::Zero(a.rows(), weights.cols());
  job.forRanges(static_cast<int>(a.rows()), kRowGrain, [&](int begin, int end) {
    for (int first = 0; first < weights.cols(); first += sizeOf(kKernels)) {
      const int width = std::min(static_cast<int>(weights.cols()) - first, sizeOf(kKernels));
      kKernels[width - 1](a.middleRows(begin, end - begin), columns, weights.middleCols(first, width),
                          result.block(begin, first, end - begin, width));
    }
  });
  return result;
}

}  // namespace celldial
