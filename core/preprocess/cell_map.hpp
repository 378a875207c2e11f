#pragma once

#include <cstdint>

#include "preprocess/expression.hpp"

namespace celldial::preprocess {

enum class Embedding : uint8_t { kPca, kUmap };

struct EmbeddingOptions {
  Embedding embedding;
  int components;      // in which UMAP measures distance
  int umapNeighbours;  // includes the cell itself
  double minDistance;
  uint32_t seed;
};

struct CellMap {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<double> explained;  // the first two principal components' shares of the variance
};

/// Places the cells in a plane by their scaled, unsmoothed genes.
CellMap embedCells(const Expression& expression, const Indices& genes, const EmbeddingOptions& options, Job& job);

struct CellClusterOptions {
  int clusters;
  int components;
  uint32_t seed;
};

/// Each cell's k-means cluster in the principal components, numbered along the first. None is empty.
Indices clusterCells(const Expression& expression, const Indices& genes, const CellClusterOptions& options, Job& job);

}  // namespace celldial::preprocess
