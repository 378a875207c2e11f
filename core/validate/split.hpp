#pragma once

#include <cstdint>

#include "base/types.hpp"

namespace celldial::validate {

/// A labelled cell's role is the fold that holds it out, from 0, or one of these. Other cells have `kNone`.
constexpr int kTest = -2;
constexpr int kAlwaysTrained = -3;  // holding it out would leave some fit without its label

struct SplitOptions {
  int folds;
  double testShare;
  uint32_t seed;
};

struct Split {
  Indices roles;
  int folds = 0;  // fewer than asked for when there are too few samples
};

/// Deals the labelled cells into a test set and folds, stratified by label. With `samples` (one for each cell, or
/// empty), cells of one sample stay together. Every fit is left with every label.
Split splitCells(const Indices& labels, const Indices& samples, const SplitOptions& options);

/// `labels` with those of the test cells, and of the cells of `fold` unless it is `kNone`, blanked.
Indices trainingLabels(const Indices& labels, const Split& split, int fold);

}  // namespace celldial::validate
