#include "parse/matrix_market_reader.hpp"

#include <charconv>

#include "base/error.hpp"
#include "parse/limits.hpp"
#include "parse/numbers.hpp"

namespace celldial::parse {
namespace {

[[noreturn]] void fail(const Record& record, const std::string& message) {
  throw Error("malformed-file", message, record.line);
}

std::vector<std::string> lowerCaseWords(const Record& record) {
  std::vector<std::string> words;
  for (FieldCursor fields(record.text, ' '); !fields.done();) words.push_back(lowerCase(fields.next()));
  return words;
}

const char* skipBlanks(const char* position, const char* end) {
  while (position < end && (*position == ' ' || *position == '\t')) ++position;
  return position;
}

bool isCommentOrBlank(const Record& record) {
  const auto first = std::ranges::find_if(record.text, [](char c) { return c != ' ' && c != '\t'; });
  return first == record.text.end() || *first == '%';
}

}  // namespace

void MatrixMarketReader::readBanner(const Record& record) {
  const std::vector<std::string> words = lowerCaseWords(record);
  if (words.size() != 5 || !words[0].ends_with("%matrixmarket") || words[1] != "matrix") {
    fail(record, "A Matrix Market file starts with \"%%MatrixMarket matrix …\", not " + quote(record.text) + ".");
  }
  array_ = words[2] == "array";
  pattern_ = words[3] == "pattern";
  const bool knownLayout = array_ || words[2] == "coordinate";
  const bool knownValues = words[3] == "integer" || words[3] == "real" || words[3] == "double" || (pattern_ && !array_);
  if (!knownLayout || !knownValues || words[4] != "general") {
    fail(record, "An expression matrix is \"general\", with integer or real values, not " +
                     quote(words[2] + ' ' + words[3] + ' ' + words[4]) + ".");
  }
  stage_ = Stage::kSize;
}

void MatrixMarketReader::readSize(const Record& record) {
  std::vector<int64_t> sizes;
  for (const std::string& word : lowerCaseWords(record)) {
    int64_t size = -1;
    const char* end = word.data() + word.size();
    sizes.push_back(std::from_chars(word.data(), end, size).ptr == end ? size : -1);
  }
  if (sizes.size() != (array_ ? 2 : 3) || std::ranges::min(sizes) < 0) {
    fail(record, "Expected the numbers of rows, columns and entries, but found " + quote(record.text) + ".");
  }
  checkShape(sizes[0], sizes[1], record.line);
  rows_ = static_cast<int>(sizes[0]);
  columns_ = static_cast<int>(sizes[1]);
  promised_ = array_ ? sizes[0] * sizes[1] : sizes[2];
  if (!array_) matrix::checkEntries(static_cast<double>(promised_));
  stage_ = Stage::kEntries;
}

matrix::Entry MatrixMarketReader::readEntry(const Record& record) const {
  const char* end = record.text.data() + record.text.size();
  const char* position = skipBlanks(end - record.text.size(), end);
  bool wellFormed = true;
  const auto readIndex = [&] {
    uint32_t index = 0;
    const char* stop = readDigits(position, end, index);
    const char* next = skipBlanks(stop, end);
    wellFormed = wellFormed && stop != position && (next != stop || stop == end);
    position = next;
    return static_cast<int>(index) - 1;
  };
  matrix::Entry entry{.gene = 0, .cell = 0, .value = 1};
  if (!array_) {
    entry.gene = readIndex();
    entry.cell = readIndex();
  }
  if (!pattern_) position = readNumber(position, end, '.', entry.value);
  if (!wellFormed || position == nullptr || skipBlanks(position, end) != end) {
    fail(record, std::string("Expected ") + (array_ ? "" : "a row, a column and ") + "a finite value, but found " +
                     quote(record.text) + ".");
  }
  if (entry.gene < 0 || entry.gene >= rows_ || entry.cell < 0 || entry.cell >= columns_) {
    fail(record, "The entry " + quote(record.text) + " lies outside rows 1–" + std::to_string(rows_) +
                     " and columns 1–" + std::to_string(columns_) + ".");
  }
  return entry;
}

void MatrixMarketReader::read(std::span<const Record> records, Job& job) {
  if (!records.empty()) lastLine_ = records.back().line;
  for (; !records.empty() && stage_ != Stage::kEntries; records = records.subspan(1)) {
    if (stage_ == Stage::kBanner) {
      readBanner(records.front());
    } else if (!isCommentOrBlank(records.front())) {
      readSize(records.front());
    }
  }
  constexpr int kGrain = 8192;
  parts_.resize((records.size() + kGrain - 1) / kGrain);
  job.forRanges(sizeOf(records), kGrain, [&](int begin, int end) {
    std::vector<matrix::Entry> entries = std::move(parts_[begin / kGrain]);
    entries.clear();
    for (const Record& record : records.subspan(begin, end - begin)) {
      if (!isCommentOrBlank(record)) entries.push_back(readEntry(record));
    }
    parts_[begin / kGrain] = std::move(entries);
  });
  for (std::vector<matrix::Entry>& entries : parts_) {
    if (seen_ + sizeOf(entries) > promised_) {
      throw Error("malformed-file", "There are more entries than the " + std::to_string(promised_) + " in the header.",
                  lastLine_);
    }
    for (int index = 0; array_ && index < sizeOf(entries); ++index) {
      entries[index].gene = static_cast<int>((seen_ + index) % rows_);
      entries[index].cell = static_cast<int>((seen_ + index) / rows_);
    }
    seen_ += sizeOf(entries);
    std::erase_if(entries, [](const matrix::Entry& entry) { return entry.value == 0; });
    builder_.add(entries);
  }
}

matrix::SparseMatrix MatrixMarketReader::finish(Job& job) {
  read(splitter_.split(true), job);
  if (stage_ != Stage::kEntries) throw Error("malformed-file", "The file ends before its size line.", lastLine_);
  if (seen_ < promised_) {
    throw Error("malformed-file",
                "The file ends after " + std::to_string(seen_) + " of its " + std::to_string(promised_) +
                    " entries. It was probably cut short: copy or download it again.",
                lastLine_);
  }
  return builder_.finish(columns_, rows_);
}

}  // namespace celldial::parse
