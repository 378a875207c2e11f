#include "conversions.hpp"
#include "ordinal/cross_validation.hpp"
#include "ordinal/refits.hpp"
#include "preprocess/features.hpp"

CELLDIAL_ENUM(celldial::ordinal::Link, "proportional-odds", "stacked", "forward", "backward");
CELLDIAL_ENUM(celldial::ordinal::Score, "cross-entropy", "class-error");
CELLDIAL_ENUM(celldial::ordinal::PenaltyRule, "1se", "best");

namespace celldial::wasm {

using namespace ordinal;
using preprocess::Features;

EMSCRIPTEN_BINDINGS(ordinal) {
  registerEnum<Link>();
  registerEnum<Score>();
  registerEnum<PenaltyRule>();
  CELLDIAL_VALUE(PathOptions, likelihood, alpha, score, trainOnTest);
  CELLDIAL_VALUE(ScoreCurve, mean, standardError);
  CELLDIAL_VALUE(PathSummary, lambdas, crossEntropy, classError, genesSelected);
  CELLDIAL_VALUE(Solution, genes, coefficients, thresholds);
  CELLDIAL_VALUE(Prediction, pseudotime, labels, probability);
  CELLDIAL_VALUE(Fit, model, cells, heldOut);

  emscripten::function("fitLabellings", &fitLabellings);
  emscripten::class_<CrossValidation>("CrossValidation")
      .constructor(+[](const Features& features, const Indices& labels, const validate::Split& split,
                       const std::vector<Indices>& genesOfFits, const PathOptions& options, Job& job) {
        return std::make_unique<CrossValidation>(features.values, labels, split, genesOfFits, options, job);
      })
      .function("path", &CrossValidation::path)
      .function("chooseStep", &CrossValidation::chooseStep)
      .function("fitAt", &CrossValidation::fitAt);
  emscripten::function(
      "predictOrdinal", +[](const Features& features, Link link, const Solution& solution) {
        return predict(features.values, link, solution);
      });

  CELLDIAL_VALUE(Penalty, lasso, ridge);
  emscripten::register_type<std::vector<Solution>>("Solution[]");
  emscripten::function(
      "refitEach", +[](const Features& features, Link link, const std::vector<Indices>& labellings,
                       const Solution& start, const Penalty& penalty,
                       Job& job) { return refitEach(features.values, link, labellings, start, penalty, job); });
  emscripten::function(
      "selectionFrequencies",
      +[](const Features& features, Link link, const Indices& labels, const Indices& samples, const Solution& start,
          const Penalty& penalty, int resamples, uint32_t seed, Job& job) {
        return selectionFrequencies(features.values, link, labels, samples, start, penalty, resamples, seed, job);
      });
}

}  // namespace celldial::wasm
