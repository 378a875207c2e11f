#include "parse/slice_reader.hpp"

#include <cmath>

#include "parse/limits.hpp"

namespace celldial::parse {

SliceReader::SliceReader(const SliceLayout& layout) : layout_(layout) {
  if (layout.lines < 0 || layout.lineLength < 0) throw Error("malformed-file", "The matrix has an impossible shape.");
  checkShape(layout.lines, layout.lineLength, 0);
}

void SliceReader::stage(int line, int position, float value) {
  if (line >= layout_.lines || position < 0 || position >= layout_.lineLength) {
    throw Error("malformed-file", "The matrix has an entry outside its own shape.");
  }
  if (value == 0 || (std::isnan(value) && layout_.missingAsZero)) return;
  const matrix::Entry entry{
      .gene = layout_.linesAreCells ? position : line, .cell = layout_.linesAreCells ? line : position, .value = value};
  if (!(std::abs(value) < kLargestValue)) {
    const std::string place = "Gene " + std::to_string(entry.gene + 1) + " of cell " + std::to_string(entry.cell + 1);
    if (std::isnan(value)) throw Error("missing-values", place + " has no value (NaN).");
    throw Error("malformed-file", place + " is infinite. Look for a logarithm of zero in how the file was made.");
  }
  entries_.push_back(entry);
}

void SliceReader::addDense(int firstLine, int firstPosition, int width, const std::vector<float>& values) {
  entries_.clear();
  for (int start = 0, line = firstLine; width > 0 && start + width <= sizeOf(values); start += width, ++line) {
    for (int offset = 0; offset < width; ++offset) {
      if (values[start + offset] != 0) stage(line, firstPosition + offset, values[start + offset]);
    }
  }
  builder_.add(entries_);
}

void SliceReader::setLineStarts(std::vector<double> starts, double entries) {
  if (sizeOf(starts) != layout_.lines + 1 || starts.front() != 0 || starts.back() != entries ||
      !std::ranges::is_sorted(starts)) {
    throw Error("malformed-file", "The sparse matrix's index does not fit its shape and its values.");
  }
  matrix::checkEntries(entries);
  starts_ = std::move(starts);
}

void SliceReader::addCompressed(const Indices& positions, const std::vector<float>& values) {
  if (positions.size() != values.size() || starts_.empty())
    throw Error("malformed-file", "The sparse matrix's parts differ in length.");
  entries_.clear();
  for (size_t index = 0; index < values.size(); ++index, ++taken_) {
    while (line_ < layout_.lines && starts_[line_ + 1] <= taken_) ++line_;
    stage(line_, positions[index], values[index]);
  }
  builder_.add(entries_);
}

matrix::SparseMatrix SliceReader::finish() {
  return layout_.linesAreCells ? builder_.finish(layout_.lines, layout_.lineLength)
                               : builder_.finish(layout_.lineLength, layout_.lines);
}

}  // namespace celldial::parse
