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

DenseMatrix RoundedGram::dotsFrom(int first, Job& job) const {
  DenseMatrix dots(size(), size() - first);
  const int firstStrip = first / kStripColumns;
  job.forEach(sizeOf(strips_) - firstStrip, [&](int task) {
    const int strip = firstStrip + task;
    for (int other = 0; other <= strip; ++other) {
      for (int half = 0; half < kStripColumns; half += kLanes) {
        const Tile tile = dotTile(strips_[other].data(), strips_[strip].data() + half, pairs_);
        for (int place = 0; place < kLanes * kStripColumns; ++place) {
          const int row = other * kStripColumns + place % kStripColumns;
          const int column = strip * kStripColumns + half + place / kStripColumns;
          if (row > column || column < first || column >= size()) continue;
          const int32_t units = tile[place / kLanes][place % kLanes];
          const float dot = static_cast<float>(units) * steps_[row] * steps_[column];
          dots(row, column - first) = dot;
          if (row >= first) dots(column, row - first) = dot;
        }
      }
    }
  });
  return dots;
}

}  // namespace celldial
