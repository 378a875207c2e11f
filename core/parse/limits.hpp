#pragma once

#include <cstdint>

#include "base/error.hpp"

namespace celldial::parse {

constexpr float kLargestValue = 1e18F;  // so that its square is still a float

/// Unfiltered 10x output, the largest shape that users bring, is 6.8 million barcodes by 60,000 genes.
inline void checkShape(int64_t rows, int64_t columns, int line) {
  constexpr int64_t kLongestSide = 10'000'000;
  constexpr int64_t kLargestArea = 1'000'000'000'000;
  if (rows <= kLongestSide && columns <= kLongestSide && rows * columns <= kLargestArea) return;
  throw Error("too-large",
              "A matrix of " + std::to_string(rows) + " × " + std::to_string(columns) +
                  " is past the limit of 10 million a side and 10^12 places. Load the filtered cells only.",
              line);
}

/// Of the names and annotations beside a matrix.
inline void checkText(size_t bytes) {
  if (bytes > size_t{512} << 20U)
    throw Error("too-large", "The table holds over 512 MB of text, so it is not an expression matrix.");
}

}  // namespace celldial::parse
