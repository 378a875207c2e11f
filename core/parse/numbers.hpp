#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <string>

#include "parse/limits.hpp"

namespace celldial::parse {

inline std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

inline bool meansMissing(std::string_view field) {
  constexpr std::array<std::string_view, 9> kSpellings{"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "."};
  return std::ranges::count(kSpellings, lowerCase(field)) > 0;
}

/// Reads up to nine digits into `value` and returns where they end.
inline const char* readDigits(const char* position, const char* end, uint32_t& value) {
  if (end - position > 9) end = position + 9;
  for (value = 0; position < end && *position >= '0' && *position <= '9'; ++position) {
    value = value * 10 + (*position - '0');
  }
  return position;
}

/// Reads a number that is finite as a float, and returns where it ends, or null.
inline const char* readNumber(const char* position, const char* end, char decimalMark, float& value) {
  uint32_t whole = 0;
  const char* stop = readDigits(position, end, whole);
  const auto continues = [&](char c) { return c == decimalMark || c == 'e' || c == 'E' || (c >= '0' && c <= '9'); };
  if (stop != position && (stop == end || !continues(*stop))) {
    value = static_cast<float>(whole);
    return stop;
  }
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, decimalMark);
  // Through a double, as binary formats hold it, so that every format rounds a value alike.
  double exact = 0;
  const auto result = fast_float::from_chars_advanced(position, end, exact, options);
  if (result.ec != std::errc() || !(std::abs(exact) < kLargestValue)) return nullptr;
  value = static_cast<float>(exact);
  return result.ptr;
}

}  // namespace celldial::parse
