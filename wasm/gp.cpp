#include "conversions.hpp"
#include "genes/anova.hpp"
#include "gp/consensus.hpp"
#include "gp/roughness.hpp"
#include "gp/sampling.hpp"
#include "preprocess/features.hpp"

namespace celldial::wasm {

using namespace gp;
using preprocess::Expression;

EMSCRIPTEN_BINDINGS(gp) {
  emscripten::function("anovaF", &genes::anovaF);
  CELLDIAL_VALUE(Kernel, lengthScale, period);
  CELLDIAL_VALUE(Normal, mean, deviation);
  CELLDIAL_VALUE(Hyperparameters, cellSize, logSignal, logNoise);
  CELLDIAL_VALUE(ModelOptions, kernel, captureTimes, timeDeviation, cellSizes);
  emscripten::class_<Model>("GpModel")
      .constructor(+[](const Expression& expression, const Indices& genes, const Indices& labels, const Indices& fitted,
                       const ModelOptions& options, Job& job) {
        return std::make_unique<Model>(makeModel(expression.dense(genes, job), labels, fitted, options, job));
      })
      .function("priors", +[](const Model& model) { return model.priors; });

  CELLDIAL_VALUE(Posterior, times, weights, means, lower, upper);
  CELLDIAL_VALUE(VariationalOptions, starts, lengthScales, seed);
  emscripten::class_<VariationalFit>("VariationalFit")
      .constructor<const Model&, const VariationalOptions&, Job&>()
      .function("advance", &VariationalFit::advance)
      .function("meanTimes", &VariationalFit::meanTimes)
      .function("posterior", &VariationalFit::posterior);

  CELLDIAL_VALUE(SamplingOptions, chains, temperatures, warmUp, seed);
  CELLDIAL_VALUE(GroupConvergence, rHat, effectiveSize);
  CELLDIAL_VALUE(SampledPosterior, posterior, bestTimes, times, sizes, signals, noises);
  emscripten::class_<Sampler>("Sampler")
      .constructor<const Model&, const SamplingOptions&>()
      .function("run", &Sampler::run)
      .function("currentTimes", &Sampler::currentTimes)
      .function("summarise", &Sampler::summarise);
  emscripten::function("repeatGradient", &repeatGradient);

  CELLDIAL_VALUE(Profiles, times, means, variances, signals, noises);
  emscripten::function(
      "profilesAlong", +[](const ModelOptions& options, const std::vector<uint8_t>& weights, const Indices& labels,
                           const Expression& expression, const Indices& genes, Job& job) {
        return profilesAlong(options, weights, labels, expression.dense(genes, job), job);
      });
  emscripten::function(
      "placeOnProfiles", +[](const ModelOptions& options, const Profiles& profiles, const Normal& sizePrior,
                             const preprocess::Features& features, const preprocess::Scaling& scaling, Job& job) {
        return placeOnProfiles(options, profiles, sizePrior, preprocess::unscaled(features.values, scaling), job);
      });
  CELLDIAL_VALUE(Roughness, observed, shuffled, p);
  emscripten::function(
      "testRoughness", +[](const Expression& expression, const Indices& genes, const std::vector<float>& pseudotime,
                           const Indices& labels, uint32_t seed, Job& job) {
        return testRoughness(expression.dense(genes, job), pseudotime, labels, seed, job);
      });
  emscripten::function("drawFromLabels", &drawFromLabels);
}

}  // namespace celldial::wasm
