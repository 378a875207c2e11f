#include "conversions.hpp"
#include "genes/enrichment.hpp"
#include "genes/programmes.hpp"
#include "genes/summaries.hpp"
#include "genes/trend.hpp"

namespace celldial::wasm {

using namespace genes;

EMSCRIPTEN_BINDINGS(genes) {
  emscripten::class_<TrendSmoother>("TrendSmoother")
      .constructor<const std::vector<float>&>()
      .function("grid", &TrendSmoother::grid)
      .function(
          "curve", +[](const TrendSmoother& smoother, const std::vector<float>& values) {
            return toVector(smoother.curve(values.data()));
          });

  CELLDIAL_VALUE(GeneSummaries, kendallTau, amplitude, peakTime, detected);
  CELLDIAL_VALUE(Companions, genes, correlations);
  emscripten::function("summariseGenes", &summariseGenes);
  emscripten::function("findCompanions", &findCompanions);

  CELLDIAL_VALUE(ProgrammeOptions, programmes, mostGenes);
  CELLDIAL_VALUE(Programmes, grid, genes, programmeOfGene, curves, meanCurves, correlations);
  emscripten::function("findProgrammes", &findProgrammes);

  CELLDIAL_VALUE(Enrichment, groups, sets, overlaps, pValues, discoveryRates, prunedPValues, enriched);
  emscripten::function("testEnrichment", &testEnrichment);
}

}  // namespace celldial::wasm
