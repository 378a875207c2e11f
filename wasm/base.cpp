#include <emscripten/heap.h>
#include <malloc.h>

#include "base/job.hpp"
#include "base/statistics.hpp"
#include "conversions.hpp"

namespace celldial::wasm {

EMSCRIPTEN_DECLARE_VAL_TYPE(Observer);

EMSCRIPTEN_BINDINGS(base) {
  emscripten::register_type<Indices>("Int32Array");
  emscripten::register_type<std::vector<float>>("Float32Array");
  emscripten::register_type<std::vector<double>>("Float64Array");
  emscripten::register_type<std::vector<Indices>>("Int32Array[]");
  emscripten::register_type<std::vector<uint8_t>>("Uint8Array");
  emscripten::register_type<ByteView>("Uint8Array");
  emscripten::register_type<Observer>("(fraction: number) => boolean");

  emscripten::class_<Job>("Job")
      .constructor(+[](int threads, const Observer& observer) {
        return std::make_unique<Job>(threads, [observer](double fraction) { return observer(fraction).as<bool>(); });
      })
      .function("report", &Job::report);
  emscripten::function("memoryBytes", +[] { return static_cast<double>(emscripten_get_heap_size()); });
  emscripten::function("heldBytes", +[] { return static_cast<double>(mallinfo().uordblks); });
  emscripten::function("kendallTau", &kendallTau);
  emscripten::function("kendallTauWithLabels", &kendallTauWithLabels);
}

}  // namespace celldial::wasm
