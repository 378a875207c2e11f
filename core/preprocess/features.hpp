#pragma once

#include <cstdint>

#include "embed/neighbours.hpp"
#include "preprocess/expression.hpp"

namespace celldial::preprocess {

enum class Smoothing : uint8_t {
  kNone,
  kComponents,   // cosine in principal components
  kCorrelation,  // Pearson correlation over the genes, as in the psupertime paper
};

struct SmoothingOptions {
  Smoothing smoothing;
  int neighbours;  // includes the cell itself
  int components;
  uint32_t seed;
};

/// The cells over which each cell is averaged. Few cells get fewer neighbours than asked for, down to themselves
/// alone: ten neighbours among thirty cells would average the time course away.
embed::Neighbours smoothingNeighbours(const Expression& expression, const Indices& genes,
                                      const SmoothingOptions& options, Job& job);

struct Scaling {
  std::vector<double> means;
  std::vector<double> deviations;
};

/// What the models see: smoothed values with each gene at mean 0 and SD 1.
struct Features {
  DenseMatrix values;  // cells × genes
  Scaling scaling;     // of the smoothed values
};

/// Scales each gene to mean 0 and SD 1; a constant gene becomes 0.
Scaling standardise(DenseMatrix& values, Job& job);

struct CellComponents {
  DenseMatrix scores;             // cells × components, largest variance first
  std::vector<double> explained;  // each one's share of all the variance
};

/// Up to `count` principal components of the scaled, unsmoothed genes.
CellComponents componentsOf(const Expression& expression, const Indices& genes, int count, uint32_t seed, Job& job);

/// Scaled values of the genes `present` among `genes`, with the others at their mean.
DenseMatrix withMissingAtMean(const DenseMatrix& values, const Indices& present, int genes);

/// Puts scaled values on the scale of `scaling`.
DenseMatrix unscaled(DenseMatrix values, const Scaling& scaling);

Features makeFeatures(const Expression& expression, const Indices& genes, const embed::Neighbours& neighbours,
                      Job& job);

/// Features of new cells on the scale of a model's training cells, so that a shift between the two survives.
Features makeFeaturesLike(const Expression& expression, const Indices& genes, const embed::Neighbours& neighbours,
                          const Scaling& training, Job& job);

}  // namespace celldial::preprocess
