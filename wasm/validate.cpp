#include "conversions.hpp"
#include "validate/clock.hpp"
#include "validate/delay.hpp"
#include "validate/order_check.hpp"
#include "validate/relabel.hpp"
#include "validate/split.hpp"

CELLDIAL_ENUM(celldial::validate::Verdict, "supported", "unsupported", "too-few-labels");

namespace celldial::wasm {

using namespace validate;

EMSCRIPTEN_BINDINGS(validate) {
  emscripten::constant("TEST_ROLE", kTest);
  emscripten::constant("ALWAYS_TRAINED_ROLE", kAlwaysTrained);
  CELLDIAL_VALUE(SplitOptions, folds, testShare, seed);
  CELLDIAL_VALUE(Split, roles, folds);
  emscripten::function("splitCells", &splitCells);

  registerEnum<Verdict>();
  CELLDIAL_VALUE(OrderCheck, verdict, p, rank, orders, cellsPerGroup, groupsLeftOut);
  emscripten::function("checkOrder", &checkOrder);

  emscripten::function("withoutGaps", &withoutGaps);
  emscripten::function("shuffledOrders", &shuffledOrders);
  emscripten::function("perturbedLabels", &perturbedLabels);
  emscripten::function("drawEvenly", &drawEvenly);
  emscripten::class_<Clock>("Clock")
      .constructor<const std::vector<float>&, const Indices&, const std::vector<double>&>()
      .function("read", &Clock::read);

  CELLDIAL_VALUE(DelayDesign, labels, conditions, samples);
  CELLDIAL_VALUE(SampleTimes, samples, labels, conditions, cells, pseudotimes, times);
  CELLDIAL_VALUE(Delay, delay, lower, upper, p, samples, usesEnds, degreesOfFreedom);
  emscripten::function("timesOfSamples", &timesOfSamples);
  emscripten::function("estimateDelay", &estimateDelay);
}

}  // namespace celldial::wasm
