#pragma once

#include <cstdint>

#include "matrix/sparse_matrix.hpp"
#include "parse/records.hpp"

namespace celldial::parse {

/// Reads a Matrix Market file, coordinate or array, chunk by chunk. Rows become genes.
class MatrixMarketReader {
 public:
  std::span<char> reserve(size_t size) { return splitter_.reserve(size); }

  /// Parses what was written to the last `reserve`.
  void consume(Job& job) { read(splitter_.split(false), job); }

  matrix::SparseMatrix finish(Job& job);

 private:
  enum class Stage : uint8_t { kBanner, kSize, kEntries };

  void read(std::span<const Record> records, Job& job);
  void readBanner(const Record& record);
  void readSize(const Record& record);
  [[nodiscard]] matrix::Entry readEntry(const Record& record) const;

  RecordSplitter splitter_{'\n'};
  matrix::MatrixBuilder builder_;
  Stage stage_ = Stage::kBanner;
  bool array_ = false;
  bool pattern_ = false;
  int rows_ = 0;
  int columns_ = 0;
  int64_t promised_ = 0;
  int64_t seen_ = 0;
  int lastLine_ = 1;
  std::vector<std::vector<matrix::Entry>> parts_;
};

}  // namespace celldial::parse
