#include "parse/table_reader.hpp"

#include "base/error.hpp"
#include "parse/limits.hpp"
#include "parse/numbers.hpp"

namespace celldial::parse {
namespace {

/// How often something occurs in a row, and its first place.
struct Occurrence {
  int count = 0;
  int column = 0;
  std::string text;

  void note(int at, std::string_view field) {
    if (count++ > 0) return;
    column = at;
    text = field;
  }
};

}  // namespace

struct TableReader::RowCensus {
  int column = 0;  // fields read so far
  int values = 0;  // those of them that are in value columns
  int filledBeyondEnd = 0;
  std::string name;
  Occurrence missing;
  Occurrence unreadable;
};

TableReader::TableReader(TableLayout layout) : layout_(std::move(layout)), splitter_(layout_.delimiter) {}

bool TableReader::isAnnotationName(std::string_view name) const {
  return !name.empty() && layout_.annotationNames.find(kFieldEnd + lowerCase(name) + kFieldEnd) != std::string::npos;
}

void TableReader::readValues(FieldCursor& fields, int endColumn, RowCensus& row, Part& part) const {
  const int firstCell = row.values - row.column;
  int column = row.column;
  for (; column < endColumn && !fields.done(); ++column) {
    column += fields.skipZeros(endColumn - column - 1);
    float value = 0;
    if (!fields.tryNumber(layout_.decimalMark, value)) {
      const std::string_view field = fields.next();
      if (!readField(field, layout_.decimalMark, layout_.grouped, value)) {
        (meansMissing(field) ? row.missing : row.unreadable).note(column + 1, field);
        continue;
      }
    }
    if (value != 0) part.entries.push_back({.gene = part.rows, .cell = firstCell + column, .value = value});
  }
  row.values = firstCell + column;
  row.column = column;
}

void TableReader::checkValueRow(const Record& record, const RowCensus& row) const {
  const auto place = [&](const Occurrence& fault) {
    return "Column " + std::to_string(fault.column) + (row.name.empty() ? "" : " of row " + quote(row.name));
  };
  if (row.values < layout_.columnCount - sizeOf(layout_.textColumns) || row.filledBeyondEnd > 0) {
    throw Error("malformed-file",
                "The row has " + std::to_string(row.column + row.filledBeyondEnd) + " fields, but the table has " +
                    std::to_string(layout_.columnCount) +
                    " columns. Look for a line cut short, or a separator inside a name.",
                record.line);
  }
  if (row.unreadable.count > 0) {
    throw Error("malformed-file",
                place(row.unreadable) + " holds " + quote(row.unreadable.text) +
                    ", which is not a finite number with '" + layout_.decimalMark + "' as its decimal mark.",
                record.line);
  }
  if (row.missing.count > 0 && !layout_.missingAsZero) {
    throw Error("missing-values", place(row.missing) + " has no value (" + quote(row.missing.text) + ").", record.line);
  }
}

void TableReader::readRecord(const Record& record, Part& part) const {
  const size_t entriesBefore = part.entries.size();
  std::string text;
  RowCensus row;
  FieldCursor fields(record.text, layout_.delimiter);
  for (const int textColumn : layout_.textColumns) {
    readValues(fields, textColumn, row, part);
    const std::string_view field = fields.done() ? "" : fields.next();
    if (row.name.empty()) row.name = field;
    (text += field) += kFieldEnd;
    row.column += static_cast<int>(row.column == textColumn);
  }
  readValues(fields, layout_.columnCount, row, part);
  while (!fields.done()) row.filledBeyondEnd += static_cast<int>(!fields.next().empty());

  const int numbers = row.values - row.missing.count - row.unreadable.count;
  const bool complete = row.column == layout_.columnCount;
  const bool blank = numbers == 0 && row.unreadable.count == 0 && row.name.empty();
  const bool comment = record.text.starts_with('#') && (!complete || numbers == 0);
  const bool annotation = complete && (row.unreadable.count > numbers || isAnnotationName(row.name));
  if (blank || comment) {
    part.entries.resize(entriesBefore);
  } else if (annotation) {
    part.entries.resize(entriesBefore);
    for (FieldCursor all(record.text, layout_.delimiter); !all.done();) {
      (part.text.annotationRows += all.next()) += kFieldEnd;
    }
    part.text.annotationRows += kRecordEnd;
  } else {
    checkValueRow(record, row);
    (part.text.textColumns += text) += kRecordEnd;
    part.text.missingValues += row.missing.count;
    ++part.rows;
  }
}

void TableReader::read(std::span<const Record> records, Job& job) {
  while (!records.empty() && records.front().line < layout_.firstLine) records = records.subspan(1);
  constexpr int kFieldsPerPart = 32768;
  const int grain = kFieldsPerPart / layout_.columnCount + 1;
  parts_.resize((records.size() + grain - 1) / grain);
  job.forRanges(sizeOf(records), grain, [&](int begin, int end) {
    Part part{.entries = std::move(parts_[begin / grain].entries), .text = {}, .rows = 0};
    part.entries.clear();
    for (const Record& record : records.subspan(begin, end - begin)) readRecord(record, part);
    parts_[begin / grain] = std::move(part);
  });
  for (Part& part : parts_) {
    for (matrix::Entry& entry : part.entries) entry.gene += rows_;
    rows_ += part.rows;
    checkShape(rows_, layout_.columnCount, records.back().line);
    builder_.add(part.entries);
    text_.textColumns += part.text.textColumns;
    text_.annotationRows += part.text.annotationRows;
    text_.missingValues += part.text.missingValues;
    checkText(text_.textColumns.size() + text_.annotationRows.size());
  }
}

matrix::SparseMatrix TableReader::finish(Job& job) {
  read(splitter_.split(true), job);
  return builder_.finish(layout_.columnCount - sizeOf(layout_.textColumns), rows_);
}

}  // namespace celldial::parse
