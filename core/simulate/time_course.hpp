#pragma once

#include <cstdint>

#include "simulate/reference.hpp"

namespace celldial::simulate {

enum class Profile : uint8_t {
  kTimeSeries,     // a logistic curve in true time, the same in all cell types
  kLabelSpecific,  // high at one label
  kTransient,      // rises and falls again
  kTypeSeries,     // a logistic curve of its own in each cell type
  kBatch,          // shifted in each sample
  kFlat,
};

enum class Generator : uint8_t { kCounts, kGaussianProcess };

struct CourseOptions {
  Generator generator;
  int cells;
  int genes;
  int labels;
  int replicates;  // samples at each label
  int cellTypes;
  std::vector<double> shares;  // of each profile but the last, which takes the rest
  uint32_t seed;
};

struct Course {
  matrix::SparseMatrix values;
  Indices labels;
  Indices samples;
  Indices cellTypes;
  std::vector<double> trueTimes;  // from 0 to 1 for counts; on the scale of labels 1, 2, … for the Gaussian process
  std::vector<Profile> profiles;
};

/// Negative-binomial counts after sections 2.5 and 2.6 of the psupertime paper, or log values from DeLorean's model.
Course simulateCourse(const CourseOptions& options, const Reference& reference, Job& job);

}  // namespace celldial::simulate
