#pragma once

#include <cstdint>

#include "matrix/sparse_matrix.hpp"

namespace celldial::simulate {

struct CourseOptions {
  int cells;
  int genes;
  int labels;
  double timeSeriesShare;
  double labelSpecificShare;
  uint32_t seed;
};

enum class Profile : uint8_t { kTimeSeries, kLabelSpecific, kFlat };

struct Course {
  matrix::SparseMatrix counts;
  Indices labels;
  std::vector<double> trueTimes;  // from 0 to 1
  std::vector<Profile> profiles;
};

/// Negative-binomial counts with known truth, after section 2.5 of the psupertime paper.
Course simulateCourse(const CourseOptions& options, Job& job);

}  // namespace celldial::simulate
