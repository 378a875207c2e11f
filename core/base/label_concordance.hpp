#pragma once

#include <vector>

#include "base/types.hpp"

namespace celldial {

/// Kendall's τ-b of many variables with one set of labels, in time that depends on their non-zero values alone.
class LabelConcordance {
 public:
  /// Cells labelled `kNone` take no part.
  explicit LabelConcordance(Indices labels);

  /// Of a variable that has `values` in `cells` and is zero elsewhere; 0 when either side is constant.
  [[nodiscard]] double kendallTau(const Indices& cells, const std::vector<float>& values) const;

 private:
  Indices labels_;
  Indices cellsOfLabel_;
};

}  // namespace celldial
