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

void addCrossBlock(const MatrixView& a, const MatrixView& b, MutableMatrixView result) {
  for (int row = 0; row < a.cols(); row += kCrossTileRows) {
    const auto left = columnsFrom<kCrossTileRows>(a, 0, row);
    for (int column = 0; column < b.cols(); column += kCrossTileColumns) {
      const auto dots = dotTile(left, columnsFrom<kCrossTileColumns>(b, 0, column), static_cast<int>(a.rows()));
      for (int pair = 0; pair < sizeOf(dots); ++pair) {
        const int i = row + pair % kCrossTileRows;
        const int j = column + pair / kCrossTileRows;
        if (i < a.cols() && j < b.cols()) result(i, j) += dots[pair];
      }
    }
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
  // With few columns in b, all of it stays in cache and a is best streamed in long runs.
  const Eigen::Index step = b.cols() <= 4 * kCrossTileColumns ? 8 * kCrossDepth : kCrossDepth;
  for (Eigen::Index start = 0; start < a.rows(); start += step) {
    const auto depth = std::min(step, a.rows() - start);
    for (Eigen::Index column = 0; column < b.cols(); column += kCrossColumns) {
      const auto columns = std::min<Eigen::Index>(kCrossColumns, b.cols() - column);
      addCrossBlock(a.middleRows(start, depth), b.block(start, column, depth, columns),
                    result.middleCols(column, columns));
    }
  }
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

Eigen::VectorXf combineColumns(const DenseMatrix& a, std::span<const int> columns, const float* weights) {
  constexpr int kGroup = 6;
  const int rows = static_cast<int>(a.rows());
  const Indices used = indicesWhere(sizeOf(columns), [&](int index) { return weights[index] != 0; });
  Eigen::VectorXf result = Eigen::VectorXf::Zero(rows);
  float* target = result.data();
  int next = 0;
  for (; next + kGroup <= sizeOf(used); next += kGroup) {
    Columns<kGroup> sources{};
    std::array<float, kGroup> factors{};
    for (int offset = 0; offset < kGroup; ++offset) {
      sources[offset] = &a(0, columns[used[next + offset]]);
      factors[offset] = weights[used[next + offset]];
    }
    int row = 0;
    for (; row + kLanes <= rows; row += kLanes) {
      Floats sum = simd::load(target + row);
      for (int offset = 0; offset < kGroup; ++offset) sum += factors[offset] * simd::load(sources[offset] + row);
      simd::store(target + row, sum);
    }
    for (; row < rows; ++row) {
      for (int offset = 0; offset < kGroup; ++offset) target[row] += factors[offset] * sources[offset][row];
    }
  }
  for (; next < sizeOf(used); ++next) simd::addScaled(target, &a(0, columns[used[next]]), weights[used[next]], rows);
  return result;
}

}  // namespace celldial
