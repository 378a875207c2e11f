#pragma once

#include "base/types.hpp"

namespace celldial::validate {

/// One entry for each cell.
struct DelayDesign {
  Indices labels;
  Indices conditions;  // 0 is the control
  Indices samples;     // or empty
};

/// One entry for each sample at each of its labels and conditions.
struct SampleTimes {
  Indices samples;  // 0 throughout when there are none
  Indices labels;
  Indices conditions;
  Indices cells;
  std::vector<double> pseudotimes;  // the mean
  std::vector<double> times;        // that mean on the control's clock
};

/// `pseudotime` must come from fits that saw neither the cell nor, if there are samples, its sample.
SampleTimes timesOfSamples(const std::vector<float>& pseudotime, const DelayDesign& design,
                           const std::vector<double>& labelTimes);

struct Delay {
  double delay = 0;  // how far the condition is behind the control; NaN when they share no label
  double lower = 0;  // the 95% interval and p are NaN without replicates
  double upper = 0;
  double p = 0;
  int samples = 0;
  bool usesEnds = false;  // the first or last label, which is left out if two others remain
  int degreesOfFreedom = 0;
};

/// Compares a condition with the control at the labels that both have, with each sample as one observation. With
/// samples inside labels this is least squares on label and condition; with samples across all labels it is a t-test.
Delay estimateDelay(const SampleTimes& rows, int condition);

}  // namespace celldial::validate
