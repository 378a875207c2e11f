#pragma once

#include <string>
#include <unordered_map>

#include "matrix/sparse_matrix.hpp"
#include "parse/records.hpp"

namespace celldial::parse {

struct LongLayout {
  char delimiter;
  char decimalMark;
  bool grouped;
  int firstLine;
  int geneColumn;
  int cellColumn;
  int valueColumn;
  bool missingAsZero;
};

/// Names in order of first appearance, as fields closed by `kFieldEnd` and records closed by `kRecordEnd`.
struct LongText {
  std::string genes;  // one record for each
  std::string cells;  // each cell's first row, whole, which may hold its labels
};

/// Reads a table with one row for each gene and cell, chunk by chunk.
class LongTableReader {
 public:
  explicit LongTableReader(const LongLayout& layout) : layout_(layout), splitter_(layout.delimiter) {}

  std::span<char> reserve(size_t size) { return splitter_.reserve(size); }

  /// Parses what was written to the last `reserve`.
  void consume(Job& job) { read(splitter_.split(false), job); }

  matrix::SparseMatrix finish(Job& job);

  /// Complete once `finish` has run.
  [[nodiscard]] const LongText& text() const { return text_; }

 private:
  void read(std::span<const Record> records, Job& job);
  matrix::Entry entryOf(const Record& record);

  LongLayout layout_;
  RecordSplitter splitter_;
  matrix::MatrixBuilder builder_;
  std::unordered_map<std::string, int> genes_;
  std::unordered_map<std::string, int> cells_;
  std::vector<std::string> fields_;
  LongText text_;
};

}  // namespace celldial::parse
