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

/// "1 234,5" or "1,234.5" without its thousands separators. Any other text comes back as it is.
inline std::string ungrouped(std::string_view field, char decimalMark, bool grouped) {
  using namespace std::string_view_literals;
  const std::string_view otherMark = decimalMark == '.' ? "," : ".";
  for (const std::string_view separator : {grouped ? otherMark : " ", " "sv, "'"sv, "\u00a0"sv, "\u202f"sv}) {
    std::string digits(field);
    size_t end = std::min(digits.find(decimalMark), digits.size());
    for (const size_t group = 3 + separator.size();
         end > group && digits.compare(end - group, separator.size(), separator) == 0;) {
      end -= group;
      digits.erase(end, separator.size());
    }
    if (digits.size() < field.size() && end <= (digits[0] == '-' ? 4U : 3U) && digits[0] != '0') return digits;
  }
  return std::string(field);
}

/// Reads a whole field as a number. With `grouped`, the mark that is not the decimal one may separate thousands.
inline bool readField(std::string_view field, char decimalMark, bool grouped, float& value) {
  const std::string digits = ungrouped(field, decimalMark, grouped);
  const char* end = digits.data() + digits.size();
  return readNumber(digits.data(), end, decimalMark, value) == end;
}

}  // namespace celldial::parse
