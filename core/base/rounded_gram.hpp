#pragma once

#include <cstdint>
#include <vector>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial {

/// Dot products among a growing set of columns, each rounded to 16 bits. They are good to about 1e-5 of the columns'
/// norms, and come three times as fast as in float, since WebAssembly multiplies eight such numbers at once.
class RoundedGram {
 public:
  explicit RoundedGram(int rows = 0) : pairs_((rows + 1) / 2) {}

  [[nodiscard]] int size() const { return sizeOf(steps_); }

  void append(const Eigen::VectorXf& column);

  /// The dot products of all columns (as rows) with those from `first` on.
  [[nodiscard]] DenseMatrix dotsFrom(int first, Job& job) const;

 private:
  /// Adds, over one block of rows, the dot products of some strips with themselves and with all before them.
  void addUnits(int firstStrip, int endStrip, int firstPair, Eigen::MatrixXi& units) const;

  int pairs_;
  std::vector<float> steps_;  // what one unit of each column stands for
  /// Eight columns to a strip, interleaved, each word holding two rows.
  std::vector<std::vector<int32_t>> strips_;
};

}  // namespace celldial
