#include "preprocess/cell_map.hpp"

#include "embed/k_means.hpp"
#include "embed/umap.hpp"
#include "preprocess/features.hpp"

namespace celldial::preprocess {
namespace {

// A randomised search finds the first components well only when it looks for a good many more.
constexpr int kFewestComponentsSought = 20;
constexpr double kComponentsShare = 0.4;  // of the progress

/// `count` components, of which those that the data lack are zero.
CellComponents leadingComponents(const Expression& expression, const Indices& genes, int count, uint32_t seed,
                                 Job& job) {
  const Job::Stage stage(job, 0, kComponentsShare);
  CellComponents components = componentsOf(expression, genes, std::max(count, kFewestComponentsSought), seed, job);
  components.scores.conservativeResizeLike(DenseMatrix::Zero(expression.cellCount(), count));
  components.explained.resize(count);
  return components;
}

}  // namespace

CellMap embedCells(const Expression& expression, const Indices& genes, const EmbeddingOptions& options, Job& job) {
  const int count = std::max(2, std::min(options.components, sizeOf(genes)));
  auto [places, explained] = leadingComponents(expression, genes, count, options.seed, job);
  if (options.embedding == Embedding::kUmap) {
    const Job::Stage stage(job, kComponentsShare, 1);
    places = embed::umap(
        places, {.neighbours = options.umapNeighbours, .minDistance = options.minDistance, .seed = options.seed}, job);
  }
  explained.resize(2);
  return {.x = toVector(places.col(0)), .y = toVector(places.col(1)), .explained = explained};
}

Indices clusterCells(const Expression& expression, const Indices& genes, const CellClusterOptions& options, Job& job) {
  const int count = std::max(1, std::min(options.components, sizeOf(genes)));
  const DenseMatrix scores = leadingComponents(expression, genes, count, options.seed, job).scores;
  const Job::Stage stage(job, kComponentsShare, 1);
  return embed::kMeans(scores, options.clusters, options.seed, job);
}

}  // namespace celldial::preprocess
