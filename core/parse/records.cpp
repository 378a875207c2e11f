#include "parse/records.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"
#include "parse/numbers.hpp"

namespace celldial::parse {
namespace {

constexpr size_t kLongestRecord = size_t{64} << 20U;
constexpr size_t kScanWidth = 16;

/// The first line end or quote from `position` on. The buffer is padded with line ends, so there always is one.
const char* findSpecial(const char* position) {
  using Bytes = char __attribute__((vector_size(kScanWidth)));
  using Halves = uint64_t __attribute__((vector_size(kScanWidth)));
  for (;; position += kScanWidth) {
    Bytes bytes;
    std::memcpy(&bytes, position, kScanWidth);
    const auto hits = std::bit_cast<Halves>((bytes == '\n') | (bytes == '\r') | (bytes == '"'));
    if (hits[0] != 0) return position + std::countr_zero(hits[0]) / 8;
    if (hits[1] != 0) return position + 8 + std::countr_zero(hits[1]) / 8;
  }
}

bool isBlank(char character, char delimiter) { return character == ' ' || (character == '\t' && delimiter != '\t'); }

bool startsField(std::string_view before, char delimiter) {
  const size_t length = before.size();
  while (!before.empty() && isBlank(before.back(), delimiter)) before.remove_suffix(1);
  return before.empty() || (delimiter == ' ' ? before.size() < length : before.back() == delimiter);
}

}  // namespace

std::span<char> RecordSplitter::reserve(size_t size) {
  const size_t unfinished = size_ - consumed_;
  if (unfinished > kLongestRecord) {
    throw Error("too-large", "The line is over 64 MB long, or has a quote that is never closed.", line_);
  }
  std::memmove(buffer_.data(), buffer_.data() + consumed_, unfinished);
  consumed_ = 0;
  size_ = unfinished + size;
  if (buffer_.size() < size_ + kScanWidth) buffer_.resize(size_ + kScanWidth);
  std::fill_n(buffer_.data() + size_, kScanWidth, '\n');
  return {buffer_.data() + unfinished, size};
}

size_t RecordSplitter::findEnd(size_t begin, int& innerLines) const {
  const char* start = buffer_.data() + begin;
  const char* end = buffer_.data() + size_;
  bool quoted = false;
  for (const char* position = findSpecial(start); position < end; position = findSpecial(position + 1)) {
    if (*position != '"') {
      if (!quoted) return position - buffer_.data();
      innerLines += static_cast<int>(*position == '\n');
    } else if (!quoted) {
      quoted = startsField({start, position}, delimiter_);
    } else if (position[1] == '"') {
      ++position;
    } else {
      quoted = false;
    }
  }
  return std::string::npos;
}

const std::vector<Record>& RecordSplitter::split(bool last) {
  if (last) reserve(1)[0] = '\n';
  records_.clear();
  while (consumed_ < size_) {
    int innerLines = 0;
    const size_t end = findEnd(consumed_, innerLines);
    if (end == std::string::npos) break;
    const bool carriageReturn = buffer_[end] == '\r';
    if (carriageReturn && end + 1 == size_) break;  // the next chunk may start with its line feed
    if (end > consumed_) records_.push_back({.text = {buffer_.data() + consumed_, end - consumed_}, .line = line_});
    line_ += 1 + innerLines;
    consumed_ = end + (carriageReturn && buffer_[end + 1] == '\n' ? 2 : 1);
  }
  if (last && consumed_ < size_) throw Error("malformed-file", "A quote on this line is never closed.", line_);
  return records_;
}

FieldCursor::FieldCursor(std::string_view record, char delimiter)
    : position_(record.data()), end_(record.data() + record.size()), delimiter_(delimiter) {
  while (end_ > position_ && isBlank(end_[-1], delimiter_)) --end_;
  skipBlanks();
}

void FieldCursor::skipBlanks() {
  while (position_ < end_ && isBlank(*position_, delimiter_)) ++position_;
}

void FieldCursor::passDelimiter() {
  ++position_;
  skipBlanks();
}

std::string_view FieldCursor::next() {
  const auto endsField = [this](char c) { return c == delimiter_ || (delimiter_ == ' ' && c == '\t'); };
  const bool quoted = position_ < end_ && *position_ == '"';
  if (quoted) {
    unquoted_.clear();
    for (++position_; position_ < end_; unquoted_ += *position_++) {
      if (*position_ != '"') continue;
      ++position_;
      if (position_ == end_ || *position_ != '"') break;
    }
  }
  const char* stop = std::find_if(position_, end_, endsField);
  std::string_view field(position_, stop);
  position_ = stop;
  passDelimiter();
  while (!field.empty() && isBlank(field.back(), delimiter_)) field.remove_suffix(1);
  if (!quoted) return field;
  unquoted_ += field;
  return unquoted_;
}

int FieldCursor::skipZeros(int most) {
  const uint64_t fourZeros = 0x0001000100010001ULL * (uint64_t{static_cast<uint8_t>(delimiter_)} << 8U | '0');
  int skipped = 0;
  while (end_ - position_ >= 8) {
    uint64_t word = 0;
    std::memcpy(&word, position_, sizeof word);
    const int run = std::min(std::countr_zero(word ^ fourZeros) / 16, most - skipped);
    skipped += run;
    position_ += ptrdiff_t{2} * run;
    if (run < 4) break;
  }
  skipBlanks();
  return skipped;
}

bool FieldCursor::tryNumber(char decimalMark, float& value) {
  if (decimalMark == delimiter_) return false;
  const char* stop = readNumber(position_, end_, decimalMark, value);
  if (stop == nullptr || (stop != end_ && *stop != delimiter_)) return false;
  position_ = stop;
  passDelimiter();
  return true;
}

std::string splitTable(const std::string& text, char delimiter, bool whole) {
  RecordSplitter splitter(delimiter);
  std::ranges::copy(text, splitter.reserve(text.size()).begin());
  std::string joined;
  for (const Record& record : splitter.split(whole)) {
    joined += std::to_string(record.line);
    for (FieldCursor fields(record.text, delimiter); !fields.done();) (joined += kFieldEnd) += fields.next();
    joined += kRecordEnd;
  }
  return joined;
}

}  // namespace celldial::parse
