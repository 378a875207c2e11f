#include "classify/forest.hpp"
#include "classify/kernel_classifier.hpp"
#include "classify/multinomial.hpp"
#include "compare/baselines.hpp"
#include "conversions.hpp"
#include "preprocess/features.hpp"

namespace celldial::wasm {

using namespace classify;
using namespace compare;
using preprocess::Features;

EMSCRIPTEN_BINDINGS(classify) {
  CELLDIAL_VALUE(Classifier, labels, inputs, loadings, knots, centres, kernelRate, weights);
  CELLDIAL_VALUE(ClassifierFit, classifier, probabilities, heldOut, ridge, temperature);
  emscripten::function(
      "fitClassifier", +[](const Features& features, const Indices& labels, const validate::Split& split, uint32_t seed,
                           Job& job) { return fitClassifier(features.values, labels, split, seed, job); });
  emscripten::function(
      "classifyCells",
      +[](const Features& features, const Indices& present, int genes, const Classifier& classifier, Job& job) {
        return classifyCells(preprocess::withMissingAtMean(features.values, present, genes), classifier, job);
      });

  CELLDIAL_VALUE(ForestReport, importance, accuracy);
  emscripten::function(
      "growForest", +[](const Features& features, const Indices& labels, int trees, uint32_t seed, Job& job) {
        return growForest(features.values, labels, trees, seed, job);
      });
  emscripten::function(
      "multinomialImportance", +[](const Features& features, const Indices& labels, Job& job) {
        return multinomialImportance(features.values, labels, job);
      });

  CELLDIAL_VALUE(UnsupervisedOrders, firstComponent, secondComponent, principalCurve);
  CELLDIAL_VALUE(Interval, value, lower, upper);
  emscripten::function(
      "lassoOrder", +[](const Features& features, const Indices& labels, Job& job) {
        return lassoOrder(features.values, labels, job);
      });
  emscripten::function(
      "unsupervisedOrders", +[](const Features& features, uint32_t seed, Job& job) {
        return unsupervisedOrders(features.values, seed, job);
      });
  emscripten::function("bootstrapKendallTau", &bootstrapKendallTau);
}

}  // namespace celldial::wasm
