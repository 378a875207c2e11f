#include "conversions.hpp"
#include "validate/order_check.hpp"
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
}

}  // namespace celldial::wasm
