#include "base/error.hpp"
#include "parse/matrix_market_reader.hpp"
#include "parse/table_reader.hpp"
#include "support.hpp"

namespace celldial::testing {
namespace {

using namespace parse;

template <typename Reader>
DenseMatrix readInChunks(Reader& reader, std::string_view text, size_t chunk = 1000) {
  Job job;
  for (size_t start = 0; start < text.size(); start += chunk) {
    const std::string_view piece = text.substr(start, chunk);
    std::ranges::copy(piece, reader.reserve(piece.size()).begin());
    reader.consume(job);
  }
  return denseOf(reader.finish(job));
}

TableLayout layout(char delimiter, int values) {
  return {.delimiter = delimiter,
          .decimalMark = '.',
          .grouped = false,
          .firstLine = 2,
          .columnCount = values + 1,
          .textColumns = {0},
          .annotationNames = "",
          .missingAsZero = false};
}

DenseMatrix sparseQuarters(Random& random) {
  const DenseMatrix values = normalMatrix(1 + random.below(30), 1 + random.below(8), random);
  return (values.array().abs() > 1).select((values * 40).array().round() / 4, 0);
}

void readTable(const std::string& body) {
  TableReader reader(layout(',', 3));
  readInChunks(reader, "gene,a,b,c\ng1,1,2,3\n" + body);
}

void readMarket(const std::string& body) {
  MatrixMarketReader reader;
  readInChunks(reader, "%%MatrixMarket matrix coordinate integer general\n" + body);
}

}  // namespace

TEST_CASE("a table reads the same however it is delimited, ended, quoted and cut into chunks") {
  for (int trial = 0; trial < 200; ++trial) {
    Random random = randomStream(trial);
    const DenseMatrix values = sparseQuarters(random);
    const char delimiter = std::string_view(",\t; ")[random.below(4)];
    const std::string lineEnd = std::vector<std::string>{"\n", "\r\n", "\r", "\n\n"}[random.below(4)];
    std::string text = "header";
    std::string names;
    for (const auto gene : values.colwise()) {
      text += lineEnd + R"("a"")" + delimiter + "\nb\"";
      names += std::string("a\"") + delimiter + "\nb" + kFieldEnd + kRecordEnd;
      for (const float value : gene) {
        const std::string number = value == 0 ? "0" : std::to_string(value);
        text += delimiter + (random.below(9) == 0 ? " \"" + number + "\" " : number);
      }
    }
    TableReader reader(layout(delimiter, static_cast<int>(values.rows())));
    CHECK(largestDifference(readInChunks(reader, text, 1 + random.below(40)), values) == 0);
    CHECK(reader.text().textColumns == names);
  }
}

TEST_CASE("Matrix Market entries may come in any order, and repeated ones add up") {
  for (int trial = 0; trial < 100; ++trial) {
    Random random = randomStream(trial);
    const DenseMatrix values = sparseQuarters(random);
    std::vector<std::string> lines;
    for (int gene = 0; gene < values.cols(); ++gene) {
      for (int cell = 0; cell < values.rows(); ++cell) {
        lines.insert(lines.end(), 2,
                     std::to_string(gene + 1) + ' ' + std::to_string(cell + 1) + '\t' +
                         std::to_string(values(cell, gene) / 2) + '\n');
      }
    }
    random.shuffle(lines);
    std::string text = "%%MatrixMarket matrix coordinate real general\n%\n" + std::to_string(values.cols()) + ' ' +
                       std::to_string(values.rows()) + ' ' + std::to_string(lines.size()) + '\n';
    for (const std::string& line : lines) text += line;
    MatrixMarketReader reader;
    CHECK(largestDifference(readInChunks(reader, text, 1 + random.below(200)), values) == 0);
  }
}

TEST_CASE("a matrix wider than one window of cells survives being transposed") {
  Random random = randomStream(0);
  const DenseMatrix values = normalMatrix(70000, 2, random).cwiseMax(0);
  matrix::SparseMatrix stored = sparseOf(values.transpose());
  matrix::MatrixBuilder builder;
  Job job;
  builder.absorb(stored, {.transposed = true, .cells = sequence(70000), .genes = {1, 0}}, job);
  CHECK(largestDifference(denseOf(builder.finish(70000, 2)), values.rowwise().reverse()) == 0);
}

TEST_CASE("a malformed file is refused with its line and cause") {
  using doctest::Contains;
  CHECK_THROWS_WITH(readTable("g2,1,2\n"), Contains("|3|The row has 3 fields, but the table has 4"));
  CHECK_THROWS_WITH(readTable("\ng2,1,2,3,4\n"), Contains("|4|The row has 5 fields"));
  CHECK_THROWS_WITH(readTable("g2,1,oops,3\n"), Contains(R"(|3|Column 3 of row "g2" holds "oops")"));
  CHECK_THROWS_WITH(readTable("g2,1,Inf,3\n"), Contains("not a finite number"));
  CHECK_THROWS_WITH(readTable("g2,1,NA,3\n"), Contains("missing-values|3|"));
  CHECK_THROWS_WITH(readTable("\"g2,1,2,3\n"), Contains("|3|A quote"));
  CHECK_THROWS_WITH(readMarket("2 2 3\n1 1 5\n"), Contains("|3|The file ends after 1 of its 3 entries"));
  CHECK_THROWS_WITH(readMarket("2 2 1\n1 1 5\n2 2 5\n"), Contains("more entries"));
  CHECK_THROWS_WITH(readMarket("2 2 1\n0 1 5\n"), Contains("|3|The entry \"0 1 5\" lies outside"));
  CHECK_THROWS_WITH(readMarket("2 2 1\n1 1.5\n"), Contains("|3|Expected a row, a column"));
  CHECK_THROWS_WITH(readMarket("2000000000 2000000000 1\n"), Contains("too-large|2|"));
}

}  // namespace celldial::testing
