#include "conversions.hpp"
#include "matrix/summary.hpp"
#include "parse/long_table_reader.hpp"
#include "parse/matrix_market_reader.hpp"
#include "parse/slice_reader.hpp"
#include "parse/table_reader.hpp"

namespace celldial::wasm {
namespace {

using namespace matrix;
using namespace parse;

template <typename Reader>
emscripten::class_<Reader> bindReader(const char* name) {
  return emscripten::class_<Reader>(name)
      .function(
          "reserve",
          +[](Reader& reader, size_t size) {
            return ByteView(
                val(emscripten::typed_memory_view(size, reinterpret_cast<uint8_t*>(reader.reserve(size).data()))));
          })
      .function("consume", &Reader::consume)
      .function("finish", &Reader::finish, kMoved);
}

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
  emscripten::class_<SparseMatrix>("SparseMatrix")
      .function("cellCount", &SparseMatrix::cellCount)
      .function("geneCount", &SparseMatrix::geneCount);
  CELLDIAL_VALUE(Placement, transposed, cells, genes);
  emscripten::class_<MatrixBuilder>("MatrixBuilder")
      .constructor()
      .function("absorb", &MatrixBuilder::absorb)
      .function("finish", &MatrixBuilder::finish, kMoved);

  CELLDIAL_VALUE(Summary, nonzeros, sum, minimum, maximum, negatives, fractional);
  CELLDIAL_VALUE(CellTotals, sums, detected);
  emscripten::function("summarise", &summarise);
  emscripten::function("cellTotals", &cellTotals);
  emscripten::function("tiesAtCellMaxima", &tiesAtCellMaxima);
  emscripten::function("storedValues", &storedValues);

  // As bytes, because Embind converts a string one character at a time.
  emscripten::function(
      "splitTable", +[](const std::string& text, char delimiter, bool whole) {
        const std::string joined = splitTable(text, delimiter, whole);
        return std::vector<uint8_t>(joined.begin(), joined.end());
      });
  CELLDIAL_VALUE(TableLayout, delimiter, decimalMark, grouped, firstLine, columnCount, textColumns, annotationNames,
                 missingAsZero);
  CELLDIAL_VALUE(TableText, textColumns, annotationRows, missingValues);
  bindReader<TableReader>("TableReader").constructor<TableLayout>().function("text", &TableReader::text);
  bindReader<MatrixMarketReader>("MatrixMarketReader").constructor();
  CELLDIAL_VALUE(LongLayout, delimiter, decimalMark, grouped, firstLine, geneColumn, cellColumn, valueColumn,
                 missingAsZero);
  CELLDIAL_VALUE(LongText, genes, cells);
  bindReader<LongTableReader>("LongTableReader")
      .constructor<const LongLayout&>()
      .function("text", &LongTableReader::text);
  CELLDIAL_VALUE(SliceLayout, lines, lineLength, linesAreCells, missingAsZero);
  emscripten::class_<SliceReader>("SliceReader")
      .constructor<const SliceLayout&>()
      .function("addDense", &SliceReader::addDense)
      .function("setLineStarts", &SliceReader::setLineStarts)
      .function("addCompressed", &SliceReader::addCompressed)
      .function("finish", &SliceReader::finish, kMoved);
}

}  // namespace celldial::wasm
