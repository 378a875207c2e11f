#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

/// Four-lane arithmetic for the hot loops. Eigen has no WebAssembly back end and runs them at about a third the speed.
namespace celldial::simd {

using Floats = float __attribute__((vector_size(16)));
using Integers = int32_t __attribute__((vector_size(16)));
constexpr int kLanes = 4;

inline Floats splat(float value) { return Floats{value, value, value, value}; }

inline Floats load(const float* source) {
  Floats lanes;
  std::memcpy(&lanes, source, sizeof lanes);
  return lanes;
}

inline void store(float* target, Floats lanes) { std::memcpy(target, &lanes, sizeof lanes); }

inline float sum(Floats lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }

// These operand orders compile to one instruction each.
inline Floats min(Floats a, Floats b) { return b < a ? b : a; }
inline Floats max(Floats a, Floats b) { return a < b ? b : a; }

inline bool any(Integers mask) {
  using Halves = uint64_t __attribute__((vector_size(16)));
  const auto halves = std::bit_cast<Halves>(mask);
  return (halves[0] | halves[1]) != 0;
}

constexpr float kLn2 = std::numbers::ln2_v<float>;
constexpr float kLog2E = std::numbers::log2e_v<float>;

/// e^x to float precision, with x held to ±80 so that no result is subnormal or infinite.
inline Floats exp(Floats x) {
  constexpr float kRounder = 12582912.0F;  // 1.5 × 2^23: adding it leaves the nearest integer in the low bits
  constexpr float kLn2High = 355.0F / 512;
  constexpr float kLn2Low = -2.12194440e-4F;
  x = min(max(x, splat(-80)), splat(80));
  const Floats shifted = x * kLog2E + kRounder;
  const Floats power = shifted - kRounder;
  const Floats r = x - power * kLn2High - power * kLn2Low;
  const Floats square = r * r;
  const Floats tail = (1.0F / 24 + r * (1.0F / 120)) + square * (1.0F / 720 + r * (1.0F / 5040));
  const Floats series = 1.0F + (r + square * ((0.5F + r * (1.0F / 6)) + square * tail));
  return std::bit_cast<Floats>(std::bit_cast<Integers>(series) + (std::bit_cast<Integers>(shifted) << 23));
}

/// ln x to float precision, for normal positive x.
inline Floats log(Floats x) {
  constexpr int32_t kRootHalfBits = 0x3f3504f3;
  const auto bits = std::bit_cast<Integers>(x);
  const Integers power = (bits - kRootHalfBits) >> 23;
  const auto mantissa = std::bit_cast<Floats>(bits - power * (1 << 23));  // from √½ to √2
  const Floats s = (mantissa - 1.0F) / (mantissa + 1.0F);
  const Floats square = s * s;
  const Floats series = 2.0F + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7 + square * (2.0F / 9))));
  return __builtin_convertvector(power, Floats) * kLn2 + s * series;
}

/// Replaces each of `values` by `function` of it.
template <typename Function>
void transform(float* values, int count, Function function) {
  int index = 0;
  for (; index + kLanes <= count; index += kLanes) store(values + index, function(load(values + index)));
  if (index == count) return;
  Floats rest = splat(values[index]);
  std::memcpy(&rest, values + index, (count - index) * sizeof(float));
  rest = function(rest);
  std::memcpy(values + index, &rest, (count - index) * sizeof(float));
}

/// target += factor × source
inline void addScaled(float* __restrict target, const float* __restrict source, float factor, int count) {
  int index = 0;
  for (; index + 4 * kLanes <= count; index += 4 * kLanes) {
    for (int offset = index; offset < index + 4 * kLanes; offset += kLanes) {
      store(target + offset, load(target + offset) + factor * load(source + offset));
    }
  }
  for (; index < count; ++index) target[index] += factor * source[index];
}

}  // namespace celldial::simd
