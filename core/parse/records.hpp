#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace celldial::parse {

/// One row of a table, without its line end. A quoted field can make it span lines.
struct Record {
  std::string_view text;
  int line;
};

/// Cuts a stream of chunks into records, whatever the line ends, holding only the unfinished last one.
class RecordSplitter {
 public:
  /// A quote opens a field only at the start of a record or after `delimiter`.
  explicit RecordSplitter(char delimiter) : delimiter_(delimiter) {}

  /// Room for the next `size` bytes, to be filled before `split`. Ends the life of earlier records.
  std::span<char> reserve(size_t size);

  /// The non-empty records finished so far; with `last`, all that remain. A line end follows each in memory.
  const std::vector<Record>& split(bool last);

 private:
  /// The end of the record that starts at `begin`, or `npos` while it is unfinished.
  size_t findEnd(size_t begin, int& innerLines) const;

  char delimiter_;
  std::string buffer_;
  size_t size_ = 0;
  size_t consumed_ = 0;
  int line_ = 1;
  std::vector<Record> records_;
};

/// Walks the fields of one record. A space as the delimiter stands for any run of blanks.
class FieldCursor {
 public:
  FieldCursor(std::string_view record, char delimiter);

  [[nodiscard]] bool done() const { return position_ > end_; }

  /// The next field, trimmed and unquoted. It lives until the next call.
  std::string_view next();

  /// Passes over fields that are exactly "0", the bulk of most tables, and returns how many.
  int skipZeros(int most);

  /// Reads the next field if it is a plain number, and otherwise stays put.
  bool tryNumber(char decimalMark, float& value);

 private:
  void skipBlanks();
  void passDelimiter();

  const char* position_;
  const char* end_;
  char delimiter_;
  std::string unquoted_;
};

constexpr char kFieldEnd = '\x1f';
constexpr char kRecordEnd = '\x1e';

/// A small table's records, each as its line number and fields, joined by `kFieldEnd` and closed by `kRecordEnd`.
/// Unless `whole`, the text is only the head of a file and its unfinished last record is left out.
std::string splitTable(const std::string& text, char delimiter, bool whole);

}  // namespace celldial::parse
