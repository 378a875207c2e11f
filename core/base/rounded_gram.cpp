#include "base/rounded_gram.hpp"

#include <array>
#include <cmath>

#include "base/simd.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace celldial {
namespace {

using simd::Integers;
using simd::kLanes;

constexpr int kStripColumns = 2 * kLanes;

// A block of this size stays in cache while all the other strips stream past it.
constexpr int kBlockStrips = 6;
constexpr int kBlockPairs = 512;

/// In each lane, the products of the two 16-bit halves, summed.
Integers dotHalves(Integers a, Integers b) {
#ifdef __wasm_simd128__
  return wasm_i32x4_dot_i16x8(a, b);
#elif defined(__SSE2__)
  return std::bit_cast<Integers>(_mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  return ((a << 16) >> 16) * ((b << 16) >> 16) + (a >> 16) * (b >> 16);
#endif
}

/// Two vectors for each of four columns.
using Tile = std::array<Integers, kStripColumns>;

/// The eight columns of the strip `left` against the four that start at `right` in another.
Tile dotTile(const int32_t* left, const int32_t* right, int pairs) {
  Tile sums{};
#pragma GCC unroll 1
  for (int pair = 0; pair < pairs; ++pair, left += kStripColumns, right += kStripColumns) {
    Integers upper;
    Integers lower;
    std::memcpy(&upper, left, sizeof upper);
    std::memcpy(&lower, left + kLanes, sizeof lower);
    for (size_t column = 0; column < kLanes; ++column) {
      const Integers shared = Integers{} + right[column];
      sums[2 * column] += dotHalves(upper, shared);
      sums[2 * column + 1] += dotHalves(lower, shared);
    }
  }
  return sums;
}

}  // namespace

void RoundedGram::append(const Eigen::VectorXf& column) {
  // With norms of this many units, no value leaves 16 bits and no partial sum leaves 32.
  constexpr float kUnitsOfNorm = 32000;
  constexpr float kRounder = 12582912.0F;  // 1.5 × 2^23: adding it leaves the nearest integer in the low bits
  const int lane = size() % kStripColumns;
  if (lane == 0) strips_.emplace_back(static_cast<size_t>(pairs_) * kStripColumns);
  steps_.push_back(std::max(column.norm(), 1e-20F) / kUnitsOfNorm);
  const auto round = [perStep = 1 / steps_.back()](float value) {
    return std::bit_cast<uint32_t>(value * perStep + kRounder);
  };
  int32_t* word = strips_.back().data() + lane;
  for (int row = 0; row < sizeOf(column); row += 2) {
    const uint32_t second = row + 1 < sizeOf(column) ? round(column[row + 1]) : 0;
    word[ptrdiff_t{row} * kLanes] = static_cast<int32_t>((round(column[row]) & 0xffffU) | (second << 16U));
  }
}

void RoundedGram::addUnits(int firstStrip, int endStrip, int firstPair, Eigen::MatrixXi& units) const {
  const int pairs = std::min(kBlockPairs, pairs_ - firstPair);
  const auto wordsOf = [&](int strip) { return strips_[strip].data() + ptrdiff_t{firstPair} * kStripColumns; };
  for (int other = 0; other < endStrip; ++other) {
    for (int strip = std::max(firstStrip, other); strip < endStrip; ++strip) {
      for (int half = 0; half < kStripColumns; half += kLanes) {
        const Tile tile = dotTile(wordsOf(other), wordsOf(strip) + half, pairs);
        Eigen::Matrix<int32_t, kStripColumns, kLanes> sums;
        std::memcpy(sums.data(), tile.data(), sizeof tile);
        units.block<kStripColumns, kLanes>(other * kStripColumns, (strip - firstStrip) * kStripColumns + half) += sums;
      }
    }
  }
}

DenseMatrix RoundedGram::dotsFrom(int first, Job& job) const {
  DenseMatrix dots(size(), size() - first);
  const int firstStrip = first / kStripColumns;
  job.forRanges(sizeOf(strips_) - firstStrip, kBlockStrips, [&](int begin, int end) {
    Eigen::MatrixXi units = Eigen::MatrixXi::Zero((firstStrip + end) * kStripColumns, (end - begin) * kStripColumns);
    for (int pair = 0; pair < pairs_; pair += kBlockPairs) {
      job.checkpoint();
      addUnits(firstStrip + begin, firstStrip + end, pair, units);
    }
    const int start = (firstStrip + begin) * kStripColumns;
    for (int column = std::max(start, first); column < std::min(size(), start + static_cast<int>(units.cols()));
         ++column) {
      for (int row = 0; row <= column; ++row) {
        const float dot = static_cast<float>(units(row, column - start)) * steps_[row] * steps_[column];
        dots(row, column - first) = dot;
        if (row >= first) dots(column, row - first) = dot;
      }
    }
  });
  return dots;
}

}  // namespace celldial
