#pragma once

#include "matrix/sparse_matrix.hpp"

namespace celldial::parse {

/// A matrix in a binary file: lines, each of which is one cell or one gene.
struct SliceLayout {
  int lines;
  int lineLength;
  bool linesAreCells;
  bool missingAsZero;
};

/// Takes a dense or a compressed matrix slice by slice, and trusts nothing in it.
class SliceReader {
 public:
  explicit SliceReader(const SliceLayout& layout);

  /// A block of `width` values from each of several lines.
  void addDense(int firstLine, int firstPosition, int width, const std::vector<float>& values);

  /// Where each line's entries begin, and the end: the `indptr` of a compressed matrix of `entries` entries.
  void setLineStarts(std::vector<double> starts, double entries);

  /// The next entries of the compressed matrix.
  void addCompressed(const Indices& positions, const std::vector<float>& values);

  matrix::SparseMatrix finish();

 private:
  void stage(int line, int position, float value);

  SliceLayout layout_;
  matrix::MatrixBuilder builder_;
  std::vector<matrix::Entry> entries_;
  std::vector<double> starts_;
  int line_ = 0;
  double taken_ = 0;
};

}  // namespace celldial::parse
