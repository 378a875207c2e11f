#include "matrix/sparse_matrix.hpp"

#include <utility>

#include "base/error.hpp"

namespace celldial::matrix {
namespace {

constexpr int kWindowCells = 1 << 16;
constexpr size_t kSlabEntries = size_t{1} << 20U;

void sortAndSumRepeats(SparseGene& gene) {
  SparseGene merged;
  for (const int index : sortOrder(gene.cells)) {
    if (!merged.cells.empty() && merged.cells.back() == gene.cells[index]) {
      merged.values.back() += gene.values[index];
    } else {
      merged.cells.push_back(gene.cells[index]);
      merged.values.push_back(gene.values[index]);
    }
  }
  gene = std::move(merged);
}

bool strictlyRising(const Indices& cells) {
  int faults = 0;  // counted, not searched for, so that the loop is vectorised
  for (size_t index = 1; index < cells.size(); ++index) faults += static_cast<int>(cells[index] <= cells[index - 1]);
  return faults == 0;
}

/// The position of `gene` in a rising list, or the list's size. Most slabs hold nearly every gene of their range.
int positionOf(int gene, const Indices& genes) {
  if (gene < genes.front() || gene > genes.back()) return sizeOf(genes);
  const int last = sizeOf(genes) - 1;
  const auto begin = genes.begin() + std::max(0, last - (genes.back() - gene));
  const auto end = genes.begin() + std::min(last, gene - genes.front());
  const auto found = std::lower_bound(begin, end, gene);
  return *found == gene ? static_cast<int>(found - genes.begin()) : sizeOf(genes);
}

}  // namespace

void checkEntries(double count) {
  if (count > 500e6)
    throw Error("too-large", "The matrix has over 500 million non-zero values. Load a subset of the cells.");
}

void SparseMatrix::gather(int gene, SparseGene& into) const {
  into.cells.clear();
  into.values.clear();
  for (const Slab& slab : slabs_) {
    const int position = positionOf(gene, slab.genes);
    if (position == sizeOf(slab.genes)) continue;
    const int begin = slab.starts[position];
    const int end = slab.starts[position + 1];
    into.values.insert(into.values.end(), slab.values.begin() + begin, slab.values.begin() + end);
    into.cells.resize(into.values.size());
    std::transform(slab.cellOffsets.begin() + begin, slab.cellOffsets.begin() + end, into.cells.end() - (end - begin),
                   [first = slab.firstCell](uint16_t offset) { return first + offset; });
  }
  if (!strictlyRising(into.cells)) sortAndSumRepeats(into);
}

void MatrixBuilder::add(std::span<const Entry> entries) {
  totalCount_ += entries.size();
  checkEntries(static_cast<double>(totalCount_));
  for (auto begin = entries.begin(); begin != entries.end();) {
    const int window = begin->cell / kWindowCells;
    const auto end =
        std::find_if(begin, entries.end(), [&](Entry entry) { return entry.cell / kWindowCells != window; });
    if (window >= sizeOf(stagedByWindow_)) stagedByWindow_.resize(window + 1);
    stagedByWindow_[window].insert(stagedByWindow_[window].end(), begin, end);
    begin = end;
  }
  stagedCount_ += entries.size();
  if (stagedCount_ >= kSlabEntries) seal();
}

void MatrixBuilder::seal() {
  for (int window = 0; window < sizeOf(stagedByWindow_); ++window) {
    std::vector<Entry>& staged = stagedByWindow_[window];
    if (staged.empty()) continue;
    const auto [lowest, highest] = std::ranges::minmax(staged, {}, &Entry::gene);
    Indices next(highest.gene - lowest.gene + 1);
    for (const Entry& entry : staged) ++next[entry.gene - lowest.gene];

    SparseMatrix::Slab& slab = matrix_.slabs_.emplace_back();
    slab.firstCell = window * kWindowCells;
    slab.starts.push_back(0);
    for (int offset = 0; offset < sizeOf(next); ++offset) {
      if (next[offset] == 0) continue;
      const int start = slab.starts.back();
      slab.genes.push_back(lowest.gene + offset);
      slab.starts.push_back(start + std::exchange(next[offset], start));
    }
    slab.cellOffsets.resize(staged.size());
    slab.values.resize(staged.size());
    for (const Entry& entry : staged) {
      const int position = next[entry.gene - lowest.gene]++;
      slab.cellOffsets[position] = static_cast<uint16_t>(entry.cell - slab.firstCell);
      slab.values[position] = entry.value;
    }
    staged.clear();
    // Input sorted by cell moves on from a window for good, so only the newest keeps its memory.
    if (window + 1 < sizeOf(stagedByWindow_)) staged.shrink_to_fit();
  }
  stagedCount_ = 0;
}

void MatrixBuilder::absorb(SparseMatrix& source, const Placement& placement, Job& job) {
  std::vector<Entry> entries;
  for (SparseMatrix::Slab& slab : source.slabs_) {
    job.checkpoint();
    entries.clear();
    for (int position = 0; position < sizeOf(slab.genes); ++position) {
      for (int index = slab.starts[position]; index < slab.starts[position + 1]; ++index) {
        int gene = slab.genes[position];
        int cell = slab.firstCell + slab.cellOffsets[index];
        if (placement.transposed) std::swap(gene, cell);
        const Entry placed{.gene = placement.genes[gene], .cell = placement.cells[cell], .value = slab.values[index]};
        if (placed.gene != kNone && placed.cell != kNone) entries.push_back(placed);
      }
    }
    slab = {};
    add(entries);
  }
  source = {};
}

SparseMatrix MatrixBuilder::finish(int cellCount, int geneCount) {
  seal();
  stagedByWindow_ = {};
  std::ranges::stable_sort(matrix_.slabs_, {}, &SparseMatrix::Slab::firstCell);
  matrix_.cellCount_ = cellCount;
  matrix_.geneCount_ = geneCount;
  return std::move(matrix_);
}

}  // namespace celldial::matrix
