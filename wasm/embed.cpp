#include "conversions.hpp"
#include "preprocess/cell_map.hpp"
#include "preprocess/features.hpp"

CELLDIAL_ENUM(celldial::preprocess::Embedding, "pca", "umap");

namespace celldial::wasm {

using namespace preprocess;

EMSCRIPTEN_BINDINGS(embed) {
  registerEnum<Embedding>();
  CELLDIAL_VALUE(EmbeddingOptions, embedding, components, umapNeighbours, minDistance, seed);
  CELLDIAL_VALUE(CellMap, x, y, explained);
  emscripten::function("embedCells", &embedCells);

  CELLDIAL_VALUE(CellClusterOptions, clusters, components, seed);
  emscripten::function("clusterCells", &clusterCells);

  // The benchmark hands these to its peer.
  emscripten::function(
      "componentScores", +[](const Expression& expression, const Indices& genes, int count, uint32_t seed, Job& job) {
        return toVector(componentsOf(expression, genes, count, seed, job).scores);
      });
}

}  // namespace celldial::wasm
