#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "matrix/summary.hpp"
#include "parse/long_table_reader.hpp"
#include "parse/matrix_market_reader.hpp"
#include "parse/slice_reader.hpp"
#include "parse/table_reader.hpp"

/// Each reader must either throw an `Error` or give a matrix whose entries all lie inside it.
/// The first two bytes of an input set the layout and the chunk size.
namespace {

using namespace celldial;
using namespace celldial::parse;

template <typename Reader>
matrix::SparseMatrix feed(Reader reader, std::string_view text, size_t chunk, Job& job) {
  for (size_t start = 0; start < text.size(); start += chunk) {
    const std::string_view piece = text.substr(start, chunk);
    std::ranges::copy(piece, reader.reserve(piece.size()).begin());
    reader.consume(job);
  }
  return reader.finish(job);
}

matrix::SparseMatrix readSlices(unsigned bits, std::string_view bytes) {
  const int lines = static_cast<int>(bits % 4);
  SliceReader reader(
      {.lines = lines, .lineLength = 5, .linesAreCells = (bits & 4U) != 0, .missingAsZero = (bits & 8U) != 0});
  std::vector<float> values(bytes.size() / sizeof(float));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
  if ((bits & 16U) != 0) {
    reader.addDense(0, 0, 1 + static_cast<int>(bits >> 5U), values);
  } else {
    const std::string_view starts = bytes.substr(0, lines + 1);
    reader.setLineStarts({starts.begin(), starts.end()}, sizeOf(values));
    reader.addCompressed({bytes.rbegin(), bytes.rbegin() + sizeOf(values)}, values);
  }
  return reader.finish();
}

matrix::SparseMatrix read(std::string_view name, unsigned bits, size_t chunk, std::string_view text, Job& job) {
  const char delimiter = std::string_view(",\t; ")[bits % 4];
  const char mark = (bits & 4U) != 0 ? ',' : '.';
  const bool lenient = (bits & 8U) != 0;
  if (name == "market") return feed(MatrixMarketReader(), text, chunk, job);
  if (name == "slices") return readSlices(bits, text);
  if (name == "long") return feed(LongTableReader({delimiter, mark, lenient, 2, 0, 1, 2, lenient}), text, chunk, job);
  splitTable(std::string(text), delimiter, false);
  const std::vector<Indices> textColumns{{}, {0}, {0, 1}, {3}};
  return feed(TableReader({delimiter, mark, lenient, 2, 4 + static_cast<int>(bits >> 6U), textColumns[(bits >> 4U) % 4],
                           "\x1f"
                           "time\x1f",
                           lenient}),
              text, chunk, job);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 2) return 0;
  static const char* const name = std::getenv("READER");
  Job job;
  try {
    const matrix::SparseMatrix matrix =
        read(name, data[0], 1 + data[1], {reinterpret_cast<const char*>(data) + 2, size - 2}, job);
    if (matrix.cellCount() < 1000 && matrix.geneCount() < 1000)
      matrix::cellTotals(matrix, sequence(matrix.geneCount()), job);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
