#pragma once

#include <string>

#include "matrix/sparse_matrix.hpp"
#include "parse/records.hpp"

namespace celldial::parse {

struct TableLayout {
  char delimiter;
  char decimalMark;
  bool grouped;   // whether the other mark may separate thousands
  int firstLine;  // where the body starts, below any titles and the header
  int columnCount;
  Indices textColumns;          // rising: names and annotations, which stay out of the matrix
  std::string annotationNames;  // lower case, each between two `kFieldEnd`: rows that stay text even when numeric
  bool missingAsZero;
};

/// What a table holds besides its matrix, as fields closed by `kFieldEnd` and records closed by `kRecordEnd`.
struct TableText {
  std::string textColumns;     // one record for each row of the matrix
  std::string annotationRows;  // whole records
  double missingValues = 0;
};

/// Reads delimited text chunk by chunk. Rows become genes.
class TableReader {
 public:
  explicit TableReader(TableLayout layout);

  std::span<char> reserve(size_t size) { return splitter_.reserve(size); }

  /// Parses what was written to the last `reserve`.
  void consume(Job& job) { read(splitter_.split(false), job); }

  matrix::SparseMatrix finish(Job& job);

  /// Complete once `finish` has run.
  [[nodiscard]] const TableText& text() const { return text_; }

 private:
  /// What one thread made of a run of records; rows count from the run's first.
  struct Part {
    std::vector<matrix::Entry> entries;
    TableText text;
    int rows = 0;
  };

  struct RowCensus;

  void read(std::span<const Record> records, Job& job);
  void readRecord(const Record& record, Part& part) const;
  void readValues(FieldCursor& fields, int endColumn, RowCensus& row, Part& part) const;
  void checkValueRow(const Record& record, const RowCensus& row) const;
  [[nodiscard]] bool isAnnotationName(std::string_view name) const;

  TableLayout layout_;
  RecordSplitter splitter_;
  matrix::MatrixBuilder builder_;
  std::vector<Part> parts_;
  TableText text_;
  int rows_ = 0;
};

}  // namespace celldial::parse
