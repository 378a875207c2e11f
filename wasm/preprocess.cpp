#include "conversions.hpp"
#include "preprocess/features.hpp"
#include "preprocess/gene_choice.hpp"

CELLDIAL_ENUM(celldial::preprocess::Transform, "none", "log", "ct", "delta-ct", "pearson", "arcsinh");
CELLDIAL_ENUM(celldial::preprocess::GeneRule, "all", "most-variable", "significant");
CELLDIAL_ENUM(celldial::preprocess::Smoothing, "none", "components", "correlation");

namespace celldial::wasm {

using namespace preprocess;
using embed::Neighbours;

EMSCRIPTEN_BINDINGS(preprocess) {
  registerEnum<Transform>();
  CELLDIAL_VALUE(Normalisation, transform, referenceTotal, ctCeiling, cofactor, residualClip);
  emscripten::function("geneShares", &geneShares);
  emscripten::class_<Expression>("Expression")
      .constructor<const matrix::SparseMatrix&, Indices, std::vector<double>, std::vector<double>,
                   const Normalisation&>()
      .function(
          "values",
          +[](const Expression& expression, int gene, Job& job) { return toVector(expression.dense({gene}, job)); });

  registerEnum<GeneRule>();
  CELLDIAL_VALUE(GeneChoiceOptions, rule, minDetected, maxGenes);
  CELLDIAL_VALUE(GeneChoice, genes, rare, constant, unvarying);
  emscripten::function("chooseGenes", &chooseGenes);
  emscripten::function("correlatedGenes", &correlatedGenes);

  registerEnum<Smoothing>();
  CELLDIAL_VALUE(SmoothingOptions, smoothing, neighbours, components, seed);
  CELLDIAL_VALUE(Scaling, means, deviations);
  emscripten::class_<Neighbours>("Neighbours").function("count", +[](const Neighbours& found) { return found.rows(); });
  emscripten::function("smoothingNeighbours", &smoothingNeighbours, kMoved);
  emscripten::class_<Features>("Features")
      .function("scaling", +[](const Features& features) { return features.scaling; });
  emscripten::function(
      "scalingOf", +[](const Expression& expression, const Indices& genes, Job& job) {
        DenseMatrix values = expression.dense(genes, job);
        return standardise(values, job);
      });
  emscripten::function("makeFeatures", &makeFeatures, kMoved);
  emscripten::function("makeFeaturesLike", &makeFeaturesLike, kMoved);
}

}  // namespace celldial::wasm
