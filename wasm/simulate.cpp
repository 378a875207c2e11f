#include "conversions.hpp"
#include "matrix/matrix_market_writer.hpp"
#include "simulate/time_course.hpp"

CELLDIAL_ENUM(celldial::simulate::Profile, "time-series", "label-specific", "transient", "type-series", "batch",
              "flat");
CELLDIAL_ENUM(celldial::simulate::Generator, "counts", "gp");

namespace celldial::wasm {

using namespace simulate;

EMSCRIPTEN_BINDINGS(simulate) {
  emscripten::register_type<std::vector<Profile>>("string[]");
  registerEnum<Generator>();
  CELLDIAL_VALUE(Reference, means, dispersions, libraries);
  emscripten::function("typicalReference", &typicalReference);
  emscripten::function("estimateReference", &estimateReference);
  CELLDIAL_VALUE(CourseOptions, generator, cells, genes, labels, replicates, cellTypes, shares, seed);
  emscripten::class_<Course>("Course")
      .function(
          "takeValues", +[](Course& course) { return std::move(course.values); }, kMoved)
      .function(
          "labels", +[](const Course& course) { return course.labels; })
      .function(
          "samples", +[](const Course& course) { return course.samples; })
      .function(
          "cellTypes", +[](const Course& course) { return course.cellTypes; })
      .function(
          "trueTimes", +[](const Course& course) { return course.trueTimes; })
      .function("profiles", +[](const Course& course) { return course.profiles; });
  emscripten::function("simulateCourse", &simulateCourse, kMoved);
  emscripten::function(
      "matrixMarketLines", +[](const matrix::SparseMatrix& counts, int begin, int end, Job& job) {
        const std::string lines = matrix::matrixMarketLines(counts, begin, end, job);
        const auto* bytes = reinterpret_cast<const uint8_t*>(lines.data());
        return val(emscripten::typed_memory_view(lines.size(), bytes)).call<ByteView>("slice");
      });
}

}  // namespace celldial::wasm
