#pragma once

#include <vector>

#include "embed/neighbours.hpp"

namespace celldial::embed {

struct Edge {
  int cell;
  float weight;  // the chance that the two cells are neighbours
};

/// Each cell's edges. Every edge is listed at both of its ends.
using FuzzyGraph = std::vector<std::vector<Edge>>;

/// UMAP's graph (McInnes, Healy and Melville 2018, section 3.1) over `points`, which is cells × dimensions.
FuzzyGraph fuzzyGraph(const DenseMatrix& points, const Neighbours& neighbours, Job& job);

}  // namespace celldial::embed
