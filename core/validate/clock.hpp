#pragma once

#include "base/types.hpp"

namespace celldial::validate {

/// Reads a pseudotime as a time. It is piecewise linear through each label's mean pseudotime and its time, with labels
/// that are out of order pooled, and goes on past the ends at its overall slope.
class Clock {
 public:
  /// `times` rise, one for each label. Cells without a label or a pseudotime take no part.
  Clock(const std::vector<float>& pseudotime, const Indices& labels, const std::vector<double>& times);

  /// False when pseudotime does not rise with the labels; every reading is then NaN.
  [[nodiscard]] bool runs() const { return means_.size() > 1; }

  [[nodiscard]] double read(double pseudotime) const;

 private:
  Eigen::ArrayXd means_;
  Eigen::ArrayXd times_;
};

}  // namespace celldial::validate
