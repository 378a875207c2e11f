#include "parse/long_table_reader.hpp"

#include "parse/limits.hpp"
#include "parse/numbers.hpp"

namespace celldial::parse {

matrix::Entry LongTableReader::entryOf(const Record& record) {
  if (sizeOf(fields_) <= std::max({layout_.geneColumn, layout_.cellColumn, layout_.valueColumn}) ||
      fields_[layout_.geneColumn].empty() || fields_[layout_.cellColumn].empty()) {
    throw Error("malformed-file", "The row lacks its gene, cell or value.", record.line);
  }
  const std::string& field = fields_[layout_.valueColumn];
  float value = 0;
  if (!readField(field, layout_.decimalMark, layout_.grouped, value)) {
    if (!meansMissing(field)) throw Error("malformed-file", quote(field) + " is not a finite number.", record.line);
    if (!layout_.missingAsZero) throw Error("missing-values", "The row has no value.", record.line);
  }
  const auto [gene, newGene] = genes_.try_emplace(fields_[layout_.geneColumn], sizeOf(genes_));
  const auto [cell, newCell] = cells_.try_emplace(fields_[layout_.cellColumn], sizeOf(cells_));
  if (newGene) (text_.genes += gene->first) += kRecordEnd;
  if (newCell) {
    for (const std::string& own : fields_) (text_.cells += own) += kFieldEnd;
    text_.cells += kRecordEnd;
  }
  checkShape(sizeOf(genes_), sizeOf(cells_), record.line);
  return {.gene = gene->second, .cell = cell->second, .value = value};
}

void LongTableReader::read(std::span<const Record> records, Job& job) {
  job.checkpoint();
  std::vector<matrix::Entry> entries;
  for (const Record& record : records) {
    if (record.line < layout_.firstLine || record.text.starts_with('#')) continue;
    fields_.clear();
    for (FieldCursor fields(record.text, layout_.delimiter); !fields.done();) fields_.emplace_back(fields.next());
    if (std::ranges::all_of(fields_, [](const std::string& field) { return field.empty(); })) continue;
    if (lowerCase(fields_[0]) == "total") continue;
    const matrix::Entry entry = entryOf(record);
    if (entry.value != 0) entries.push_back(entry);
  }
  checkText(text_.genes.size() + text_.cells.size());
  builder_.add(entries);
}

matrix::SparseMatrix LongTableReader::finish(Job& job) {
  read(splitter_.split(true), job);
  return builder_.finish(sizeOf(cells_), sizeOf(genes_));
}

}  // namespace celldial::parse
