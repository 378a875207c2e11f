#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "base/types.hpp"

namespace celldial::matrix {

struct Entry {
  int gene;
  int cell;
  float value;
};

/// One gene's non-zero values, by rising cell.
struct SparseGene {
  Indices cells;
  std::vector<float> values;
};

/// Expression as it was stored, at six bytes a non-zero value.
///
/// Entries arrive in any order and are sealed, a few million at a time, into slabs that are sorted by gene. Loading
/// therefore never holds the matrix twice, and never needs one huge block of memory.
class SparseMatrix {
 public:
  [[nodiscard]] int cellCount() const { return cellCount_; }
  [[nodiscard]] int geneCount() const { return geneCount_; }

  /// Fills `into`, whose memory is reused. Entries given twice are summed.
  void gather(int gene, SparseGene& into) const;

 private:
  friend class MatrixBuilder;

  /// Entries from one window of 65,536 cells.
  struct Slab {
    int firstCell = 0;
    Indices genes;   // those present, rising
    Indices starts;  // where each of `genes` begins, and the end
    std::vector<uint16_t> cellOffsets;
    std::vector<float> values;
  };

  std::vector<Slab> slabs_;
  int cellCount_ = 0;
  int geneCount_ = 0;
};

/// Where each cell and gene of a matrix goes in the one being built; `kNone` drops it.
struct Placement {
  bool transposed;  // the source holds cells where genes belong; the two maps apply after the swap
  Indices cells;
  Indices genes;
};

/// Throws when a matrix has more non-zero values than a browser tab can hold.
void checkEntries(double count);

class MatrixBuilder {
 public:
  /// Takes non-zero entries.
  void add(std::span<const Entry> entries);

  /// Moves `source` in slab by slab, and leaves it empty.
  void absorb(SparseMatrix& source, const Placement& placement, Job& job);

  SparseMatrix finish(int cellCount, int geneCount);

 private:
  void seal();

  std::vector<std::vector<Entry>> stagedByWindow_;
  size_t stagedCount_ = 0;
  size_t totalCount_ = 0;
  SparseMatrix matrix_;
};

}  // namespace celldial::matrix
